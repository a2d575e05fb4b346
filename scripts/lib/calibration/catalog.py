# SPDX-License-Identifier: MIT
"""The piglit tests that calibrate the simulator, and those that Mesa lists as failing."""

import ast
import gzip
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

DEFAULT_GPUS = ("vega10", "navi21", "navi31", "gfx1201")

SHADER_TEST_GROUPS = ("spec@glsl-1.10@execution@", "spec@glsl-1.30@execution@")
WHOLE_GROUPS = (
    "spec@arb_framebuffer_no_attachments@",
    "spec@arb_sample_shading@",
    "spec@arb_shader_atomic_counters@",
    "spec@arb_shader_image_load_store@",
    "spec@arb_shader_storage_buffer_object@",
)

# The wide set has these, and every shader test of desktop OpenGL.
WIDE_GROUPS = (
    "spec@arb_clear_texture@",
    "spec@arb_framebuffer_object@",
    "spec@arb_occlusion_query@",
    "spec@arb_pipeline_statistics_query@",
    "spec@arb_shader_image_load_store@",
    "spec@arb_texture_multisample@",
    "spec@ext_framebuffer_multisample@",
    "spec@ext_framebuffer_object@",
    "spec@ext_texture_compression_s3tc@",
    "spec@ext_transform_feedback@",
)

# They are about the default framebuffer, which a surfaceless context lacks.
WINDOWED = (
    "spec@arb_framebuffer_object@"
    "arb_framebuffer_object-get-attachment-parameter-default-framebuffer",
    "spec@arb_framebuffer_object@fbo-blit-stretch",
    "spec@arb_framebuffer_object@fbo-scissor-blit window",
)

# They cap their address space at 256 MiB. With LLVM loaded, unpatched Mesa runs out of it in the
# GLSL compiler, without the simulator too.
MEMORY_CAPPED = (
    "spec@glsl-1.10@execution@glsl-fs-inline-explosion",
    "spec@glsl-1.10@execution@glsl-vs-inline-explosion",
    "spec@glsl-1.10@execution@loops@glsl-fs-unroll-explosion",
    "spec@glsl-1.10@execution@loops@glsl-vs-unroll-explosion",
)


class Explanation(NamedTuple):
    sign: str  # in the output, and in the name of every failed subtest
    reason: str


_NO_UNIFORM = Explanation("cannot get location of uniform", "Mesa's linker removes the uniform")
_COARSE = Explanation('"result": "warn"', "Mesa ignores the hint that asks for fine derivatives")

# Faults of a test or of Mesa, in which the GPU has no part.
EXPLAINED = {
    "shaders@ssa@fs-if-def-else-break": _NO_UNIFORM,
    "spec@arb_fragment_layer_viewport@layer-gs-writes-out-of-range": Explanation(
        "Observed:  4096", "the shader reads gl_Layer as 13 or 14 bits, which cannot hold -1"
    ),
    "spec@arb_fragment_layer_viewport@layer-vs-write-gs-no-write-simple": _NO_UNIFORM,
    "spec@arb_fragment_layer_viewport@viewport-vs-write-gs-no-write-simple": _NO_UNIFORM,
    "spec@arb_shader_image_load_store@max-size": Explanation(
        "65536x65536", "Mesa refuses a cube map of 65536 x 65536"
    ),
    "spec@glsl-1.10@execution@fs-dfdx-accuracy": _COARSE,
    "spec@glsl-1.10@execution@fs-dfdy-accuracy": _COARSE,
    "spec@glsl-1.30@execution@interpolation@fs-int-interpolation": _NO_UNIFORM,
    "spec@glsl-1.30@execution@interpolation@fs-uint-interpolation": _NO_UNIFORM,
    "spec@glsl-1.30@execution@varying-packing-mixed-types": _NO_UNIFORM,
    "spec@glsl-1.50@execution@compatibility@vs-gs-texcoord-array": _NO_UNIFORM,
    "spec@glsl-1.50@execution@varying-struct-basic-vs-gs": _NO_UNIFORM,
}

