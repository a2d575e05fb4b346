#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Measure what compiling a shader costs with the ordering calls, beside the same without them.

It counts CPU instructions with callgrind, from glCompileShader to the end of the first draw, on
Mesa's no-op shim with the cache and the compilers' validation off. Memory is the process's growth
in peak size, in a run without callgrind.
"""

import argparse
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from driver_probe import GENERATIONS, PLAIN, Probe, shader  # noqa: E402

from harness import BACKENDS, Context, Session  # noqa: E402

CALLGRIND = ("valgrind", "--tool=callgrind", "--callgrind-out-file=profile")
WARM_UP = ("target=0", PLAIN, "draw flush")
OPTIONS = {
    "MESA_SHADER_CACHE_DISABLE": "true",
    "NIR_DEBUG": "novalidate",
    "ACO_DEBUG": "novalidate",
}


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
    "200-calls": ordering_calls(200),
    "2000-calls": ordering_calls(2000),
    "200-branches": conditional_calls(200),
    "2000-branches": conditional_calls(2000),
}


def count_instructions(probe: Probe, *steps: str) -> tuple[int, int]:
    """In all, and in the passes that deal with the section."""
    replace(probe, wrapper=CALLGRIND).run(*WARM_UP, *steps)
    annotate = ["callgrind_annotate", "--inclusive=yes", "--threshold=100", "profile"]
    table = probe.session.run(annotate).text

    def total(pattern: str) -> int:
        rows = re.findall(rf"^ *([\d,]+) .*{pattern}", table, re.MULTILINE)
        return sum(int(row.replace(",", "")) for row in rows)

    return total("PROGRAM TOTALS"), total(":(?:nir_lower_interlock|si_pops_finalize_nir) ")


def memory_growth(probe: Probe, source: str) -> float:
    log = probe.run(*WARM_UP, "memory", source, "draw memory")
    before, after = re.findall(r"memory: (\d+) KiB", log)
    return (int(after) - int(before)) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", choices=GENERATIONS, default="navi21")
    parser.add_argument("--backend", choices=BACKENDS, default="aco")
    parser.add_argument("--shader", choices=SHADERS, nargs="+", default=[*SHADERS])
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        session = Session(Path(folder), Path(folder) / "log")
        ctx = Context(ROOT, ROOT / "build", full=False)
        probe = Probe(ctx, session, args.gpu, args.backend, options=OPTIONS)
        set_up, _ = count_instructions(probe)

        for name in args.shader:
            source = SHADERS[name]
            without = re.sub(r"\b(BEGIN|END|ORDER);", "", source)
            with_calls, passes = count_instructions(probe, source, "draw")
            without_calls, _ = count_instructions(probe, without, "draw")
            with_calls, without_calls = with_calls - set_up, without_calls - set_up
            print(
                f"{name}: {with_calls / 1e6:.1f} M instructions, {passes / 1e6:.2f} M in our passes"
                f", {with_calls / without_calls:.2f} times those without the calls;"
                f" {memory_growth(probe, source):.0f} MiB",
                flush=True,
            )


if __name__ == "__main__":
    main()
