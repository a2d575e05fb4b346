# SPDX-License-Identifier: MIT
"""Reads the 8-bit RGB files that pops-oit writes."""

import struct
import zlib
from pathlib import Path


def _predict(kind: int, left: int, above: int, corner: int) -> int:
    if kind == 4:
        return min((left, above, corner), key=lambda v: abs(left + above - corner - v))
    return (0, left, above, (left + above) // 2)[kind]


def read(path: Path) -> bytes:
    data, offset, compressed = path.read_bytes(), 8, b""
    stride = 3 * struct.unpack_from(">I", data, 16)[0]
    while offset < len(data):
        size, name = struct.unpack_from(">I4s", data, offset)
        if name == b"IDAT":
            compressed += data[offset + 8 : offset + 8 + size]
        offset += size + 12

    # Each row has a black pixel in front, and a black row comes first.
    raw, rows = zlib.decompress(compressed), [bytearray(3 + stride)]
    for start in range(0, len(raw), stride + 1):
        row, above = bytearray(3), rows[-1]
        for i, delta in enumerate(raw[start + 1 : start + 1 + stride]):
            row.append((delta + _predict(raw[start], row[i], above[i + 3], above[i])) & 255)
        rows.append(row)
    return b"".join(row[3:] for row in rows[1:])
