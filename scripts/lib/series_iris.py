# SPDX-License-Identifier: MIT
"""Compare iris after the last fix and after the last feature, on Intel's no-op shim."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tests"))

from harness import Context
from harness.environment import isolate_environment
from series_check import Source, build, count_waits, list_exported, run_cases

EGL = "src/egl/libEGL_mesa.so.0.0.0"
SHIM = "src/intel/tools/libintel_noop_drm_shim.so"
PLATFORMS = ("skl", "dg2")
# None has an occlusion query, which would never end on the shim.
CASES = ("*", "fetch/basic", "fetch/es", "fetch/non-coherent", "fetch/advanced/*", "fetch/merge/*")


def start_on(work: Path, platform: str) -> list[str]:
    return [
        "env",
        f"__EGL_VENDOR_LIBRARY_FILENAMES={work}/build/src/egl/devenv_glvnd_egl.json",
        f"LD_PRELOAD={work}/build/{SHIM}",
        f"INTEL_STUB_GPU_PLATFORM={platform}",
    ]


def compile_cases(ctx: Context, work: Path, libraries: str) -> set[bytes]:
    """The machine code of the cases' shaders. Nothing is drawn, so their verdicts mean nothing."""
    with tempfile.TemporaryDirectory() as folder:

        def run_on(platform: str) -> str:
            start = [*start_on(work, platform), f"INTEL_SHADER_BIN_DUMP_PATH={folder}"]
            return run_cases(ctx, start, libraries, "--portable", *CASES)

        with ThreadPoolExecutor() as pool:
            list(pool.map(run_on, PLATFORMS))
        shaders = {path.read_bytes() for path in Path(folder).iterdir()}
    return shaders or sys.exit("check-series: iris compiled no shader")


def main(root: Path, series: Path) -> bool:
    isolate_environment()
    ctx, work = Context(root, root / "build", full=False), series / "iris"
    patches = list_exported(root, series)
    last_fix = max(patch for patch, _ in patches if patch.name.startswith("00"))
    source = Source(work / "source")
    measured = []

    for patch, exported in patches:
        source.apply(exported)
        if patch in (last_fix, patches[-1][0]):
            source.write()
            libraries = build(work, patch.stem, EGL, SHIM)
            shaders = compile_cases(ctx, work, libraries)
            waits = count_waits(ctx, work, start_on(work, PLATFORMS[0]), libraries)
            measured.append((shaders, waits))
            print(f"{patch.stem}: iris has {len(shaders)} shaders, and waits {waits} times")

    before, after = measured
    print(f"   iris: {len(after[0] - before[0])} new shaders, {len(before[0] - after[0])} lost")
    return before == after


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2])))
