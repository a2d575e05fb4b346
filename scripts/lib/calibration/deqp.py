# SPDX-License-Identifier: MIT
"""The OpenGL ES tests of a dEQP build for the surfaceless platform, which the user provides."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from harness.process import execute

from .catalog import Test
from .execute import CPU_SECONDS, Outcome, Target, Verdict, classify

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


def _command(target: Target, program: str, *options: str) -> list[str]:
    return [
        *target.start(),
        program,
        *OPTIONS,
        f"--deqp-archive-dir={Path(program).parent}",
        *options,
    ]


def functional_tests(folder: Path, target: Target) -> list[Test]:
    programs = [str(p) for p in sorted(folder.glob("modules/gles*/deqp-gles*")) if not p.suffix]
    if not programs:
        sys.exit(f"calibrate: DEQP_DIR is {folder}, which has no modules/gles*/deqp-gles*")

    tests = []
    for program in programs:
        listing = _command(target, program, "--deqp-runmode=stdout-caselist")
        output = execute(listing, {}, CPU_SECONDS)
        if output.status:
            sys.exit(f"calibrate: {program} does not list its tests:\n{output.text[-1000:]}")
        names = re.findall(r"^TEST: (\S+\.functional\.\S+)", output.text, re.MULTILINE)
        tests += [Test(name, program, (), is_shader_test=True) for name in names]
    return tests


def run_batch(target: Target, tests: Sequence[Test]) -> list[Outcome]:
    """After a stop, it goes on behind the test that was running."""
    left = {test.name: test for test in tests}
    outcomes = []
    while left:
        argv = _command(target, tests[0].program, f"--deqp-case={','.join(left)}")
        output = execute(argv, target.env, CPU_SECONDS + len(left))
        started = re.findall(
            r"^Test case '(\S+)'\.\.\n((?:(?!Test case ).*\n)*)", output.text, re.M
        )

        for name, text in started or [(next(iter(left)), "")]:
            test = left.pop(name)
            if result := re.search(r"^  (\w+) \((.*)", text, re.MULTILINE):
                outcomes.append(Outcome.of(name, VERDICTS.get(result[1], Verdict.WRONG), result[2]))
            else:
                outcomes.append(classify(test, output, frozenset()))
    return outcomes
