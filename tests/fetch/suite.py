# SPDX-License-Identifier: MIT
"""Coherent framebuffer fetch and advanced blending."""

import re
import subprocess
from itertools import product

from harness import BACKENDS, Case, Result, check, piglit
from harness.piglit_protocol import piglit_subtests

GENERATIONS = ("vega10", "navi21", "navi31", "gfx1201")
TIMEOUT = 600.0
ON = {"radeonsi_pops_fbfetch": "true"}

FORMS = {"parts": {"AMD_DEBUG": "nooptvariant"}, "whole": {"AMD_DEBUG": "mono"}}

EXTENSIONS = {
    "GL_ARM_shader_framebuffer_fetch_depth_stencil",
    "GL_EXT_shader_framebuffer_fetch",
    "GL_EXT_shader_framebuffer_fetch_non_coherent",
    "GL_KHR_blend_equation_advanced_coherent",
}


def runner(ctx):
    return ctx.build / "piglit_tests/interlock"


def names_of(ctx):
    lines = subprocess.check_output([runner(ctx), "--list", "fetch/*"], text=True).splitlines()
    return [line.split()[0] for line in lines]


def run(ctx, name, prefix, cases, env, *options):
    argv = [*prefix, runner(ctx), *options, *cases]
    return piglit(name, argv, subtests=cases, env=ON | env, timeout=TIMEOUT)


def without_the_wait(ctx, gpu, names):
    """The simulator takes the wait for earlier waves out of the driver's code."""

    def body(session):
        library = ctx.build / "tests/knockout/libpops_sim_damaged.so"
        argv = [*ctx.pops_run(gpu, strict=False), *ctx.simulator_variant(library), runner(ctx)]
        env = {**ON, **FORMS["whole"], "POPS_DAMAGE": "flip\t;s_wait_event [^;]*\t1"}
        text = session.run([*argv, "--size=32", *names], status=1, env=env).text
        for name in names:
            yield Result(name, f"{name}: wrong: " in text, "it passes without the ordering")

    return Case(f"knockout/{gpu}", body, TIMEOUT)


def upstream(ctx, gpu, backend):
    """piglit's own tests, but for those with more samples than any Radeon has."""

    def body(session):
        for extension, api in product(("", "_non_coherent"), ("gl", "gles2", "gles3")):
            folder = (
                ctx.piglit_dir / f"generated_tests/spec/EXT_shader_framebuffer_fetch{extension}"
            )
            files = [f for f in sorted(folder.glob(f"execution/{api}/*")) if "ms16" not in f.name]
            check(files, f"piglit has no tests in {folder}")
            argv = ctx.shader_runner(*files, api="" if api == "gl" else api)
            text = session.run([*ctx.pops_run(gpu, backend), *argv], status=None, env=ON).text
            verdicts = dict(piglit_subtests(text))
            for file in files:
                verdict = verdicts.get(file.stem, "not reported")
                yield Result(
                    f"{extension or 'coherent'}/{api}/{file.stem}", verdict == "pass", verdict
                )

    return Case(f"upstream/{gpu}/{backend}", body, TIMEOUT)


def upstream_compiler(ctx):
    def body(session):
        root = ctx.piglit_dir / "generated_tests/spec"
        files = sorted(root.glob("EXT_shader_framebuffer_fetch*/compiler/*/*"))
        check(files, f"piglit has no tests in {root}")
        for file in files:
            version = re.search(r"glsl_version: *(.*)", file.read_text())[1].strip()
            argv = [ctx.piglit_bin("glslparsertest_gles2"), file, "fail", version]
            text = session.run(argv, status=None, env=ctx.noop_env("navi21") | ON).text
            yield Result(str(file.relative_to(root)), '"result": "pass"' in text)

    return Case("upstream/compiler", body)


def advertised(ctx, gpu, env, expected):
    def body(session):
        argv = [ctx.build / "tests/driver/probe", "extensions"]
        found = EXTENSIONS & set(session.run(argv, env=ctx.noop_env(gpu) | env).text.split())
        check(found == expected, f"it has {found}")

    return Case(f"extensions/{gpu}/{'on' if env else 'off'}", body)


def on_llvmpipe(ctx, names):
    """Another implementation must meet the same expectations. It has no interlock and no 8x, and
    its fetching shaders write stencil where alpha to coverage drops the sample. It reads no
    depth while the test is off."""
    unable = "interlock|/[28]x|alpha-to-coverage|untested"
    able = [name for name in names if not re.search(unable, name)]
    env = {"LIBGL_ALWAYS_SOFTWARE": "1"}
    return piglit("llvmpipe", [runner(ctx), *able], subtests=able, env=env, timeout=TIMEOUT)


def cases(ctx):
    names = names_of(ctx)
    gpus = ctx.gpus if ctx.full else GENERATIONS
    count = 100 if ctx.full else 12
    compressed = [
        name for name in names if re.search("between|emulator|/4x|window|read/both", name)
    ]

    for n, ((i, gpu), (j, backend), (k, form)) in enumerate(
        product(enumerate(gpus), enumerate(BACKENDS), enumerate(FORMS))
    ):
        where, prefix = f"{gpu}/{backend}/{form}", ctx.pops_run(gpu, backend, n + 1)
        seeds = [f"fetch/random/{n * count + seed}" for seed in range(count)]
        yield run(ctx, f"random/{where}", prefix, seeds, FORMS[form])
        if ctx.full or (i + j + k) % 2:
            yield run(ctx, f"cases/{where}", prefix, names, FORMS[form])
        if ctx.full or (j, k) == (0, 1):
            yield run(ctx, f"large/{where}", prefix, compressed, FORMS[form], "--size=128")
        if k and (ctx.full or j == i % 2):
            yield upstream(ctx, gpu, backend)

    yield upstream_compiler(ctx)
    yield on_llvmpipe(ctx, names)
    yield without_the_wait(ctx, "navi31", [name for name in names if "non-coherent" not in name])
    yield advertised(ctx, "navi21", {}, set())
    yield advertised(ctx, "polaris10", ON, set())
    for gpu in GENERATIONS:
        yield advertised(ctx, gpu, ON, EXTENSIONS)
