# SPDX-License-Identifier: MIT
"""Runs piglit tests on a simulated GPU, many to a process, and classes their outcomes."""

import dataclasses
import enum
import itertools
import json
import re
import signal
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Output, Result, piglit_result, piglit_subtests
from harness.process import execute

from .catalog import EXPLAINED, MEMORY_CAPPED, Test

STATUS_UNSUPPORTED = 71
STATUS_NOT_FOUND = 127
CPU_SECONDS = 60
PATIENT_CPU_SECONDS = 240  # where the speed of the machine must not decide a verdict
BATCH_SIZE = 50

# It costs more time than the tests themselves, and is only what the forced ones are run for.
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
class Outcome(Result):
    verdict: Verdict = Verdict.PASS
    ordered_draws: int = 0  # of its process, if it was the first test there

    @staticmethod
    def of(name: str, verdict: Verdict, detail: str = "") -> "Outcome":
        return Outcome(name, verdict == Verdict.PASS, detail, verdict)


@dataclass(frozen=True)
class Target:
    build: Path
    driver: str
    gpu: str
    backend: str
    switch: str = ""  # forcepops, forcefetch, or unforced to compare them with
    known_slow: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return f"{self.driver}-{self.gpu}-{self.backend}"

    @property
    def env(self) -> dict[str, str]:
        if not self.switch:
            return NO_VALIDATION
        return {"radeonsi_pops_fbfetch": "true", "AMD_DEBUG": self.switch.replace("unforced", "")}

    def command(self, tests: Sequence[Test], *options: str) -> list[str]:
        first = tests[0]
        argv = [str(self.build / "pops-run"), "--driver", self.driver, "--gpu", self.gpu]
        argv += ["--backend", self.backend, *options]
        if first.is_deqp:
            names = ",".join(test.name for test in tests)
            return [*argv, first.program, *first.arguments, f"--deqp-case={names}"]

        argv += ["--desktop", "env", f"PIGLIT_PLATFORM={first.platform}"] if first.platform else []
        argv += [first.program, *(argument for test in tests for argument in test.arguments)]
        return [*argv, "-auto", *["-fbo"] * first.on_fbo, *["-report-subtests"] * (len(tests) > 1)]

    def run(self, tests: Sequence[Test], **env: str) -> tuple[Output, dict[str, int]]:
        """Also returns the simulator's report, which is empty if there is none."""
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "report.json")
            report.touch()
            argv = self.command(tests, "--report", str(report))
            patient = self.switch and tests[0].name not in self.known_slow
            output = execute(argv, self.env | env, PATIENT_CPU_SECONDS if patient else CPU_SECONDS)
            return output, json.loads(report.read_text() or "{}")


def batches(tests: Sequence[Test]) -> Iterator[list[Test]]:
    def kind(test: Test) -> tuple[str, bool]:
        return test.program, test.is_shader_test and test.name not in MEMORY_CAPPED

    for (_, shared), members in itertools.groupby(tests, kind):
        group, size = list(members), BATCH_SIZE if shared else 1
        yield from (group[i : i + size] for i in range(0, len(group), size))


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
        return Outcome.of(test.name, Verdict(result))
    if output.status == STATUS_NOT_FOUND and not Path(test.program).exists():
        return Outcome.of(test.name, Verdict.SKIP, "this piglit was built without it")
    if output.status == STATUS_UNSUPPORTED:
        return Outcome.of(test.name, Verdict.UNSUPPORTED, _explanation(output))
    if output.status in (-signal.SIGXCPU, 128 + signal.SIGXCPU):
        return Outcome.of(test.name, Verdict.TOO_SLOW)
    if test.name in MEMORY_CAPPED and output.status < 0:
        return Outcome.of(test.name, Verdict.MEMORY_CAP)

    # Mesa's lists excuse what piglit calls a failure, never a stop or a crash of the simulator.
    subtests = piglit_subtests(output.text)
    failed = {f"{test.name}@{name.lower()}" for name, verdict in subtests if verdict == "fail"}
    if output.status == 1 and result == "fail" and (failed or {test.name}) <= listed:
        return Outcome.of(test.name, Verdict.LISTED)
    known = EXPLAINED.get(test.name)
    if known and output.status in (0, 1) and all(known.sign in s for s in [output.text, *failed]):
        return Outcome.of(test.name, Verdict.EXPLAINED, known.reason)
    return Outcome.of(test.name, Verdict.WRONG, f"status {output.status}: {_explanation(output)}")


def run_batch(target: Target, tests: Sequence[Test], listed: frozenset[str]) -> list[Outcome]:
    """Whatever does not pass in company is run again alone, and judged by that run."""
    outcomes = []
    alone = []
    draws = 0
    while len(tests) > 1:
        output, report = target.run(tests)
        draws += report.get("ordered_draws", 0)
        verdicts = [verdict for _, verdict in piglit_subtests(output.text)]
        if len(verdicts) >= len(tests) and output.status not in (0, 1):
            break  # it stopped on its way out, and any of the tests may be the cause
        for test, verdict in zip(tests, [*verdicts, "stopped"], strict=False):
            if verdict == "pass":
                outcomes.append(Outcome.of(test.name, Verdict.PASS))
            else:
                alone.append(test)
        tests = tests[len(verdicts) + 1 :]

    for test in [*alone, *tests]:
        output, report = target.run([test])
        draws += report.get("ordered_draws", 0)
        outcomes.append(classify(test, output, listed))
    return [dataclasses.replace(outcomes[0], ordered_draws=draws), *outcomes[1:]]
