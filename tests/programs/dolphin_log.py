# SPDX-License-Identifier: MIT
"""A FIFO log for Dolphin: GameCube commands that draw a stripe for each logic operation."""

import struct

WIDTH, HEIGHT = 128, 32
BACKGROUND = (0x35, 0xCA, 0x69)
LAYERS = ((0x5C, 0x93, 0xF0), (0xA6, 0x1E, 0x3B), (0x0F, 0x71, 0xD4))
ORIGIN = 342  # of the screen, in the scissor and the viewport


def expected(operation):
    """The operation's bits are its truth table, as in OpenGL."""
    color = BACKGROUND
    for layer in LAYERS:
        terms = [(s & d, s & ~d, ~s & d, ~s & ~d) for s, d in zip(layer, color, strict=True)]
        color = tuple(sum(t[i] & 255 for i in range(4) if operation >> i & 1) for t in terms)
    return color


def bp(register, value):
    return struct.pack(">BI", 0x61, register << 24 | value)


def cp(register, value):
    return struct.pack(">BBI", 0x08, register, value)


def xf(address, *values):
    kinds = "".join("f" if isinstance(value, float) else "I" for value in values)
    return struct.pack(f">BHH{kinds}", 0x10, len(values) - 1, address, *values)


def quads(left, right, colors):
    corners = ((left, -1), (left, 1), (right, 1), (right, -1))
    vertices = [struct.pack(">3f4B", *at, -0.5, *color, 255) for color in colors for at in corners]
    return struct.pack(">BH", 0x80, len(vertices)) + b"".join(vertices)


def commands():
    # A vertex is a position and a colour, and the matrices leave it as it is.
    yield cp(0x50, 1 << 9 | 1 << 13) + cp(0x70, 1 | 4 << 1 | 1 << 13 | 5 << 14 | 1 << 30)
    yield xf(0, *(float(i % 5 == 0) for i in range(12)))
    yield xf(0x1008, 1, 1) + xf(0x100E, 1, 1, 1, 1) + xf(0x1020, *(1.0, 0.0) * 3, 1)
    x, y, z = WIDTH / 2, HEIGHT / 2, 2.0**24 - 1
    yield xf(0x101A, x, -y, z, ORIGIN + x, ORIGIN + y, z)
    yield bp(0x20, ORIGIN << 12 | ORIGIN) + bp(0x59, ORIGIN // 2 << 10 | ORIGIN // 2)
    yield bp(0x21, ORIGIN + WIDTH - 1 << 12 | ORIGIN + HEIGHT - 1)

    # One stage passes that colour on, unswizzled, and the alpha test always passes.
    yield bp(0x00, 1 << 4) + bp(0xC0, 0x08FFFA) + bp(0xC1, 0x08FFD0)
    yield bp(0xF6, 0x4) + bp(0xF7, 0xE) + bp(0xF3, 0x3F0000)

    writes, logic = 3 << 3, 1 << 1
    yield bp(0x41, writes) + quads(-1, 1, [BACKGROUND])
    for operation in range(16):
        yield bp(0x41, writes | logic | operation << 12)
        yield quads(operation / 8 - 1, (operation + 1) / 8 - 1, LAYERS)

    # The copy to the display, with a filter that takes one line.
    yield bp(0x4A, HEIGHT - 1 << 10 | WIDTH - 1) + bp(0x4B, 0x100000 >> 5) + bp(0x4D, WIDTH // 16)
    yield bp(0x4E, 256) + bp(0x53, 21 << 12 | 22 << 18) + bp(0x54, 21) + bp(0x52, 1 << 14 | 3)


def log():
    """A header without saved registers, and the frame thrice: Dolphin saves its pictures late."""
    data = b"".join(commands())
    header = struct.pack("<3I48xQI", 0x0D01F1F0, 3, 1, 128, 3).ljust(128, b"\0")
    frame = struct.pack("<Q3I", 128 + 3 * 64, len(data), 0x200000, 0x240000).ljust(64, b"\0")
    return header + 3 * frame + data
