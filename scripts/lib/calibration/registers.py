# SPDX-License-Identifier: MIT
"""Compares every context register at our POPS draws with RADV's for the same draws."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import Context

from .execute import execute

DATABASES = {
    "gfx9": ("vega10", "raven", "raven2", "renoir"),
    "gfx10": ("navi10",),
    "gfx103": ("navi21", "vangogh"),
    "gfx11": ("navi31", "phoenix"),
    "gfx115": ("strix1",),
    "gfx12": ("gfx1201",),
}

# With and without colour, multisampling, and both granularities.
CASES = (
    "basic/ssbo",
    "mode/pixel-ordered-1x-ssbo",
    "mode/pixel-ordered-4x-ssbo",
    "mode/sample-ordered-4x-ssbo",
    "mode/sample-ordered-8x-ssbo",
)

# From a pattern for REGISTER.FIELD to why the two drivers may differ in it.
EXPLAINED: dict[str, str] = {}

Draw = dict[int, int]


def _draws(ctx: Context, gpu: str, driver: str, case: str) -> list[Draw]:
    library = ctx.build / "tests/calibration/libpops_sim_printing.so"
    argv = [*ctx.pops_run(gpu, driver=driver, strict=False), "env", f"LD_PRELOAD={library}"]
    text = execute([*argv, str(ctx.build / "piglit_tests/interlock"), case]).text
    return [
        {int(at, 16): int(value, 16) for at, value in re.findall(r"(\w+)=(\w+)", line)}
        for line in re.findall(r"registers:(.*)", text)
    ]


def _layouts(mesa: Path, gpu: str) -> dict[int, list[tuple[str, int, int]]]:
    """For each offset, its fields with their lowest and highest bits."""
    name = next(name for name, gpus in DATABASES.items() if gpu in gpus)
    database = json.loads((mesa / f"src/amd/registers/{name}.json").read_text())
    layouts = {}
    for register in database["register_mappings"]:
        whole = {"fields": [{"name": "VALUE", "bits": [0, 31]}]}
        fields = database["register_types"].get(register.get("type_ref"), whole)["fields"]
        layouts[register["map"]["at"]] = [
            (f"{register['name']}.{field['name']}", field["bits"][0], field["bits"][1])
            for field in fields
        ]
    return layouts


def _differences(
    layouts: dict[int, list[tuple[str, int, int]]], ours: Draw, theirs: Draw
) -> Iterator[tuple[str, int, int]]:
    for at in sorted(ours.keys() | theirs.keys()):
        left = ours.get(at, 0) ^ theirs.get(at, 0)
        for name, low, high in [*layouts.get(at, []), (f"{at:#x}.UNNAMED", 0, 31)]:
            mask = (2 << high) - (1 << low)
            if left & mask:
                yield name, (ours.get(at, 0) & mask) >> low, (theirs.get(at, 0) & mask) >> low
            left &= ~mask


def check_registers(ctx: Context, gpu: str) -> bool:
    layouts = _layouts(ctx.root / "subprojects/mesa", gpu)
    reasons: dict[str, set[str]] = defaultdict(set)
    unexplained = {}
    for case in CASES:
        ours, theirs = (_draws(ctx, gpu, driver, case) for driver in ("pops", "zink"))
        if not ours or len(ours) != len(theirs):
            unexplained[case] = f"{len(ours)} draws with POPS, and RADV has {len(theirs)}"
        for our_draw, their_draw in zip(ours, theirs, strict=False):
            for name, our_value, their_value in _differences(layouts, our_draw, their_draw):
                why = [text for pattern, text in EXPLAINED.items() if re.fullmatch(pattern, name)]
                if why:
                    reasons[why[0]].add(name)
                else:
                    unexplained[name] = f"{our_value:#x}, and RADV has {their_value:#x} ({case})"

    explained = sum(map(len, reasons.values()))
    print(f"{gpu}: {explained} fields differ for {len(reasons)} known reasons")
    for name, text in unexplained.items():
        print(f"    unexplained: {name} is {text}")
    return not unexplained
