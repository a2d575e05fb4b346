#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Turn Mesa's register database into per-generation tables of fields and formats."""

import json
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

# Each generation, and the file that holds its descriptors and formats.
GENERATIONS = {
    "GFX9": ("gfx9", "gfx9"),
    "GFX10": ("gfx10", "gfx10-rsrc"),
    "GFX10_3": ("gfx103", "gfx10-rsrc"),
    "GFX11": ("gfx11", "gfx11-rsrc"),
    "GFX11_5": ("gfx115", "gfx11-rsrc"),
    "GFX12": ("gfx12", "gfx12-rsrc"),
}
STATE_RANGES = (range(0xB000, 0xC000), range(0x28000, 0x29000), range(0x30000, 0x31200))


class Field(NamedTuple):
    dword: int
    stride: int
    shift: int
    width: int


def load(folder: Path, name: str) -> Any:
    text = (folder / f"{name}.json").read_text(encoding="utf-8")
    return json.loads(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


def array_stride(name: str, offsets: dict[str, int]) -> int:
    """Dwords to the same register of the next render target, viewport or input."""
    for sibling in (re.sub(r"0(?=_|$)", "1", name, count=1), name + "_1"):
        if sibling != name and sibling in offsets:
            return max(0, offsets[sibling] - offsets[name]) // 4
    return 0


def fields_of(database: Any, chip: str) -> dict[str, Field]:
    chips = {chip, "gfx11"} if chip == "gfx115" else {chip}
    registers = [m for m in database["register_mappings"] if chips & set(m["chips"])]
    offsets = {m["name"]: m["map"]["at"] for m in registers}
    fields = {}
    for register in registers:
        name = register["name"]
        word = re.fullmatch(r"SQ_(?:BUF|IMG)_(?:RSRC|SAMP)_WORD(\d)", name)
        if word:
            dword, stride = int(word[1]), 0
        elif any(offsets[name] in r for r in STATE_RANGES):
            dword, stride = offsets[name] // 4, array_stride(name, offsets)
        else:
            continue
        fields[name] = Field(dword, stride, 0, 32)
        for field in database["register_types"].get(register.get("type_ref"), {}).get("fields", []):
            low, high = field["bits"]
            fields[f"{name}__{field['name']}"] = Field(dword, stride, low, high - low + 1)
    return fields


def enum_values(database: Any, enum: str) -> dict[str, int]:
    entries = database["enums"][enum]["entries"]
    return {e["name"].strip().removeprefix(enum + "_"): e["value"] for e in entries}


def format_rows(folder: Path, rsrc: str, enum: str) -> list[str]:
    """GFX10 merged the data and number formats into one code; split it again."""
    gfx9 = load(folder, "gfx9")
    data, number = enum_values(gfx9, "IMG_DATA_FORMAT"), enum_values(gfx9, "IMG_NUM_FORMAT")
    number |= enum_values(gfx9, "IMG_NUM_FORMAT_FMASK")
    rows = []
    for name, code in enum_values(load(folder, rsrc), enum).items():
        layout, _, kind = name.removesuffix("_CLAMP").rpartition("_")
        kind = {"UFLOAT": "UNORM", "SFLOAT": "SNORM"}.get(kind, kind)  # as GFX9 has BC6
        if fmask := re.fullmatch(r"FMASK(\d+)_S(\d+)_F(\d+)", name):
            layout, kind = "FMASK", "_".join(fmask.groups())
        split = f"{data[layout]}, {number[kind]}" if layout in data and kind in number else "0, 0"
        rows.append(f'   [{code}] = {{"{name}", {split}, {name.endswith("_CLAMP"):d}}},')
    return rows


def main(folder: Path, header: Path, source: Path) -> None:
    tables = {
        level: fields_of(load(folder, chip), chip) | fields_of(load(folder, rsrc), chip)
        for level, (chip, rsrc) in GENERATIONS.items()
    }
    names = sorted(set().union(*tables.values()))
    lines = ["#pragma once", "enum reg_id {", *(f"   REG_{n}," for n in [*names, "COUNT"]), "};"]
    header.write_text("\n".join(lines) + "\n", encoding="utf-8")

    lines = ['#include "chip/format_codes.h"', '#include "chip/regs.h"']
    for level, table in tables.items():
        lines.append(f"const struct reg_field reg_fields_{level}[REG_COUNT] = {{")
        lines += [f"   [REG_{n}] = {{{', '.join(map(str, f))}}}," for n, f in table.items()]
        lines.append("};")
    for level in ("GFX10", "GFX11"):
        lines.append(f"const struct format_code format_codes_{level}[FORMAT_CODE_COUNT] = {{")
        lines += [*format_rows(folder, GENERATIONS[level][1], f"{level}_FORMAT"), "};"]
    source.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
