# SPDX-License-Identifier: MIT
"""Shaders against themselves without the calls: named cases, and a sample of the generator."""

import re
import sys
from pathlib import Path

from harness import BACKENDS, Case, Result

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts/lib"))

from generator import campaign
from generator.case_text import fetches
from generator.execute import POLLING, compare, difference
from generator.generate import FIRST_FETCHING

CASES = {path.stem: path.read_text() for path in sorted(Path(__file__).parent.glob("cases/*.frag"))}
GENERATIONS = ("vega10", "navi10", "navi21", "navi31", "strix1", "gfx1201")

# An ordered access would change how LLVM arranges these, and so hide their faults.
UNORDERED = {
    "array-store-with-helpers",
    "discard-between-branches",
    "flag-between-stores",
    "handle-in-untaken-branch",
    "uniform-before-input",
    "uniform-before-store",
}

# Fetch orders a shader without the calls.
UNORDERED |= {name for name, text in CASES.items() if fetches(text)}


def named(runner, gpu, setting):
    def body(_):
        target = runner.target(gpu, setting, seed=len(gpu + setting))
        faults = compare(target, list(CASES.values()), BACKENDS)
        for name, by_backend in zip(CASES, faults, strict=True):
            for backend, fault in by_backend.items():
                yield Result(f"{name}/{backend}", not fault, fault)

    return Case(f"named/{gpu}/{setting}", body)


def without_calls(runner):
    """Each case must depend on the order, or it would pass for any driver."""

    def body(_):
        target = runner.target("navi31", "default", seed=1)
        expected = target.run("aco", list(CASES.values()), reference=True)
        stripped = [re.sub("BEGIN;|END;", "", text) for text in CASES.values()]
        stripped = [text.replace("IS_REFERENCE", "true") for text in stripped]
        got = target.run("aco", stripped, reference=False)
        for name, result, wanted in zip(CASES, got, expected, strict=True):
            fault = difference(result, wanted)
            if name not in UNORDERED:
                yield Result(name, fault.startswith("wrong"), fault or "right without the calls")

    return Case("no-calls", body)


def cases(ctx):
    runner = campaign.Runner.create(ctx, ctx.build)
    for gpu in ctx.gpus if ctx.full else GENERATIONS:
        for setting in ("default", "monolithic", "no-shrink", *["intrawave"] * (gpu in POLLING)):
            yield named(runner, gpu, setting)
    yield without_calls(runner)
    for numbers in campaign.batches(0, 5000 if ctx.full else 300):
        yield runner.case(numbers)
    for numbers in campaign.batches(FIRST_FETCHING, 5000 if ctx.full else 100):
        yield runner.case(numbers)
