# SPDX-License-Identifier: MIT
"""Compares what our driver and unpatched Mesa send to the GPU for programs without interlock."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .catalog import Test
from .execute import Outcome, Target, Verdict, classify

# Otherwise the timing of threads decides addresses and flushes.
REPEATABLE = {"GALLIUM_THREAD": "0", "mesa_glthread": "false"}
STILL_CLOCK = "tests/calibration/libstill_clock.so"

# Mesa's submission thread cannot be turned off, so a stream can still vary between runs.
ATTEMPTS = 3


class Hashes(NamedTuple):
    stream: object
    code: object


def _fixes(build: Path) -> list[Path]:
    """Unpatched radeonsi with more and more of our fixes to Mesa; each folder names the latest."""
    return sorted(build.glob("reference/fixes/*/libgallium-*.so"))


def _run(target: Target, tests: Sequence[Test], fixed: Path | None = None) -> Hashes | Outcome:
    """The hashes of a run that reached its end, or else why it did not."""
    env = {**REPEATABLE, "LD_PRELOAD": f"{target.build / STILL_CLOCK}:{fixed or ''}"}
    output, report = target.run(tests, **env)
    if output.status in (0, 1) and report:
        return Hashes(report["stream_hash"], report["code_hash"])
    outcome = classify(tests[0], output, frozenset())
    if outcome.verdict in (Verdict.PASS, Verdict.SKIP):
        return Outcome.of(outcome.name, Verdict.UNDECIDED, "the simulator wrote no report")
    return outcome


def _compare(target: Target, tests: Sequence[Test], fixed: Path | None = None) -> Outcome:
    """One verdict on the whole process, under the name of its first test."""
    name = tests[0].name
    stock_runs, our_runs = set(), set()
    for _ in range(ATTEMPTS):
        stock = _run(dataclasses.replace(target, driver="stock"), tests, fixed)
        if isinstance(stock, Outcome):
            return stock
        ours = _run(target, tests)
        if isinstance(ours, Outcome):
            # A run near the time limit ends on either side of it.
            if ours.verdict == Verdict.TOO_SLOW:
                return ours
            return Outcome.of(name, Verdict.WRONG, f"only ours stops: {ours.verdict} {ours.detail}")
        if ours.code != stock.code:
            return Outcome.of(name, Verdict.WRONG, "the shader binaries differ")
        stock_runs.add(stock)
        our_runs.add(ours)
        if stock_runs & our_runs:
            return Outcome.of(name, Verdict.PASS)

    if len(stock_runs) > 1:
        return Outcome.of(
            name, Verdict.UNDECIDED, "equal binaries; stock's own command stream varies"
        )
    return Outcome.of(name, Verdict.WRONG, "the command streams differ")


def _blame(target: Target, tests: Sequence[Test]) -> Outcome | None:
    """Names the fixes that change the output, if together they account for all of the change."""
    fixes = _fixes(target.build)
    if not fixes:
        return None
    with_all = _compare(target, tests, fixes[-1])
    if with_all.verdict != Verdict.PASS:
        return with_all

    stock = dataclasses.replace(target, driver="stock")
    runs = [_run(stock, tests, fixed) for fixed in [None, *fixes]]
    changed = [fix for fix, old, new in zip(fixes, runs, runs[1:], strict=False) if old != new]
    return Outcome.of(
        tests[0].name, Verdict.FIXED, " and ".join(fix.parent.name for fix in changed)
    )


def compare_batch(target: Target, tests: Sequence[Test]) -> list[Outcome]:
    """A test passes if the hashes are equal. A batch that does not is halved to find the cause."""
    whole = _compare(target, tests)
    if whole.verdict == Verdict.WRONG and len(tests) == 1:
        whole = _blame(target, tests) or whole
    if whole.verdict == Verdict.PASS or len(tests) == 1:
        return [dataclasses.replace(whole, name=test.name) for test in tests]

    middle = len(tests) // 2
    halves = compare_batch(target, tests[:middle]) + compare_batch(target, tests[middle:])
    if whole.verdict == Verdict.WRONG and all(half.verdict == Verdict.PASS for half in halves):
        whole = _blame(target, tests) or whole
        detail = f"{whole.detail}, only in the batch of {len(tests)} that starts with this test"
        halves[0] = dataclasses.replace(whole, detail=detail)
    return halves
