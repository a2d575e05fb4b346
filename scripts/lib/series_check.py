# SPDX-License-Identifier: MIT
"""Apply the exported series patch by patch, and test what each prefix builds."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests"))

from harness import Context, piglit_subtests
from harness.environment import isolate_environment
from mesa_tree import apply_patch, list_patches

LIBRARIES = ("src/gallium/targets/dri", "src/amd/vulkan")
RADEONSI_TARGETS = (("vega10", "llvm"), ("navi21", "aco"), ("navi31", "llvm"), ("gfx1201", "aco"))
ZINK_GPUS = ("navi21", "navi31", "gfx1201")
NOT_IN_ZINK = ("src/gallium/drivers/radeonsi/", "src/amd/llvm/", "docs/")


class Figures(NamedTuple):
    shaders: frozenset[str]
    cycles: int


def build(work: Path) -> str:
    """Returns the search path of the libraries."""
    version = (work / "source/VERSION").read_text().strip()
    targets = [f"{LIBRARIES[0]}/libgallium-{version}.so", f"{LIBRARIES[1]}/libvulkan_radeon.so"]
    subprocess.run(["ninja", "-C", work / "build", *targets], stdout=sys.stderr, check=True)
    return ":".join(str(work / "build" / folder) for folder in LIBRARIES)


def run_cases(ctx: Context, start: list[str], libraries: str, *options: str) -> str:
    script = 'LD_LIBRARY_PATH=${0:+$0:}$LD_LIBRARY_PATH exec "$@"'
    argv = [*start, "sh", "-c", script, libraries, str(ctx.build / "piglit_tests/interlock")]
    env = os.environ | {"NIR_DEBUG": "novalidate", "radeonsi_pops_intrawave": "true"}
    done = subprocess.run([*argv, *options], env=env, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"check-series: status {done.returncode}: {done.stderr}")
    return done.stdout


def test_radeonsi(ctx: Context, libraries: str) -> Counter[str]:
    def test(target: tuple[str, str]) -> Counter[str]:
        output = run_cases(ctx, ctx.pops_run(*target, driver="stock"), libraries)
        return Counter(result for _, result in piglit_subtests(output))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return sum(pool.map(test, RADEONSI_TARGETS), Counter())


def measure_zink(ctx: Context, work: Path, libraries: str) -> dict[str, Figures]:
    def measure(gpu: str, *options: str) -> Figures:
        path = work / f"report-{gpu}{''.join(options)}.json"
        start = ctx.pops_run(gpu, report=path, driver="zink", strict=False)
        run_cases(ctx, [*start, "--timing=320"], libraries, "--tag", "peer", *options)
        report = json.loads(path.read_text())
        shaders = frozenset(shader["hash"] for shader in report["shaders"])
        return Figures(shaders, report["cycles"])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = {
            f"{gpu} {name} interlock": pool.submit(measure, gpu, *options)
            for gpu in ZINK_GPUS
            for name, *options in (["with"], ["without", "--no-interlock"])
        }
    return {name: run.result() for name, run in runs.items()}


def reaches_zink(exported: Path) -> bool:
    paths = re.findall(r"^\+\+\+ b/(.*)", exported.read_text(), re.MULTILINE)
    return not all(path.startswith(NOT_IN_ZINK) for path in paths)


def main(root: Path, work: Path, parts_only: bool) -> bool:
    isolate_environment()
    ctx = Context(root, root / "build", full=False)
    patches = list(zip(list_patches(root), sorted(work.glob("series/mesa/*")), strict=True))
    part_ends = {patch.name[:2]: patch for patch, _ in patches}.values()
    zink, passed, ok = measure_zink(ctx, work, build(work)), 0, True

    for patch, exported in patches:
        apply_patch(exported, work / "source")
        if parts_only and patch not in part_ends:
            continue

        libraries = build(work)
        results = test_radeonsi(ctx, libraries)
        ok &= set(results) <= {"pass", "skip"} and results["pass"] >= passed
        passed = results["pass"]
        print(f"{patch.stem}: radeonsi {dict(results)}")

        if parts_only or reaches_zink(exported):
            before, zink = zink, measure_zink(ctx, work, libraries)
            for name, now in zink.items():
                changed = len(now.shaders - before[name].shaders)
                ratio = now.cycles / before[name].cycles
                if changed or ratio != 1:
                    print(f"   Zink, {name}: {changed} of {len(now.shaders)} shaders, {ratio:.3f}")
        sys.stdout.flush()

    return ok and set(results) == {"pass"}


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2]), "--parts" in sys.argv[3:]))
