# SPDX-License-Identifier: MIT
"""Knock-outs of flushes, decompressions, clear codes and barriers."""

import re

from harness import Case, check, piglit_result

GENERATIONS = ("vega10", "navi21", "navi31", "gfx1201")
WITH_METADATA = GENERATIONS[:3]

# What is left out, where the driver has it, and a case that needs it.
OMISSIONS = (
    ("color-flush", GENERATIONS, "sampled"),
    ("color-keys", WITH_METADATA, "rendered"),
    ("color-pass", GENERATIONS[:2], "rendered"),
    ("color-pass", GENERATIONS[:2], "multisampled"),
    ("depth-flush", GENERATIONS, "depth-texture"),
    ("depth-keys", WITH_METADATA, "depth-texture"),
    ("depth-pass", WITH_METADATA, "depth-texture"),
    ("fill=c0c0c0c0", GENERATIONS[:2], "cleared"),
    ("fill=02020202", ("navi31",), "cleared"),
)

# Fetch's own: after how many ordered draws it is left out, and a program that needs it.
CASE = "piglit_tests/interlock --size=128 fetch/"
SCENE = "tests/scenes/scenes fetch/"
FETCH_OMISSIONS = (
    ("color-pass", 0, GENERATIONS[:2], CASE + "tests/after-a-depth-pass"),
    ("color-pass", 0, GENERATIONS[:2], CASE + "multisample/after-a-draw"),
    ("color-pass", 0, ("navi21",), SCENE + "exported"),
    ("expansion", 0, GENERATIONS[:2], CASE + "multisample/after-a-draw"),
    ("depth-pass", 0, WITH_METADATA, CASE + "tests/after-a-depth-pass"),
    ("depth-pass", 0, WITH_METADATA, CASE + "read/untested"),
    ("depth-flush", 1, GENERATIONS, CASE + "read/between-draws --size=32"),
    ("range-suspension", 1, GENERATIONS, CASE + "between/draws --size=32"),
    ("l2-flush", 0, ("vega10",), CASE + "multisample/after-a-draw"),
    ("l2-flush", 1, ("vega10",), CASE + "between/draws --size=32"),
    ("color-flush", 1, GENERATIONS, CASE + "between/draws --size=32"),
    ("depth-flush", 1, GENERATIONS, CASE + "between/draws --size=32"),
    ("wait", 1, GENERATIONS, CASE + "between/texturing --size=32"),
    ("wait", 1, GENERATIONS, SCENE + "both-ways-to-test"),
)


def omission_case(ctx, what, gpu, command, env=()):
    program, *arguments = command.split()

    def body(session):
        library = ctx.build / "tests/knockout/libpops_sim_omitting.so"
        argv = [*ctx.pops_run(gpu), *ctx.simulator_variant(library), ctx.build / program]
        expect = rf"omitted: {what}\n(.*\n)*.*(: wrong: | should be )"
        session.run(
            [*argv, *arguments], status=1, env={"POPS_OMIT": what, **dict(env)}, expect=expect
        )

    return Case(f"coherence/{what}/{next(a for a in arguments if '/' in a)}/{gpu}", body)


def barrier_case(ctx, gpu):
    """tests/sim runs the same program with its barrier."""

    def body(session):
        text = (ctx.root / "tests/sim/programs/memory-barrier.shader_test").read_text()
        path = session.tmp / "no-barrier.shader_test"
        path.write_text(re.sub("memory barrier .*", "", text))
        output = session.run([*ctx.pops_run(gpu), *ctx.shader_runner(path)], status=1)
        check(piglit_result(output.text) == "fail" and "Probe" in output.text, "no wrong pixel")

    return Case(f"coherence/memory-barrier/{gpu}", body)


def cases(ctx):
    for what, gpus, case in OMISSIONS:
        for gpu in gpus:
            yield omission_case(ctx, what, gpu, f"piglit_tests/interlock compressed/{case}")
    for what, after, gpus, command in FETCH_OMISSIONS:
        for gpu in gpus:
            env = {"POPS_OMIT_AFTER": after, "radeonsi_pops_fbfetch": "true"}
            yield omission_case(ctx, what, gpu, command, env)
    for gpu in GENERATIONS:
        yield barrier_case(ctx, gpu)