# Mesa keeps no list for some chips; they get that of their closest relative.
CI_LISTS = {
    "vega10": "gfx9-vega20",
    "vega20": "gfx9-vega20",
    "raven": "gfx9-raven",
    "raven2": "gfx9-raven",
    "renoir": "gfx9-raven",
    "navi10": "gfx10-navi10",
    "navi14": "gfx10-navi10",
    "navi21": "gfx10_3-navi21",
    "vangogh": "gfx10_3-navi21",
    "rembrandt": "gfx10_3-navi21",
    "raphael_mendocino": "gfx10_3-navi21",
    "navi31": "gfx11-navi31",
    "navi33": "gfx11-navi31",
    "phoenix": "gfx11-navi31",
    "strix1": "gfx11-navi31",
    "gfx1201": "gfx12-gfx1200",
}


@dataclass(frozen=True)
class Test:
    name: str
    program: str
    arguments: tuple[str, ...]
    is_shader_test: bool  # these can share a process
    platform: str = ""  # piglit's, if it runs on the simulated desktop
    on_fbo: bool = True

    @property
    def is_deqp(self) -> bool:
        return self.name.startswith("dEQP")


def _read_profile(
    piglit: Path, profile: str, groups: tuple[str, ...], *, windows: bool = False
) -> list[Test]:
    """With `windows`, a test gets one wherever piglit's runner would give it one."""
    with gzip.open(piglit / f"tests/{profile}.xml.gz") as file:
        elements = ElementTree.parse(file).getroot()
    tests = []
    for element in elements:
        if element.attrib["name"].startswith(groups):
            name = element.attrib["name"]
            options = {option.get("name"): option.get("value", "") for option in element}
            program, *arguments = ast.literal_eval(options["command"])
            is_shader_test = element.get("type") == "shader"
            if is_shader_test:
                arguments = [str(piglit / arguments[0])]
            if element.get("type") == "gl_builtin":
                arguments[0] = str(piglit / "tests" / arguments[0])
            program = str(piglit / "bin" / program)
            on_fbo = name not in WINDOWED and not (windows and options["run_concurrent"] == "False")
            platform = "" if on_fbo else "wayland"
            if windows and "glx" in options.get("require_platforms", ""):
                platform = "glx"
            elif windows and (not on_fbo or "exclude_platforms" in options):
                platform = "x11_egl"
            tests.append(Test(name, program, tuple(arguments), is_shader_test, platform, on_fbo))
    return tests


def all_tests(piglit: Path) -> list[Test]:
    tests = _read_profile(piglit, "shader", SHADER_TEST_GROUPS + WHOLE_GROUPS)
    tests += _read_profile(piglit, "quick_gl", WHOLE_GROUPS)
    return sorted(tests, key=lambda test: test.name)


def wide_tests(piglit: Path) -> list[Test]:
    tests = [t for t in _read_profile(piglit, "shader", ("",)) if "_gles" not in t.program]
    tests += _read_profile(piglit, "quick_gl", WIDE_GROUPS)
    return sorted(tests, key=lambda test: test.name)


def every_test(piglit: Path) -> list[Test]:
    tests = _read_profile(piglit, "shader", ("",))
    return tests + _read_profile(piglit, "quick_gl", ("",), windows=True)


def forced_tests(piglit: Path) -> list[Test]:
    tests = [t for t in _read_profile(piglit, "shader", ("",)) if _number(t, "forced") % 5 == 0]
    tests += _read_profile(piglit, "quick_gl", ("",), windows=True)
    return sorted(tests, key=lambda test: test.name)


def _number(test: Test, salt: str = "") -> int:
    return int(hashlib.sha256((salt + test.name).encode()).hexdigest(), 16)


def share(tests: list[Test], index: int, parts: int) -> list[Test]:
    return [test for test in tests if _number(test, "share") % parts == index]


def sample(tests: list[Test], one_in: int) -> list[Test]:
    """Depends on the names alone, so it is the same sample everywhere."""
    return [t for t in tests if _number(t) % one_in == 0]


def listed_failures(mesa: Path, gpu: str) -> frozenset[str]:
    """Tests and subtests that Mesa lists as failing, or as flaky, on the real chip."""
    folder = mesa / "src/gallium/drivers/radeonsi/ci"
    lists = folder.glob(f"{CI_LISTS[gpu]}-*.csv")
    lines = (line for path in lists for line in path.read_text().splitlines())
    return frozenset(line.rsplit(",", 1)[0] for line in lines if not line.startswith("#"))
