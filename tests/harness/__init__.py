# SPDX-License-Identifier: MIT
"""What a suite.py needs. A suite defines `cases(ctx)`, which yields Case objects:

def cases(ctx):
    yield command("unit", [ctx.build / "src/sim/sim_unit"])
    yield piglit("blend", ctx.pops_run(gpu="navi21") + ctx.shader_runner(path))
    yield Case("report", check_report)

A case gets its suite's folder as a prefix to its name. It runs in a process of its own, in an
empty folder, and is killed with all that it started when its time is up.
"""

from .case import Case, Failure, Output, Result, Session, check, command
from .context import BACKENDS, Context
from .piglit_protocol import piglit, piglit_result, piglit_subtests

__all__ = [
    "BACKENDS",
    "Case",
    "Context",
    "Failure",
    "Output",
    "Result",
    "Session",
    "check",
    "command",
    "piglit",
    "piglit_result",
    "piglit_subtests",
]
