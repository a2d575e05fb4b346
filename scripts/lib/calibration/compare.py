# SPDX-License-Identifier: MIT
"""Compares what our driver and unpatched Mesa send to the GPU for programs without interlock."""

import dataclasses
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .catalog import Test
from .execute import Outcome, Target, Verdict, classify, execute

HASHES = ("stream_hash", "code_hash")

# Otherwise the timing of threads decides addresses and flushes.
REPEATABLE = {"GALLIUM_THREAD": "0", "mesa_glthread": "false"}


def _hashes(target: Target, tests: Sequence[Test]) -> dict[str, object] | Outcome:
    """The hashes of a run that reached its end, or else why it did not."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        output = execute(target.command(tests, "--report", str(report)), REPEATABLE)
        if output.status in (0, 1) and report.stat().st_size:
            figures = json.loads(report.read_text())
            return {name: figures[name] for name in HASHES}
    outcome = classify(tests[0], output, frozenset())
    if outcome.verdict in (Verdict.PASS, Verdict.SKIP):
        return Outcome(outcome.name, Verdict.SKIP, "the simulator wrote no report")
    return outcome


def compare_batch(target: Target, tests: Sequence[Test]) -> list[Outcome]:
    """A test passes if the hashes are equal. A batch that differs is halved to find the cause."""
    stock = _hashes(dataclasses.replace(target, driver="stock"), tests)
    ours = stock if isinstance(stock, Outcome) else _hashes(target, tests)
    if isinstance(ours, dict) and ours == stock:
        return [Outcome(test.name, Verdict.PASS) for test in tests]

    if len(tests) > 1:
        middle = len(tests) // 2
        halves = compare_batch(target, tests[:middle]) + compare_batch(target, tests[middle:])
        both_ended = isinstance(ours, dict)
        if both_ended and all(outcome.verdict == Verdict.PASS for outcome in halves):
            detail = f"differs only in a batch of {len(tests)} tests that starts with this one"
            halves[0] = Outcome(tests[0].name, Verdict.WRONG, detail)
        return halves

    if isinstance(stock, Outcome):
        return [stock]
    if isinstance(ours, Outcome):
        return [Outcome(ours.name, Verdict.WRONG, f"only ours stops: {ours.verdict} {ours.detail}")]
    differing = " and ".join(name for name in HASHES if ours[name] != stock[name])
    return [Outcome(tests[0].name, Verdict.WRONG, f"{differing} not equal")]
