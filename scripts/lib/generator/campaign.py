# SPDX-License-Identifier: MIT
"""Runs the generator's shaders by number, each always on the same target."""

import random
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import BACKENDS, Case, Context, Result

from .execute import Target, compare, settings_of
from .generate import generate
from .program import Program, to_text
from .reduce import reduce

BATCH = 25  # shaders that share a target, and so a process


def batches(first: int, count: int) -> Iterator[range]:
    for start in range(first - first % BATCH, first + count, BATCH):
        yield range(max(start, first), min(start + BATCH, first + count))


def _sanitizer(build: Path) -> dict[str, str]:
    """A driver that was built with ASan needs its run-time library to be loaded first."""
    if (
        "-fsanitize=address"
        not in (build / "build.ninja").read_text().partition("libaco")[2][:2000]
    ):
        return {}
    library = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    options = "detect_leaks=0:detect_odr_violation=0:alloc_dealloc_mismatch=0"
    return {"LD_PRELOAD": library, "ASAN_OPTIONS": options}


@dataclass(frozen=True)
class Runner:
    gpus: tuple[str, ...]
    pops_run: tuple[str, ...]
    draw_cases: Path
    env: dict[str, str]

    @staticmethod
    def create(ctx: Context, build: Path, *, strict: bool = True) -> "Runner":
        pops_run = (str(build / "pops-run"), *(["--strict"] if strict else []))
        program = ctx.build / "tests/differential/draw-cases"
        return Runner(ctx.gpus, pops_run, program, _sanitizer(build))

    def target(self, gpu: str, setting: str, seed: int) -> Target:
        return Target(self.pops_run, self.draw_cases, gpu, setting, seed, self.env)

    def case(self, numbers: range, output: Path | None = None, *, reduced: bool = False) -> Case:
        """A failing shader is saved in `output`."""
        name = f"generated/{numbers[0]}-{numbers[-1]}"
        return Case(name, lambda _: self._run(numbers, output, reduced), 7200 if reduced else 900)

    def _run(self, numbers: range, output: Path | None, reduced: bool) -> Iterator[Result]:
        batch = numbers[0] // BATCH
        rng = random.Random(batch)
        gpu = rng.choice(self.gpus + self.gpus[-4:] + self.gpus[-1:])  # as many with events
        setting = rng.choice(
            ["default", "monolithic"] * 2 + settings_of(gpu) + settings_of(gpu)[1:2] * 2
        )
        target = self.target(gpu, setting, batch + 1)

        programs = [generate(number) for number in numbers]
        results = compare(target, [to_text(program) for program in programs], BACKENDS)
        for number, program, faults in zip(numbers, programs, results, strict=True):
            for backend, fault in faults.items():
                detail = f"{fault} on {target}"
                if fault and output:
                    shown, note = _explain(target, program, backend, fault, reduced)
                    path = output / f"{number}-{backend}.frag"
                    path.write_text(to_text(shown))
                    detail += f"{note}; saved as {path}"
                yield Result(f"{number}/{backend}", not fault, detail)


def _kind(fault: str) -> str:
    return "wrong" if fault.startswith("wrong") else re.sub(r"0x\w+|\d\d\d+", "", fault)


def _explain(
    target: Target, program: Program, backend: str, fault: str, reduced: bool
) -> tuple[Program, str]:
    def fails(text: str) -> bool:
        # The schedule changes with every edit, so a race gets several chances.
        copies = [text] * (3 if fault.startswith("wrong") else 1)
        found = compare(target, copies, [backend])
        return any(_kind(faults[backend]) == _kind(fault) for faults in found)

    if reduced:
        program = reduce(program, fails)
    plain = [target.run(name, [to_text(program)], reference=True) for name in BACKENDS]
    return program, "" if plain[0] == plain[1] else " (the back ends differ without the calls too)"
