# SPDX-License-Identifier: MIT
"""Runs cases on a simulated GPU, many to a process, and compares them with their references."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.process import execute

from .case_text import expand, fetches

SECONDS_PER_CASE = 60

# The settings of the driver that a batch may run with, and the chips that have them.
POLLING = ("vega10", "raven", "raven2", "renoir", "navi10", "navi21", "vangogh")
INTRAWAVE = {"radeonsi_pops_intrawave": "true"}
SETTINGS: dict[str, dict[str, str]] = {
    "default": {},
    "intrawave": INTRAWAVE,
    "wave32": {"AMD_DEBUG": "w32ps"},
    "wave64": {"AMD_DEBUG": "w64ps"},
    "no-shrink": {"AMD_DEBUG": "nopopsshrink"},
    # The optimised variant is then there for the first draw.
    "monolithic": {"AMD_DEBUG": "mono", "radeonsi_inline_uniforms": "false"},
    "inlined": {"AMD_DEBUG": "mono"},
}


def settings_of(gpu: str) -> list[str]:
    missing = {"wave32", "wave64"} if gpu in POLLING[:4] else set()
    return [
        name for name in SETTINGS if name not in missing and (name != "intrawave" or gpu in POLLING)
    ]


@dataclass(frozen=True)
class Target:
    pops_run: tuple[str, ...]  # and the options that all runs get
    draw_cases: Path
    gpu: str
    setting: str = "default"
    seed: int = 1
    env: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.gpu} {self.setting}, simulator seed {self.seed}"

    def run(self, backend: str, cases: Sequence[str], *, reference: bool) -> list[str]:
        """For each case, its checksums or else why the process ended."""
        # Only the cases that fetch get the option for it, so that the rest meet the default.
        runs = {
            kind: iter(self._run(backend, [c for c in cases if fetches(c) == kind], reference))
            for kind in set(map(fetches, cases))
        }
        return [next(runs[fetches(case)]) for case in cases]

    def _run(self, backend: str, cases: Sequence[str], reference: bool) -> list[str]:
        argv = [*self.pops_run, "--gpu", self.gpu, "--backend", backend, "--seed", str(self.seed)]

        # A use after free then shows without a sanitizer too.
        env = {"MALLOC_PERTURB_": "165", "ACO_DEBUG": "validateir,validatera"}
        env |= {**self.env, **({} if reference else SETTINGS[self.setting])}
        if not reference and fetches(cases[0]):
            env["radeonsi_pops_fbfetch"] = "true"

        results: list[str] = []
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{index}.frag") for index in range(len(cases))]
            for file, case in zip(files, cases, strict=True):
                file.write_text(expand(case, reference=reference))
            while rest := files[len(results) :]:
                results += _run_until_stop([*argv, self.draw_cases, *rest], env, len(rest))
        return results


def _run_until_stop(argv: Sequence[str | Path], env: Mapping[str, str], count: int) -> list[str]:
    output = execute(argv, env, SECONDS_PER_CASE + 5 * count)
    results = re.findall(r"^result: (.*)$", output.text, re.MULTILINE)
    if output.status:
        lines = output.text.splitlines()
        causes = [line for line in lines if re.search("pops-sim|Assertion|ERROR|error", line)]
        cause = (causes or lines[-1:] or ["no message"])[0]
        return [*results[: count - 1], f"status {output.status}: {cause[-300:]}"]
    return results


def difference(got: str, expected: str) -> str:
    if got.startswith("status"):
        return got
    wrong = set(got.split()) - set(expected.split())
    return "wrong " + " ".join(sorted(word.partition("=")[0] for word in wrong)) if wrong else ""


def compare(target: Target, cases: Sequence[str], backends: Sequence[str]) -> list[dict[str, str]]:
    """For each case and back end, what is wrong, if anything. ACO's reference serves both, so
    that a fault of the simulator that only one's code meets shows too."""
    expected = target.run("aco", cases, reference=True)
    faults: list[dict[str, str]] = [{} for _ in cases]
    for backend in backends:
        results = target.run(backend, cases, reference=False)
        for fault, got, wanted in zip(faults, results, expected, strict=True):
            broken = wanted.startswith("status")
            fault[backend] = f"the reference has {wanted}" if broken else difference(got, wanted)
    return faults
