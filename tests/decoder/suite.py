# SPDX-License-Identifier: MIT
"""The simulator's decoder: LLVM's disassembler must agree with it, and it must know ACO's code."""

import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import aco_coverage
from compare import disagreement
from encodings_random import random_codes

from harness import BACKENDS, Case, Result, check


def chips(ctx):
    """Each GPU's processor and instruction set."""
    table = (ctx.root / "src/sim/chip/chip.c").read_text()
    rows = re.findall(r'{"(\w+)", +"(\w+)", +ISA_(\d+)', table)
    return {gpu: (processor, int(isa)) for gpu, processor, isa in rows}


def decode(ctx, gpu, codes):
    """Returns each one's size, what about it is unsupported, and its text."""
    lines = "".join(f"{lanes} {' '.join(map(hex, dwords))}\n" for lanes, dwords in codes)
    program = [ctx.build / "tests/decoder/sim-decode", gpu]
    output = subprocess.check_output(program, input=lines, text=True)
    return [line.split(";") for line in output.splitlines()]


def agreement(ctx, gpu, codes, least):
    processor, _ = chips(ctx)[gpu]
    compared, failures = 0, []
    for (lanes, dwords), (size, unsupported, text) in zip(
        codes, decode(ctx, gpu, codes), strict=True
    ):
        if unsupported or text == "(illegal)":
            continue
        compared += 1
        what, theirs = disagreement(processor, lanes, dwords, int(size), text)
        if what:
            failures.append(f"{what}: {' '.join(map(hex, dwords))} is '{text}', not '{theirs}'")
    detail = "\n".join([f"{len(failures)} of {compared} differ", *failures[:20]])
    return Result(gpu, compared >= least and not failures, detail)


def random_case(ctx, gpu, isa):
    def body(_):
        codes = list(random_codes(ctx.root, isa, rounds=40 if ctx.full else 6, seed=1))
        yield agreement(ctx, gpu, codes, least=len(codes) // 5)

    return Case(f"random/{isa}", body)


def compiled_case(ctx):
    """All that the other cases of this run have had the simulator decode."""

    def body(session):
        for gpu, backend in zip(ctx.gpus, BACKENDS * len(ctx.gpus), strict=False):
            session.run(
                [*ctx.pops_run(gpu, backend), ctx.build / "piglit_tests/interlock", "basic/*"]
            )

        codes = defaultdict(list)
        with Path(os.environ["POPS_SIM_CODE_LOG"]).open() as log:
            for gpu, lanes, *dwords in map(str.split, sorted(set(log))):
                codes[gpu].append((int(lanes), [int(dword, 16) for dword in dwords]))
        check(set(codes) == set(ctx.gpus), "a GPU has logged nothing")
        return [agreement(ctx, gpu, own, least=50) for gpu, own in codes.items()]

    return Case("compiled", body, timeout=1200, is_last=True)


def coverage_case(ctx, gpu, isa):
    def body(_):
        lacking = aco_coverage.lacking(ctx.root, isa, lambda codes: decode(ctx, gpu, codes))
        check(not lacking, f"ACO can emit what the simulator lacks: {', '.join(lacking)}")

    return Case(f"coverage/{isa}", body)


def cases(ctx):
    for isa, gpu in {isa: gpu for gpu, (_, isa) in chips(ctx).items()}.items():
        yield random_case(ctx, gpu, isa)
        yield coverage_case(ctx, gpu, isa)
    yield compiled_case(ctx)
