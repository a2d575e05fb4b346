# SPDX-License-Identifier: MIT
"""One run on the simulator, and the check of its result."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import fmean

from harness import Context, piglit_result

from .corpus import DEMO, PEER, UNORDERED, Run

METRICS = ("frame_cycles", "wave_cycles", "section_instructions", "section_memory_waits")
TIMEOUT = 600


@dataclass
class Measurement:
    """Figures, or else the reason why there are none. The section's are per overlapped wave."""

    figures: dict[str, float] = field(default_factory=dict)
    problem: str = ""
    picture: bytes = b""


Results = dict[Run, Measurement]


@cache
def _cycles_per_ns(ctx: Context, gpu: str) -> float:
    """The simulator's timestamps count cycles, which drivers scale by the chip's crystal."""
    argv = [*ctx.pops_run(gpu), str(ctx.build / "piglit_tests/interlock"), "basic/ssbo"]
    env = os.environ | {"AMD_DEBUG": "info"}
    text = subprocess.run(argv, env=env, capture_output=True, text=True).stdout
    return int(re.findall(r"clock_crystal_freq = (\d+) KHz", text)[0]) / 1e6


def _figures(report: Path, frame_cycles: int) -> dict[str, float]:
    counts = json.loads(report.read_text())
    waves = counts["overlapped_waves"] or 1
    figures = {"ordered_cycles": counts["ordered_cycles"], "frame_cycles": frame_cycles}
    figures["overlapped_waves"] = counts["overlapped_waves"]
    figures["wave_cycles"] = counts["ordered_cycles"] / waves
    return figures | {name: counts[name] / waves for name in METRICS[2:]}


def _pixels(picture: Path) -> bytes:
    from PIL import Image  # scripts/bench installs it after this module is loaded

    return bytes(Image.open(picture).tobytes())


def repaired_peer(build: Path) -> Path:
    return build / "reference/peer/peer-repair"


def _measure_seed(ctx: Context, run: Run, seed: int) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        report, picture = Path(folder, "report.json"), Path(folder, "picture.png")
        backend, driver = ("aco", PEER) if run.driver == PEER else (run.driver, "pops")
        # The peer rightly does not wait for the store that follows this shape's end.
        strict = (driver, run.shape) != (PEER, "work-after-end")
        argv = ctx.pops_run(run.gpu, backend, seed, report, driver, strict)
        argv += [f"--timing={run.latency}"]
        if driver == PEER:
            # Ahead of the RADV that pops-run has chosen.
            script = 'LD_LIBRARY_PATH=$0:$LD_LIBRARY_PATH exec "$@"'
            argv += ["sh", "-c", script, str(repaired_peer(ctx.build))]
        argv += run.command(ctx.build, picture)
        env = os.environ | {"radeonsi_pops_intrawave": str(run.form == "intrawave").lower()}
        try:
            done = subprocess.run(argv, env=env, capture_output=True, text=True, timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            return Measurement(problem=f"no result within {TIMEOUT} s")

        time = re.search(r"time: (\d+) ns", done.stdout)
        ordered = run.form != UNORDERED
        passed = not done.returncode and (run.shape == DEMO or piglit_result(done.stdout) == "pass")
        if not time or (ordered and not passed):
            reasons = re.findall(r": ((?:wrong|skip|error): .*)", done.stdout)
            reasons += [line for line in done.stderr.splitlines() if "ATTENTION" not in line]
            return Measurement(problem=f"status {done.returncode}: {''.join(reasons[:1])}")

        pixels = _pixels(picture) if run.shape == DEMO and ordered else b""
        cycles = round(int(time[1]) * _cycles_per_ns(ctx, run.gpu))
        return Measurement(_figures(report, cycles), picture=pixels)


def measure(ctx: Context, run: Run, seeds: Iterable[int]) -> Measurement:
    """The means over the seeds, none of which may be wrong."""
    found = [_measure_seed(ctx, run, seed) for seed in seeds]
    if problem := next((m.problem for m in found if m.problem), ""):
        return Measurement(problem=problem)
    if any(m.picture != found[0].picture for m in found):
        return Measurement(problem="the picture depends on the seed")
    means = {name: fmean(m.figures[name] for m in found) for name in found[0].figures}
    return Measurement(means, picture=found[0].picture)


def _alike(a: bytes, b: bytes) -> bool:
    """Drivers differ in rounding and in ties on edges; a race changes half of the values."""
    return sum(abs(x - y) > 4 for x, y in zip(a, b, strict=True)) <= len(a) // 100


def check_pictures(results: Results) -> None:
    """The demo has no exact expectation, so each picture must agree with most of its kind."""
    drawn = {run: m.picture for run, m in results.items() if m.picture}
    for run, picture in drawn.items():
        others = [p for other, p in drawn.items() if other.overlap == run.overlap]
        if 2 * sum(_alike(picture, other) for other in others) <= len(others):
            results[run] = Measurement(problem="the picture differs from the others")
