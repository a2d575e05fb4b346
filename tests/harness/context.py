# SPDX-License-Identifier: MIT
"""Where things are, and the command lines that most suites need."""

import os
import re
import sysconfig
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .case import Env

BACKENDS = ("aco", "llvm")
TEST_LLVM = 22  # the release that assembles and disassembles for the tests


@dataclass(frozen=True)
class Context:
    root: Path  # the checkout
    build: Path  # the build folder
    full: bool  # --full: yield the wide sweeps too
    reference: bool = False  # --reference: yield the cases that need scripts/build-reference too

    @cached_property
    def gpus(self) -> tuple[str, ...]:
        """Every simulated GPU."""
        return tuple(re.findall(r"\bX\((\w+)\)", (self.root / "src/sim/chip/gpus.h").read_text()))

    @property
    def piglit_dir(self) -> Path:
        """Debian's piglit, or $PIGLIT_DIR: it holds bin/, tests/ and generated_tests/."""
        multiarch = sysconfig.get_config_var("MULTIARCH")
        return Path(os.environ.get("PIGLIT_DIR", f"/usr/lib/{multiarch}/piglit"))

    def pops_run(
        self,
        gpu: str,
        backend: str = "aco",
        seed: int = 1,
        report: Path | None = None,
        driver: str = "pops",
        strict: bool = True,
    ) -> list[str]:
        """The start of a command line that runs a program on a simulated GPU."""
        argv = [str(self.build / "pops-run"), "--gpu", gpu, "--backend", backend]
        argv += ["--driver", driver] if driver != "pops" else []
        argv += ["--strict"] if strict else []
        return [*argv, "--seed", str(seed), *(["--report", str(report)] if report else [])]

    def simulator_variant(self, *libraries: Path | str) -> list[str]:
        """What follows pops_run() to use another build of the simulated GPU."""
        preload = [*libraries, self.build / "src/sim/libpops_sim.so"]
        return ["env", f"LD_PRELOAD={':'.join(map(str, preload))}"]

    def noop_env(self, gpu: str, backend: str = "aco", debug: str = "") -> Env:
        """The environment for our driver on Mesa's no-op shim, which knows chips that the
        simulator does not, and executes nothing. `debug` is added to AMD_DEBUG."""
        mesa = self.build / "subprojects/mesa/src"
        flags = ["usellvm" if backend == "llvm" else "", debug]
        return {
            "__EGL_VENDOR_LIBRARY_FILENAMES": mesa / "egl/devenv_glvnd_egl.json",
            "LD_PRELOAD": mesa / "amd/drm-shim/libamdgpu_noop_drm_shim.so",
            "AMDGPU_GPU_ID": gpu,
            "AMD_DEBUG": ",".join(filter(None, flags)),
        }

    def piglit_bin(self, name: str) -> str:
        return str(self.piglit_dir / "bin" / name)

    def shader_runner(self, *files: Path, api: str = "") -> list[str]:
        """With several files, each is a subtest named by its stem. `api` may be "gles3"."""
        runner = self.piglit_bin(f"shader_runner_{api}" if api else "shader_runner")
        subtests = ["-report-subtests"] if len(files) > 1 else []
        return [runner, *map(str, files), "-auto", "-fbo", *subtests]
