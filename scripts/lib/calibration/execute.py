# SPDX-License-Identifier: MIT
"""Runs piglit tests on a simulated GPU, many to a process, and classes their outcomes."""

import contextlib
import enum
import itertools
import os
import re
import resource
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Output, piglit_result, piglit_subtests

from .catalog import EXPLAINED, MEMORY_CAPPED, WINDOWED, Test

STATUS_UNSUPPORTED = 71
CPU_SECONDS = 60  # processor time, so that a busy machine changes no outcome
WALL_SECONDS = 10 * CPU_SECONDS  # for a process that sleeps for ever
BATCH_SIZE = 50

# It costs more time than the tests themselves, and is not what they are run for.
NO_VALIDATION = {"NIR_DEBUG": "novalidate", "ACO_DEBUG": "novalidate"}


class Verdict(enum.StrEnum):
    PASS = "pass"
    SKIP = "skip"
    UNDECIDED = "undecided"
    UNSUPPORTED = "status 71"
    LISTED = "Mesa lists"
    TOO_SLOW = "too slow"
    MEMORY_CAP = "memory cap"
    EXPLAINED = "explained"
    FIXED = "fix of ours"
    WRONG = "wrong"


@dataclass(frozen=True)
class Outcome:
    name: str
    verdict: Verdict
    detail: str = ""


@dataclass(frozen=True)
class Target:
    build: Path
    driver: str
    gpu: str
    backend: str

    def __str__(self) -> str:
        return f"{self.driver}-{self.gpu}-{self.backend}"

    def command(self, tests: Sequence[Test], *options: str) -> list[str]:
        argv = [str(self.build / "pops-run"), "--driver", self.driver, "--gpu", self.gpu]
        argv += ["--backend", self.backend, *options]
        test = [tests[0].program, *(argument for test in tests for argument in test.arguments)]
        if tests[0].name in WINDOWED:
            return [*argv, "--desktop", "env", "PIGLIT_PLATFORM=wayland", *test, "-auto"]
        return [*argv, *test, "-auto", "-fbo", *(["-report-subtests"] if len(tests) > 1 else [])]


def batches(tests: Sequence[Test]) -> Iterator[list[Test]]:
    def kind(test: Test) -> tuple[str, bool]:
        return test.program, test.is_shader_test and test.name not in MEMORY_CAPPED

    for (_, shared), members in itertools.groupby(tests, kind):
        group, size = list(members), BATCH_SIZE if shared else 1
        yield from (group[i : i + size] for i in range(0, len(group), size))


def execute(argv: Sequence[str], env: Mapping[str, str] | None = None) -> Output:
    with subprocess.Popen(
        argv,
        env={**os.environ, **NO_VALIDATION, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 5))
            resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
        try:
            text = process.communicate(timeout=WALL_SECONDS)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            text = process.communicate()[0]
    return Output(process.returncode, text.decode(errors="replace"))


def _explanation(output: Output) -> str:
    """The simulator's message if there is one, else the first line that looks like a cause."""
    lines = [line.strip() for line in output.text.splitlines() if line.strip()]
    for pattern in (r"^pops-sim", r"Assertion|Probe|[Ee]rror|[Ff]ail", r"."):
        for line in lines:
            if re.search(pattern, line):
                return line[:200]
    return "no output"


def classify(test: Test, output: Output, listed: frozenset[str]) -> Outcome:
    result = piglit_result(output.text)
    if output.status == 0 and result in ("pass", "skip"):
        return Outcome(test.name, Verdict(result))
    if output.status == STATUS_UNSUPPORTED:
        return Outcome(test.name, Verdict.UNSUPPORTED, _explanation(output))
    if output.status == -signal.SIGXCPU:
        return Outcome(test.name, Verdict.TOO_SLOW)
    if test.name in MEMORY_CAPPED and output.status < 0:
        return Outcome(test.name, Verdict.MEMORY_CAP)

    # Mesa's lists excuse what piglit calls a failure, never a stop or a crash of the simulator.
    subtests = piglit_subtests(output.text)
    failed = {f"{test.name}@{name.lower()}" for name, verdict in subtests if verdict == "fail"}
    if output.status == 1 and result == "fail" and (failed or {test.name}) <= listed:
        return Outcome(test.name, Verdict.LISTED)
    known = EXPLAINED.get(test.name)
    if known and output.status in (0, 1) and all(known.sign in s for s in [output.text, *failed]):
        return Outcome(test.name, Verdict.EXPLAINED, known.reason)
    return Outcome(test.name, Verdict.WRONG, f"status {output.status}: {_explanation(output)}")


def run_batch(target: Target, tests: Sequence[Test], listed: frozenset[str]) -> list[Outcome]:
    """Whatever does not pass in company is run again alone, and judged by that run."""
    outcomes = []
    alone = []
    while len(tests) > 1:
        output = execute(target.command(tests))
        verdicts = [verdict for _, verdict in piglit_subtests(output.text)]
        if len(verdicts) >= len(tests) and output.status not in (0, 1):
            break  # it stopped on its way out, and any of the tests may be the cause
        for test, verdict in zip(tests, [*verdicts, "stopped"], strict=False):
            if verdict == "pass":
                outcomes.append(Outcome(test.name, Verdict.PASS))
            else:
                alone.append(test)
        tests = tests[len(verdicts) + 1 :]
    return outcomes + [classify(t, execute(target.command([t])), listed) for t in [*alone, *tests]]
