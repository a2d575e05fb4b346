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


def omission_case(ctx, what, gpu, case):
    def body(session):
        library = ctx.build / "tests/knockout/libpops_sim_omitting.so"
        argv = [*ctx.pops_run(gpu), *ctx.simulator_variant(library)]
        argv += [ctx.build / "piglit_tests/interlock", f"compressed/{case}"]
        expect = rf"omitted: {what}\n(.*\n)*.*: wrong: "
        session.run(argv, status=1, env={"POPS_OMIT": what}, expect=expect)

    return Case(f"coherence/{what}/{case}/{gpu}", body)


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
            yield omission_case(ctx, what, gpu, case)
    for gpu in GENERATIONS:
        yield barrier_case(ctx, gpu)
