# SPDX-License-Identifier: MIT
"""Runs cases and prints their results, up to 'N passed, N failed'."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from .case import Case
from .pool import Outcome, run_cases

TRANSCRIPT_LINES = 60


def _show(outcome: Outcome, verbose: bool) -> None:
    for result in outcome.results:
        name = "/".join(filter(None, [outcome.case.name, result.name]))
        if not result.passed:
            print(f"FAIL {name}: {result.detail}")
        elif verbose:
            print(f"pass {name} ({outcome.seconds:.2f} s)")
    if not all(result.passed for result in outcome.results):
        lines = outcome.transcript.splitlines()
        if len(lines) > TRANSCRIPT_LINES and not verbose:
            cut = lines[:-TRANSCRIPT_LINES]
            last_command = [line for line in cut if line.startswith("$ ")][-1:]
            lines = [*last_command, "[cut; -v shows all]", *lines[-TRANSCRIPT_LINES:]]
        for line in lines:
            print(f"    {line}")
    sys.stdout.flush()


def run_and_report(cases: Sequence[Case], jobs: int, verbose: bool = False) -> int:
    """Returns the exit status."""
    verdicts: Counter[bool] = Counter()
    seconds: dict[str, float] = defaultdict(float)
    remaining = Counter(case.name.split("/")[0] for case in cases)
    rounds = ([case for case in cases if case.is_last == last] for last in (False, True))
    for outcome in (outcome for own in rounds for outcome in run_cases(own, jobs)):
        _show(outcome, verbose)
        verdicts.update(result.passed for result in outcome.results)
        suite = outcome.case.name.split("/")[0]
        seconds[suite] += outcome.seconds
        remaining[suite] -= 1
        if not remaining[suite]:
            print(f"{suite}: done, its cases took {seconds[suite]:.0f} s in all", flush=True)
    print(f"{verdicts[True]} passed, {verdicts[False]} failed")
    return 1 if verdicts[False] else 0
