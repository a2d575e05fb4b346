#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Turn encodings.txt and Mesa's opcodes into the tables of isa/encoding.h."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from opcodes import SETS, Opcode, opcodes_by_set

Piece = tuple[int, int]  # the lowest bit, and the width


def pieces_of(text: str) -> list[Piece]:
    ranges = re.findall(r"(\d+)(?::(\d+))?", text.partition("*")[0])
    return [(int(low or high), int(high) - int(low or high) + 1) for high, low in ranges]


def place(text: str, value: int = -1) -> int:
    """The bits of an instruction that give these ranges the value."""
    bits = 0
    for low, width in reversed(pieces_of(text)):
        bits |= (value & (1 << width) - 1) << low
        value >>= width
    return bits


@dataclass
class Encoding:
    name: str
    sets: list[int]
    dwords: int
    mask: int = 0
    match: int = 0
    literal: bool = False
    fields: dict[str, str] = field(default_factory=dict)
    forms: dict[str, int] = field(default_factory=dict)
    extends: list[str] = field(default_factory=list)

    def add(self, item: str) -> None:
        key, _, value = item.partition("=")
        if key[0].isdigit():
            self.mask |= place(key)
            self.match |= place(key, int(value, 0))
        elif key[0].isupper():
            form, _, offset = key.partition("+")
            self.forms[form] = int(offset or "0", 0)
        elif key == "literal":
            self.literal = True
        elif key == "extends":
            self.extends = value.split(",")
        else:
            self.fields[key] = value

    def opcodes(self, candidates: list[Opcode]) -> Iterator[Opcode]:
        limit = 1 << place(self.fields.get("op", "")).bit_count()
        for opcode in candidates:
            if opcode.form in self.forms and opcode.number + self.forms[opcode.form] < limit:
                yield opcode._replace(number=opcode.number + self.forms[opcode.form])


def read_encodings() -> list[Encoding]:
    text = Path(__file__).with_name("encodings.txt").read_text(encoding="utf-8")
    shared: dict[str, list[str]] = {}
    encodings = []

    for row in filter(None, re.sub(r"#.*|\n +", " ", text).split("\n")):
        name, *words = row.split() or ["@"]
        items = [item for word in words for item in (shared[word] if word[0] == "@" else [word])]
        if name[0] == "@":
            shared[name] = items
            continue
        first, last = map(int, items[0].split("-"))
        encodings.append(
            Encoding(name, [isa for isa in SETS if first <= isa <= last], int(items[1]))
        )
        for item in items[2:]:
            encodings[-1].add(item)
    return encodings


def field_row(text: str) -> str:
    (low, width), (upper_low, upper_width), *_ = [*reversed(pieces_of(text)), (0, 0)]
    flip = 256 * (text[0] == "v") | (text[0] == "~") << width | (",~" in text)
    scale = text.partition("*")[2] or 1
    ranges = f"{{{low}, {upper_low}}}, {{{width}, {upper_width}}}"
    return f"{{{ranges}, {scale}, {text[0] == 's':d}, {flip}}}"


def opcode_rows(encoding: Encoding, opcodes: dict[int, list[Opcode]]) -> list[str]:
    sets: dict[Opcode, int] = {}
    for isa in encoding.sets:
        for opcode in encoding.opcodes(opcodes[isa]):
            sets[opcode] = sets.get(opcode, 0) | 1 << SETS.index(isa)

    rows = []
    for opcode, mask in sorted(sets.items()):
        operands = ", ".join("{{F_{}, ROLE_{}, {}, KINDS_{}}}".format(*o) for o in opcode.operands)
        head = f'{opcode.number}, {mask}, {opcode.is_extensible:d}, "{opcode.name}"'
        rows.append(f"   {{{head}, {{{operands}}}}},")
    return rows


def encoding_row(index: int, encoding: Encoding, opcode_count: int) -> str:
    fields = dict(encoding.fields)
    ignored = place(fields.pop("ignored", "")) | encoding.mask
    for text in fields.values():
        ignored &= ~place(text)

    members = [
        f'"{encoding.name}", "{" ".join(encoding.extends)}"',
        str(sum(1 << SETS.index(isa) for isa in encoding.sets)),
        f"{encoding.dwords}, {encoding.literal:d}, {encoding.mask:#x}, {encoding.match:#x}",
        "{" + ", ".join(hex(ignored >> shift & 0xFFFFFFFF) for shift in (0, 32, 64)) + "}",
        f"opcodes_{index}, {opcode_count}" if opcode_count else "NULL, 0",
        "{" + ", ".join(f"[F_{name}] = {field_row(text)}" for name, text in fields.items()) + "}",
    ]
    return f"   {{{', '.join(members)}}},"


def main(mesa: Path, header: Path, source: Path) -> None:
    encodings, opcodes = read_encodings(), opcodes_by_set(mesa)
    fields = {name for encoding in encodings for name in encoding.fields} - {"ignored"}
    names = sorted(fields, key=lambda name: (name.rstrip("0123456789"), len(name), name))

    lines = ["#pragma once", "enum isa_field {", *(f"   F_{n}," for n in [*names, "COUNT"]), "};"]
    lines += ["enum isa_set {", *(f"   ISA_{isa}," for isa in SETS), "};"]
    header.write_text("\n".join(lines) + "\n", encoding="utf-8")

    lines, rows = ['#include "isa/encoding.h"'], []
    for index, encoding in enumerate(encodings):
        if own := opcode_rows(encoding, opcodes):
            lines += [f"static const struct isa_opcode opcodes_{index}[] = {{", *own, "};"]
        rows.append(encoding_row(index, encoding, len(own)))
    lines += ["const struct isa_encoding isa_encodings[] = {", *rows, "   {0},", "};"]
    lines += ["const char *const isa_field_names[] = {", *(f'   "{n}",' for n in names), "};"]
    source.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
