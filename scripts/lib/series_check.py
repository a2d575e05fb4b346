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
from mesa_tree import list_patches

# libEGL reads the driver's structures, which the series changes.
LIBRARIES = ("src/gallium/targets/dri", "src/egl", "src/amd/vulkan")
RADEONSI_TARGETS = (("vega10", "llvm"), ("navi21", "aco"), ("navi31", "llvm"), ("gfx1201", "aco"))
ZINK_GPUS = ("navi21", "navi31", "gfx1201")
NOT_IN_ZINK = ("src/gallium/drivers/radeonsi/", "src/amd/llvm/", "docs/")
THREADING_SHADERS = {
    "ARB_fragment_shader_interlock": "layout(pixel_interlock_ordered) in; out vec4 c; void main() {"
    "beginInvocationInterlockARB(); c = vec4(1); endInvocationInterlockARB(); }",
    "EXT_shader_framebuffer_fetch_non_coherent": "layout(noncoherent) inout vec4 c;"
    "void main() { c += 0.5; }",
}


class Figures(NamedTuple):
    shaders: frozenset[str]
    cycles: int


class Source:
    """Mesa at any point of the series. Only what differs is rewritten, and so rebuilt."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._git("init", "-q")
        if not self._git("tag", "--list", "pristine"):
            self._git("add", "--all", "--force")
            self._git("tag", "--no-sign", "pristine", self._git("write-tree"))
        self._git("read-tree", "pristine", index="series")

    def _git(self, *arguments: str | Path, index: str = "index") -> str:
        command = ["git", "-c", "core.compression=0", "-c", "core.safecrlf=false", *arguments]
        env = os.environ | {"GIT_INDEX_FILE": str(self._folder / ".git" / index)}
        return subprocess.check_output(command, cwd=self._folder, env=env, text=True).strip()

    def apply(self, patch: Path) -> None:
        self._git("apply", "--cached", patch, index="series")

    def write(self) -> None:
        self._git("read-tree", "--reset", "-u", self._git("write-tree", index="series"))


def build(work: Path, name: str, *targets: str) -> str:
    """Returns the search path of the libraries."""
    if subprocess.call(["ninja", "-C", work / "build", *targets], stdout=sys.stderr):
        sys.exit(f"check-series: Mesa does not build after {name}")
    return ":".join(str(work / "build" / folder) for folder in LIBRARIES)


def run(start: list[str], libraries: str, *command: str) -> str:
    script = 'LD_LIBRARY_PATH=${0:+$0:}$LD_LIBRARY_PATH exec "$@"'
    argv = [*start, "sh", "-c", script, libraries, *command]
    env = os.environ | {"NIR_DEBUG": "novalidate", "radeonsi_pops_intrawave": "true"}
    done = subprocess.run(argv, env=env, capture_output=True, text=True, timeout=3600)
    if done.returncode not in (0, 1):
        sys.exit(f"check-series: status {done.returncode}: {done.stderr}")
    return done.stdout


def run_cases(ctx: Context, start: list[str], libraries: str, *options: str) -> str:
    return run(start, libraries, str(ctx.build / "piglit_tests/interlock"), *options)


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


def count_waits(ctx: Context, work: Path, start: list[str], libraries: str) -> int:
    """How often the application waits for the driver's thread, with synchronous debug output."""
    steps = ["debug", "synchronous", "target=1"]
    for extension, code in THREADING_SHADERS.items():
        path = work / f"{extension}.frag"
        path.write_text(f"#extension GL_{extension} : require\n{code}\n")
        steps += [f"program={path}", "draw", "draw"]

    profile = work / "profile"
    callgrind = [
        "valgrind",
        "--tool=callgrind",
        "--compress-strings=no",
        f"--callgrind-out-file={profile}",
    ]
    run(start, libraries, *callgrind, str(ctx.build / "tests/driver/probe"), *steps)
    calls = re.findall(r"^cfn=_tc_sync\ncalls=(\d+)", profile.read_text(), re.MULTILINE)
    return sum(map(int, calls)) or sys.exit("check-series: no thread was ever waited for")


def list_exported(root: Path, work: Path) -> list[tuple[Path, Path]]:
    """Each file of patches/ with its commit."""
    return list(zip(list_patches(root), sorted(work.glob("series/mesa/*")), strict=True))


def reaches_zink(exported: Path) -> bool:
    paths = re.findall(r"^\+\+\+ b/(.*)", exported.read_text(), re.MULTILINE)
    return not all(path.startswith(NOT_IN_ZINK) for path in paths)


def main(root: Path, work: Path, parts_only: bool, first: str) -> bool:
    isolate_environment()
    ctx = Context(root, root / "build", full=False)
    patches = list_exported(root, work)
    part_ends = {patch.name[:2]: patch for patch, _ in patches}
    source = Source(work / "source")
    zink: dict[str, Figures] = {}
    zink_is_current = False
    passed, waits, ok = 0, 0, True

    for patch, exported in patches:
        source.apply(exported)
        zink_is_current &= not reaches_zink(exported)

        # The features are compared with the last fix, so that is never left out.
        is_baseline, is_feature = patch == part_ends["00"], not patch.name.startswith("00")
        if not is_baseline and (
            patch.name < first or (parts_only and patch not in part_ends.values())
        ):
            continue

        source.write()
        libraries = build(work, patch.stem)
        results = test_radeonsi(ctx, libraries)
        ok &= set(results) <= {"pass", "skip"} and results["pass"] >= passed
        passed = results["pass"]
        print(f"{patch.stem}: radeonsi {dict(results)}", flush=True)

        if zink_is_current or not (is_baseline or is_feature):
            continue

        before, zink, zink_is_current = zink, measure_zink(ctx, work, libraries), True
        for name, old in before.items():
            now = zink[name]
            if now != old:
                changed, ratio = len(now.shaders - old.shaders), now.cycles / old.cycles
                print(f"   Zink, {name}: {changed} of {len(now.shaders)} shaders, {ratio:.3f}")
                ok = False

        start = ctx.pops_run("navi21", driver="zink", strict=False)
        waits_now = count_waits(ctx, work, start, libraries)
        waits = waits or waits_now
        print(f"   Zink waits for its thread {waits_now} times", flush=True)
        ok &= waits_now == waits

    return ok and set(results) == {"pass"}


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3] == "parts", sys.argv[4]))
