# SPDX-License-Identifier: MIT
"""The OpenGL ES tests of a dEQP build for the surfaceless platform, which the user provides."""

import dataclasses
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from .catalog import Test
from .execute import Outcome, Target, Verdict, classify

OPTIONS = (
    "--deqp-surface-type=pbuffer",
    "--deqp-surface-width=256",
    "--deqp-surface-height=256",
    "--deqp-gl-config-name=rgba8888d24s8ms0",
    "--deqp-log-filename=/dev/null",
    "--deqp-log-images=disable",
    "--deqp-shadercache=disable",
)
VERDICTS = {"NotSupported": Verdict.SKIP}
VERDICTS |= dict.fromkeys(("Pass", "QualityWarning", "CompatibilityWarning"), Verdict.PASS)


def functional_tests(folder: Path, target: Target) -> list[Test]:
    programs = [str(p) for p in sorted(folder.glob("modules/gles*/deqp-gles*")) if not p.suffix]
    if not programs:
        sys.exit(f"calibrate: DEQP_DIR is {folder}, which has no modules/gles*/deqp-gles*")

    tests = []
    for program in programs:
        options = (*OPTIONS, f"--deqp-archive-dir={Path(program).parent}")
        listing = Test("dEQP-*", program, (*options, "--deqp-runmode=stdout-caselist"), True)
        output = target.run([listing])[0]
        if output.status:
            sys.exit(f"calibrate: {program} does not list its tests:\n{output.text[-1000:]}")
        names = re.findall(r"^TEST: (\S+\.functional\.\S+)", output.text, re.MULTILINE)
        tests += [Test(name, program, options, is_shader_test=True) for name in names]
    return tests


def run_batch(target: Target, tests: Sequence[Test]) -> list[Outcome]:
    """After a stop, it goes on behind the test that was running."""
    left = {test.name: test for test in tests}
    outcomes = []
    draws = 0
    while left:
        output, report = target.run(list(left.values()))
        draws += report.get("ordered_draws", 0)
        started = re.findall(
            r"^Test case '(\S+)'\.\.\n((?:(?!Test case ).*\n)*)", output.text, re.M
        )

        for name, text in started or [(next(iter(left)), "")]:
            if result := re.search(r"^  (\w+) \((.*)", text, re.MULTILINE):
                outcome = Outcome.of(name, VERDICTS.get(result[1], Verdict.WRONG), result[2])
            else:
                outcome = classify(left[name], output, frozenset())

            # The others may have used its time up.
            if outcome.verdict != Verdict.TOO_SLOW or len(started) <= 1:
                outcomes.append(outcome)
                del left[name]
    return [dataclasses.replace(outcomes[0], ordered_draws=draws), *outcomes[1:]]
