# SPDX-License-Identifier: MIT
"""Judges forced runs test by test, against the lists in tests/calibration/expected.

A line is `name,verdict`, and the comment above it gives the reason. What is in no list must pass.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from harness import Result

from .execute import Outcome, Verdict

LISTS = Path(__file__).resolve().parents[3] / "tests/calibration/expected"

# The speed of the machine decides these.
ALSO_ACCEPTED = {
    Verdict.TOO_SLOW: (Verdict.PASS,),
    Verdict.UNDECIDED: (Verdict.PASS, Verdict.WRONG, Verdict.LISTED),
}


def expected_verdicts(switch: str, folder: Path = LISTS) -> dict[str, Verdict]:
    paths = [folder / "skips.txt", folder / "fails.txt", *folder.glob(f"{switch}-fails.txt")]
    lines = [line for path in paths for line in path.read_text().splitlines()]
    entries = (line.rsplit(",", 1) for line in lines if line and not line.startswith("#"))
    return {name: Verdict(verdict) for name, verdict in entries}


def judge(outcomes: Iterable[Outcome], expected: dict[str, Verdict]) -> Iterator[Result]:
    for outcome in outcomes:
        wanted = expected.get(outcome.name, Verdict.PASS)
        same = outcome.verdict in ALSO_ACCEPTED.get(wanted, ()) or outcome.verdict == wanted
        yield Result(outcome.name, same, f"{outcome.verdict}, expected {wanted}; {outcome.detail}")
