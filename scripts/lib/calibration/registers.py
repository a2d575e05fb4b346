# SPDX-License-Identifier: MIT
"""Compares every context register at our POPS draws with RADV's for the same draws."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import Context
from harness.process import execute

from .execute import CPU_SECONDS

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
    "mode/sample-ordered-4x-per-sample",
    "mode/sample-ordered-8x-ssbo",
)

# From a pattern for REGISTER.FIELD to why the two drivers may differ in it.
EXPLAINED = {
    r"CB_COLOR0_(BASE|CMASK|FMASK).*|TA_BC_BASE.*|0x28e[468]0.*": "addresses",
    r"PA_SC_(AA_SAMPLE_LOCS|CENTROID_PRIORITY|EDGERULE).*|DB_ALPHA_TO_MASK.*OFFSET.*": (
        "each API's own sample positions, edge rules and dither pattern"
    ),
    r"PA_CL_GB_.*|PA_SU_VTX_CNTL.QUANT_MODE|PA_SC_(SCREEN|WINDOW)_SCISSOR.*": (
        "a guard band and a precision that cover the same pixels"
    ),
    r"PA_CL_UCP.*|PA_SC_VPORT_ZMAX_[1-9].*|0x283[34][4c].*|PA_S[CU]_(LINE|POINT)_.*"
    r"|PA_SU_SC_MODE_CNTL.POLY_OFFSET.*|SPI_INTERP_CONTROL_0.PNT.*|DB_STENCILREFMASK.*"
    r"|DB_DEPTH_CONTROL.(STENCIL|Z)FUNC.*|DB_COUNT_CONTROL.*|DB_RENDER_OVERRIDE2.DECOMPRESS.*": (
        "state that these draws do not use"
    ),
    r"VGT_(GS_|PRIMITIVEID_EN|SHADER_STAGES_EN).*|SPI_VS_OUT_CONFIG.*|SPI_PS_INPUT_(ADDR|ENA).*"
    r"|SPI_PS_IN_CONTROL.PS_W32_EN|SPI_BARYC_CNTL.POS_FLOAT_LOCATION": (
        "the compilers' choice of inputs, outputs and wave size"
    ),
    r"CB_COLOR0_INFO.(FORMAT|NUMBER_TYPE)|CB_COLOR_CONTROL.DISABLE_DUAL_QUAD|SX_MRT._BLEND_OPT.*": (
        "how the colour block is told that there is no target, or no blending"
    ),
    r"PA_SC_BINNER_CNTL_0.(BINNING_MODE|BIN_SIZE.*|FPOVS.*|OPTIMAL.*)|DB_RMI_L2.*|DB_MEM_TEMPORAL.*"
    r"|CB_FDCC_CONTROL.*|CB_COLOR0_FDCC_CONTROL.MAX_COMPRESSED_BLOCK_SIZE"
    r"|DB_RENDER_CONTROL.MAX_ALLOWED_TILES_IN_WAVE|0x28830.*": (
        "tuning of binning, caches, compression and the small-primitive filter"
    ),
    r"PA_CL_VRS_CNTL.*|PA_CL_VS_OUT_CNTL.BYPASS.*|PA_SC_MODE_CNTL_1.PS_ITER_SAMPLE": (
        "two ways to shade at 1 x 1 (VRS-1, VRS-2)"
    ),
    r"DB_Z_INFO.NUM_SAMPLES": "without a depth buffer RADV gives the most, and we enough (STATE-8)",
    r"DB_SHADER_CONTROL.EXEC_ON_NOOP": "radeonsi needs it only with early tests, for any shader",
}

Draw = dict[int, int]


def _draws(ctx: Context, gpu: str, driver: str, case: str) -> list[Draw]:
    library = ctx.build / "tests/calibration/libpops_sim_printing.so"
    argv = [*ctx.pops_run(gpu, driver=driver, strict=False), *ctx.simulator_variant(library)]
    text = execute([*argv, str(ctx.build / "piglit_tests/interlock"), case], {}, CPU_SECONDS).text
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
