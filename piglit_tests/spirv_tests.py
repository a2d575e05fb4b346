#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: spirv_tests.py FOLDER

Write shader_runner tests for each placement of begin and end in spirv/placements: one that gives
the module to OpenGL, and one with the GLSL that SPIRV-Cross makes of it."""

import re
import subprocess
import sys
from pathlib import Path
from string import Template

SOURCES = Path(__file__).parent / "spirv"
PLACEMENTS = sorted(path.stem for path in SOURCES.glob("placements/*.spvasm"))


def _cross_compile(assembly: str) -> str:
    assemble = ["spirv-as", "--target-env", "opengl4.5", "-o", "-", "-"]
    module = subprocess.check_output(assemble, input=assembly.encode())
    return subprocess.check_output(["spirv-cross", "--version", "450", "-"], input=module).decode()


def _test(require: str, sections: dict[str, str]) -> str:
    shaders = "\n".join(f"[{name}]\n{text}" for name, text in sections.items())
    template = Template((SOURCES / "template.shader_test.in").read_text())
    return template.substitute(require=require, shaders=shaders)


def generate() -> dict[str, str]:
    """The tests by name."""
    vertex = (SOURCES / "vertex.spvasm").read_text()
    vertex_glsl = _cross_compile(vertex)
    tests = {}
    for name in PLACEMENTS:
        fragment = Template((SOURCES / "fragment.spvasm").read_text()).substitute(
            granularity="Sample" if name == "functions" else "Pixel"
        )
        fragment += (SOURCES / f"placements/{name}.spvasm").read_text()
        tests[f"spirv-{name}"] = _test(
            "SPIRV ONLY\nGL_ARB_gl_spirv",
            {"vertex shader spirv": vertex, "fragment shader spirv": fragment},
        )
        tests[f"cross-{name}"] = _test(
            "", {"vertex shader": vertex_glsl, "fragment shader": _cross_compile(fragment)}
        )
    return tests


def without_calls(test: str) -> str:
    """Any shader_runner test, with its begin and end calls taken out."""
    statement = r"\w*(begin|end)(InvocationInterlock|FragmentShaderOrdering)\w*\(\);"
    return re.sub(rf"Op(Begin|End)InvocationInterlockEXT|{statement}", "", test)


def write(folder: Path, tests: dict[str, str]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{name}.shader_test" for name in tests]
    for path, text in zip(paths, tests.values(), strict=True):
        path.write_text(text)
    return paths


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    write(Path(sys.argv[1]), generate())
