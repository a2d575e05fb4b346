# SPDX-License-Identifier: MIT
"""Prints the outcomes: their causes, most frequent first, and a table."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from .catalog import Test
from .execute import Outcome, Target, Verdict
from .expected import judge

Results = Mapping[Target, Sequence[Outcome]]

REQUIRED_PASS_RATE = 0.95
REQUIRED_WIDE_PASS_RATE = 0.99


def pass_rate(outcomes: Sequence[Outcome]) -> float:
    """Among the tests that ran: the driver skips those of extensions that the chip lacks."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    ran = len(outcomes) - counts[Verdict.SKIP]
    return (counts[Verdict.PASS] + counts[Verdict.FIXED]) / max(ran, 1)


def acceptable(outcomes: Sequence[Outcome], required: float = REQUIRED_PASS_RATE) -> bool:
    wrong = any(outcome.verdict == Verdict.WRONG for outcome in outcomes)
    return not wrong and pass_rate(outcomes) >= required


def judge_wide_set(results: Results, tests: Sequence[Test]) -> bool:
    """Each target has only a share, so they count together. The few whole groups count apart."""
    by_name = {outcome.name: outcome for outcomes in results.values() for outcome in outcomes}
    passed = True
    for title, is_shader_test in (("shader tests", True), ("whole groups", False)):
        if own := [by_name[test.name] for test in tests if test.is_shader_test == is_shader_test]:
            counts = Counter(outcome.verdict for outcome in own)
            listed = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
            print(f"{title}: {listed}; {pass_rate(own):.2%} passed")
            passed &= acceptable(own, REQUIRED_WIDE_PASS_RATE)
    return passed


def judge_forced(results: Results, tests: Sequence[Test], wanted: dict[str, Verdict]) -> bool:
    by_name = {test.name: test for test in tests}
    counts: Counter[bool] = Counter()
    for target, outcomes in results.items():
        for result in judge(outcomes, wanted):
            counts[result.passed] += 1
            if not result.passed:
                env = [f"{name}={value}" for name, value in target.env.items()]
                print(f"FAIL {result.name}: {result.detail}")
                print(f"    $ {shlex.join(env + target.command([by_name[result.name]]))}")

    draws = sum(outcome.ordered_draws for outcomes in results.values() for outcome in outcomes)
    print(f"{draws} ordered draws\n{counts[True]} passed, {counts[False]} failed")
    return not counts[False]


def print_causes(results: Results, tests: Sequence[Test], verbose: bool) -> None:
    by_name = {test.name: test for test in tests}
    groups: dict[tuple[Verdict, str], list[tuple[Target, Outcome]]] = defaultdict(list)
    for target, outcomes in results.items():
        for outcome in outcomes:
            if outcome.verdict != Verdict.PASS:
                cause = re.sub(r"0x[0-9a-f]{6,}|\(\d+, ?\d+\)", "...", outcome.detail)
                groups[outcome.verdict, cause].append((target, outcome))

    for (verdict, cause), members in sorted(groups.items(), key=lambda item: -len(item[1])):
        print(f"{len(members)} x {verdict}{': ' if cause else ''}{cause}")
        if cause:
            target, outcome = members[0]
            print(f"    $ {shlex.join(target.command([by_name[outcome.name]]))}")
        if verbose or verdict in (Verdict.TOO_SLOW, Verdict.WRONG):
            targets = defaultdict(list)
            for target, outcome in members:
                targets[outcome.name].append(f"{target.gpu}-{target.backend}")
            for name, where in sorted(targets.items()):
                print(f"    {name} ({', '.join(where)})")


def print_table(results: Results) -> None:
    rows = [["driver", "GPU", "back end", "tests", *Verdict, "passed"]]
    for target, outcomes in results.items():
        counts = Counter(outcome.verdict for outcome in outcomes)
        figures = [len(outcomes), *(counts[v] for v in Verdict), f"{pass_rate(outcomes):.1%}"]
        rows.append([target.driver, target.gpu, target.backend, *map(str, figures)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
