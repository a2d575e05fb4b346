#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Measure what compiling a shader costs with the ordering calls, beside the same without them.

Each figure is the least CPU time, over several runs with the cache off, from glCompileShader to the
end of the first draw, on Mesa's no-op shim. Memory is the process's growth in peak size.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from driver_probe import GENERATIONS, PLAIN, Probe, shader  # noqa: E402

from harness import BACKENDS, Context, Session  # noqa: E402


def ordering_calls(count: int) -> str:
    access = "ORDER; data[base + {}] = data[base + {}] * 3u + 1u;"
    body = "".join(access.format(i % 7, (i + 3) % 7) for i in range(count))
    declaration = "layout(binding = 0) buffer block { uint data[]; };"
    return shader(f"int base = (P.y * 64 + P.x) * 8; {body}", declaration)


def conditional_calls(count: int) -> str:
    access = "if (P.x == {}) {{ ORDER; UPDATE; }}"
    return shader("".join(access.format(i) for i in range(count)))


BLENDING = shader(
    """BEGIN;
    vec4 c = texture(sampler, varying_value.xy);
    for (int i = 0; i < rounds; i++) c += texture(sampler, c.xy) * sin(c);
    if (c.a < 0.1) discard;
    vec4 d = imageLoad(image, P);
    imageStore(image, P, mix(pow(d, vec4(2.2)), c, c.a));
    color = d;
    END;""",
    "uniform int rounds; out vec4 color;",
)

SHADERS = {
    "blending": BLENDING,
    "200 calls": ordering_calls(200),
    "2000 calls": ordering_calls(2000),
    "200 calls in branches": conditional_calls(200),
    "2000 calls in branches": conditional_calls(2000),
}


def measure(probe: Probe, source: str, runs: int) -> tuple[float, float]:
    costs = []
    for _ in range(runs):
        log = probe.run("target=0", PLAIN, "draw cost", source, "draw cost")
        (_, before), (seconds, after) = re.findall(r"cost: (\S+) s, (\d+) KiB", log)
        costs.append((float(seconds), (int(after) - int(before)) / 1024))
    return min(costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", choices=GENERATIONS, default="navi21")
    parser.add_argument("--backend", choices=BACKENDS, default="aco")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    print(f"{'shader':24}{'with calls':>22}{'without':>22}{'time ratio':>12}")
    with tempfile.TemporaryDirectory() as folder:
        session = Session(Path(folder), Path(folder) / "log")
        ctx = Context(ROOT, ROOT / "build", full=False)
        options = {"MESA_SHADER_CACHE_DISABLE": "true"}
        probe = Probe(ctx, session, args.gpu, args.backend, options=options)

        for name, source in SHADERS.items():
            without = re.sub(r"\b(BEGIN|END|ORDER);", "", source)
            costs = [measure(probe, text, args.runs) for text in (source, without)]
            cells = "".join(f"{time * 1000:10.1f} ms{memory:5.0f} MiB" for time, memory in costs)
            print(f"{name:24}{cells}{costs[0][0] / costs[1][0]:12.2f}", flush=True)


if __name__ == "__main__":
    main()
