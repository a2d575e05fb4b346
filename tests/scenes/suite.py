# SPDX-License-Identifier: MIT
"""Small programs with a known value, through each of the driver's paths."""

import json
import subprocess
from itertools import product

from harness import BACKENDS, Case, check, piglit

GENERATIONS = ("vega10", "navi21", "navi31", "gfx1201")
FETCH = {"radeonsi_pops_fbfetch": "true"}
PATHS = {
    "default": {},
    "fetch": FETCH,
    "monolithic": FETCH | {"AMD_DEBUG": "mono"},
    "forcepops": FETCH | {"AMD_DEBUG": "forcepops"},
    "forcefetch": {"AMD_DEBUG": "forcefetch"},
}


def switches_take_effect(ctx, program):
    """One scene draws once with a shader, and one with fixed function. Blits stay as they are."""

    def body(session):
        report = session.tmp / "report.json"
        scenes = ["state/second-source-with-max", "state/logic-on-srgb"]
        for path, expected in (("fetch", 0), ("forcepops", 2), ("forcefetch", 2)):
            session.run([*ctx.pops_run("navi21", report=report), program, *scenes], env=PATHS[path])
            draws = json.loads(report.read_text())["ordered_draws"]
            check(draws == expected, f"{path}: {draws} draws were ordered, not {expected}")

    return Case("switches", body)


def cases(ctx):
    program = ctx.build / "tests/scenes/scenes"
    names = subprocess.check_output([program], text=True).split()

    for gpu, backend, path in product(ctx.gpus if ctx.full else GENERATIONS, BACKENDS, PATHS):
        able = [name for name in names if PATHS[path] or not name.startswith("fetch/")]
        argv = [*ctx.pops_run(gpu, backend), program, *able]
        yield piglit(f"{gpu}/{backend}/{path}", argv, subtests=able, env=PATHS[path])
    yield switches_take_effect(ctx, program)

    argv = [*ctx.pops_run("navi21"), program, "fetch/colors"]
    yield piglit("debug/nodcc", argv, env=FETCH | {"AMD_DEBUG": "nodcc"})
    for gpu, debug in (("vega10", "ib"), ("gfx1201", "shadowregs")):
        argv = [*ctx.pops_run(gpu), program, "state/view-blit"]
        yield piglit(f"debug/{debug}", argv, env={"AMD_DEBUG": debug})
