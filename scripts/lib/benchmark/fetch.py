# SPDX-License-Identifier: MIT
"""What framebuffer fetch costs: simulated cycles of frames, and CPU time of compiling."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import median

from driver_probe import PLAIN, Probe, shader

from harness import Context, Session
from harness.process import execute

from .corpus import LATENCY
from .measure import TIMEOUT
from .tables import table

# A title, two of the ways of tests/fetch/frame.c, and its scene.
FRAMES = (
    ("Scattered triangles, against barriers", "FETCH", "BARRIER", "small"),
    ("A chain of triangles, against barriers", "FETCH", "BARRIER", "chain"),
    ("Large triangles, against barriers", "FETCH", "BARRIER", "large"),
    ("Large triangles, against fixed function", "FETCH", "FIXED", "large"),
    ("No overlap, against a texture", "FETCH", "BARRIER", "apart"),
    ("`blend_support` with an ordinary equation", "SUPPORTING", "FIXED", "large"),
    ("Advanced and ordinary draws in turn", "ALTERNATING", "FIXED", "widgets"),
    ("Its bound: ordinary draws that wait for each other", "WAITING", "FIXED", "widgets"),
    ("A fetch behind a false uniform", "UBER_FETCH", "UBER", "game"),
    ("The same with 4 samples", "UBER_FETCH", "UBER", "game-4x"),
    ("Its bound: every sample shaded, without fetch", "UBER_SAMPLES", "UBER", "game-4x"),
    ("Four planes by fetch, against interlock", "PLANES_FETCH", "PLANES_INTERLOCK", "game"),
)

ON = {"radeonsi_pops_fbfetch": "true"}
UNCHECKED = {"NIR_DEBUG": "novalidate", "ACO_DEBUG": "novalidate"}
RUNS = 9


class WrongFrame(Exception):
    pass


@cache
def _frame(ctx: Context, gpu: str, backend: str, way: str, scene: str) -> tuple[int, float]:
    """Its time and its picture's mean, with the variants that a program has after a moment."""
    argv = [*ctx.pops_run(gpu, backend), f"--timing={LATENCY}"]
    argv += [str(ctx.build / "tests/fetch/frame"), way, scene]
    output = execute(argv, ON | {"radeonsi_sync_compile": "true"}, TIMEOUT)
    found = re.search(r"time: (\d+) ns, mean ([\d.]+)", output.text)
    if output.status or not found:
        raise WrongFrame(f"{way} {scene} on {gpu}: status {output.status}: {output.text}")
    return int(found[1]), float(found[2])


def _frame_ratio(ctx: Context, gpu: str, backend: str, way: str, peer: str, scene: str) -> float:
    (time, mean), (peer_time, peer_mean) = (
        _frame(ctx, gpu, backend, w, scene) for w in (way, peer)
    )
    if way != "ALTERNATING" and abs(mean - peer_mean) > 0.5:
        raise WrongFrame(f"{way} and {peer} draw {scene} differently on {gpu}")
    return time / peer_time


def _blending(outputs: int, *, fetches: bool) -> str:
    old = "c[i]" if fetches else "varying_value"
    body = "vec4 v = texture(sampler, varying_value.xy);"
    body += f"for (int i = 0; i < {outputs}; i++) c[i] = mix({old}, v * (i + 1), v.a);"
    declaration = f"{'inout' if fetches else 'out'} vec4 c[{outputs}];"
    return shader(body, declaration, "EXT_shader_framebuffer_fetch")


def _cpu_ratio(ctx: Context, gpu: str, backend: str, outputs: int, cache_on: bool) -> float:
    """Of all threads, from the compile to the end of the first draw, on Mesa's no-op shim."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = ON | UNCHECKED | {"AMD_DEBUG": "usellvm" if backend == "llvm" else ""}
        options |= {"MESA_SHADER_CACHE_DISABLE": str(not cache_on).lower()}
        options |= {"MESA_SHADER_CACHE_DIR": os.fspath(folder)}
        probe = Probe(ctx, Session(folder, folder / "log"), gpu, backend, options=options)

        def time(fetches: bool) -> int:
            source = _blending(outputs, fetches=fetches)
            log = probe.run(f"outputs={outputs} target=0", PLAIN, "draw cpu", source, "draw cpu")
            before, after = map(int, re.findall(r"^cpu: (\d+) ns", log, re.MULTILINE))
            return after - before

        return median(time(True) / time(False) for _ in range(RUNS))


def summary(ctx: Context, gpus: Sequence[str], backends: Sequence[str]) -> str:
    def rows() -> Iterator[list[str]]:
        yield ["Fetch, simulated cycles", *gpus]
        for title, *frames in FRAMES:
            ratios = [[_frame_ratio(ctx, gpu, b, *frames) for b in backends] for gpu in gpus]
            yield [title, *(" / ".join(f"{ratio:.2f}" for ratio in cell) for cell in ratios)]

    def cpu_rows() -> Iterator[list[str]]:
        yield ["Fetch, CPU time of link and first draw", *gpus]
        for outputs in (1, 8):
            for warm in (False, True):
                title = f"{outputs} output{'s' * (outputs > 1)}, cache {'warm' if warm else 'cold'}"
                ratios = [
                    [_cpu_ratio(ctx, gpu, b, outputs, warm) for b in backends] for gpu in gpus
                ]
                yield [title, *(" / ".join(f"{ratio:.1f}" for ratio in cell) for cell in ratios)]

    return f"{table(rows())}\n\n{table(cpu_rows())}"
