# SPDX-License-Identifier: MIT
"""Machine code for every opcode of the decoder's tables."""

import random
import sys
from functools import cache
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "src/sim/isa"))

from gen_decoder import place, read_encodings
from opcodes import opcodes_by_set

DWORDS = 6
SOURCES = (106, 108, 124, 125, 126, 127, 128, 133, 195, 239, 240, 242, 248, 251, 253, 255)


@cache
def instructions(root, isa):
    """Each opcode, in each of its encodings, with the extensions that it may have."""
    encodings = [encoding for encoding in read_encodings() if isa in encoding.sets]
    opcodes = opcodes_by_set(root / "subprojects/mesa")[isa]
    return [
        (encoding, opcode, [e for e in encodings if encoding.name in e.extends])
        for encoding in encodings
        for opcode in encoding.opcodes(opcodes)
    ]


def encode(encoding, opcode, extension, values):
    fields = encoding.fields | (extension.fields if extension else {})
    bits = 0
    for name, value in (values | {"op": opcode.number}).items():
        bits |= place(fields.get(name, ""), value)
    for row in filter(None, (encoding, extension)):
        bits = bits & ~row.mask | row.match
    return bits


def dwords_of(bits):
    return [bits >> 32 * i & 0xFFFFFFFF for i in range(DWORDS)]


def random_value(rng, name, opcode):
    """Most bits are 0, or hardly an instruction would be one that runs."""
    if name.startswith(("src", "dst", "carry", "data", "addr", "base", "soffset", "sampler")):
        used = not opcode.operands or name in [o.field for o in opcode.operands] or "_" in name
        choices = (rng.choice(SOURCES), rng.randrange(24) * 4, rng.randrange(256, 512), 0)
        return rng.choice(choices) if used else 0
    return rng.getrandbits(24) if rng.random() < (0.8 if name in ("imm", "lanes") else 0.2) else 0


def random_codes(root, isa, rounds, seed):
    """Yields the lanes and the dwords. One in eight has a bit flipped, to go beyond the tables."""
    rng = random.Random(seed)
    for encoding, opcode, extensions in instructions(root, isa) * rounds:
        extension = rng.choice(extensions) if extensions and rng.random() < 0.4 else None
        names = {**encoding.fields, **(extension.fields if extension else {})}.keys() - {"ignored"}
        values = {name: random_value(rng, name, opcode) for name in sorted(names)}
        end = 32 * (encoding.dwords + bool(extension))
        bits = encode(encoding, opcode, extension, values) | rng.getrandbits(32) << end
        bits ^= (rng.random() < 1 / 8) << rng.randrange(end)
        yield (64 if isa < 1010 else rng.choice((32, 64))), dwords_of(bits)
