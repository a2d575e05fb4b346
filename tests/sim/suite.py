# SPDX-License-Identifier: MIT
"""The simulator's own tests: units, features, fuzzing, and seeds and reports."""

import json
import re
import subprocess

from harness import BACKENDS, Case, Result, check, piglit
from harness.context import TEST_LLVM

# Between them: images, buffers, textures, blending, depth, scratch and multisampling.
FUZZ_CASES = ("basic/image", "shape/whole-shader", "storage/scratch", "shape/a-buffer")
GPUS = ("vega10", "navi21", "navi31", "gfx1201")

# piglit programs for the fixed-function parts that the calibration set hardly uses.
FEATURES = (
    "arb_draw_indirect-draw-elements-prim-restart",
    "gl-3.0-multidrawarrays-vertexid -indirect",
    "arb_draw_elements_base_vertex-drawelements-instanced",
    "draw-vertices-2101010",
    "user-clip",
    "arb_clip_control-clip-control",
    "depth_clamp",
    "arb_point_sprite-checkerboard",
    "line-flat-clip-color",
    "provoking-vertex",
    "gl-1.0-logicop",
    "blendminmax",
    "fbo-drawbuffers2-blend",
    "stencil-twoside",
    "fbo-depthstencil blit GL_DEPTH32F_STENCIL8",
    "fbo-depth-array stencil-draw 1x4x2",
    "depth_bounds",
    "nv_conditional_render-clear",
    "fbo-blit",
    "fbo-generatemipmap-array",
    "fbo-3d",
    "arb_clear_texture-simple",
    "texwrap 3D GL_RGBA8 bordercolor",
    "cubemap",
    "fbo-cubemap",
    "arb_seamless_cubemap",
    "textureGather fs offset rgba 1 float 2DArray repeat",
    "texelFetch fs sampler2DMS 4",
    "ext_framebuffer_multisample-interpolation 4 centroid-edges",
    "arb_compute_shader-indirect-compute",
    "amd_vertex_shader_layer-layered-2d-texture-render",
    "linestipple",
    "polygon-mode",
    "s3tc-teximage",
    "bptc-modes",
    "ext_transform_feedback-order elements triangles",
    "ext_transform_feedback-tessellation triangle_fan flat_last",
    "arb_transform_feedback2-draw-auto",
    "arb_pipeline_statistics_query-geom",
    "glsl-1.50-geometry-primitive-types GL_TRIANGLES_ADJACENCY",
    "ext_framebuffer_multisample-fast-clear GL_ARB_texture_rg single-sample",
)
SHADER_FEATURES = {
    # GFX12 keeps 24-bit depth as floats, in a format that still clamps the reference.
    "depth-reference": "glsl-1.10/execution/samplers/glsl-fs-shadow2D-clamp-z",
    # It counts invocations, so a patch's triangles must share vertices, as on hardware.
    "patch-vertex-reuse": "arb_tessellation_shader/execution/tes-primitiveid",
}


def unit_case(ctx):
    program = ctx.build / "tests/sim/sim-unit"
    assembler = {"UNIT_ASSEMBLER": f"/usr/lib/llvm-{TEST_LLVM}/bin/llvm-mc"}

    def body(session):
        for line in session.run([program]).text.splitlines():
            name, gpu, status = line.split()
            output = session.run([program, name, gpu], status=None, env=assembler)
            explained = status == "0" or "pops-sim: " in output.text
            yield Result(f"{name}/{gpu}", output.status == int(status) and explained, output.text)

    return Case("unit", body)


def fuzz_case(ctx, gpu, name, seed):
    def body(session):
        asan = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
        library = ctx.build / "tests/sim/libpops_sim_fuzz.so"
        env = {
            "POPS_FUZZ_RUNS": "400" if ctx.full else "25",
            "ASAN_OPTIONS": "detect_leaks=0:detect_odr_violation=0:alloc_dealloc_mismatch=0",
        }
        program = [ctx.build / "piglit_tests/interlock", name]
        # Its forks are meant to stop, and pops-run is not to hear of that.
        preload = ["env", "-u", "POPS_SIM_STOPS", *ctx.simulator_variant(asan, library)]
        text = session.run([*ctx.pops_run(gpu, seed=seed), *preload, *program], env=env).text
        stops = len(re.findall(r"^fuzz: status 7[01]$", text, re.MULTILINE))
        check(stops > 0, "no corruption was noticed")
        check(text.count("pops-sim: ") == stops, "a run stopped without a message")

    return Case(f"fuzz/{gpu}/{name}", body, timeout=3600 if ctx.full else 300)


def seed_case(ctx, gpu):
    def report(session, seed):
        path = session.tmp / "report.json"
        program = [ctx.build / "piglit_tests/interlock", "waves/many-draws-ssbo"]
        session.run([*ctx.pops_run(gpu, seed=seed, report=path), *program])
        return json.loads(path.read_text())

    def body(session):
        first, again, other = report(session, 5), report(session, 5), report(session, 6)
        for field in ("cycles", "ordered_cycles", "waves", "overlapped_waves"):
            check(first[field] == again[field] > 0, f"{field} differs for one seed")
        for field in ("ordered_cycles", "waves", "overlapped_waves"):
            check(sum(s[field] for s in first["shaders"]) == first[field], f"{field} is no sum")
        check(first["cycles"] != other["cycles"], "another seed gives the same schedule")
        check(first["overlapped_waves"] == other["overlapped_waves"], "overlap depends on timing")

    return Case(f"seeds/{gpu}", body)


def timing_case(ctx):
    def body(session):
        def cycles(latency):
            path = session.tmp / "report.json"
            argv = [*ctx.pops_run("navi21", report=path), f"--timing={latency}"]
            session.run([*argv, ctx.build / "piglit_tests/interlock", "basic/ssbo"])
            report = json.loads(path.read_text())
            return report["ordered_cycles"] / report["overlapped_waves"]

        # The section is a load and a store.
        growth = cycles(2000) - cycles(1000)
        check(1950 < growth < 2050, f"1000 cycles more for each trip made it {growth} longer")

    return Case("timing", body)


def feature_case(ctx, gpu, backend, line):
    program, *arguments = line.split()
    argv = [*ctx.pops_run(gpu, backend), ctx.piglit_bin(program), *arguments, "-auto", "-fbo"]
    return piglit(f"features/{program}/{gpu}-{backend}", argv)


def shader_feature_cases(ctx, gpu):
    for name, path in SHADER_FEATURES.items():
        test = ctx.piglit_dir / f"tests/spec/{path}.shader_test"
        yield piglit(f"features/{name}/{gpu}", ctx.pops_run(gpu) + ctx.shader_runner(test))


def program_cases(ctx, gpu):
    for path in sorted((ctx.root / "tests/sim/programs").glob("*.shader_test")):
        api = "gles3" if "GL ES" in path.read_text() else ""
        for backend in BACKENDS:
            argv = ctx.pops_run(gpu, backend) + ctx.shader_runner(path, api=api)
            yield piglit(f"programs/{path.stem}/{gpu}-{backend}", argv)


def trace_case(ctx):
    def body(session):
        def run(*options):
            argv = [*ctx.pops_run("navi21", report=session.tmp / "report"), *options]
            text = session.run([*argv, ctx.build / "piglit_tests/interlock", "basic/ssbo"]).text
            return text, (session.tmp / "report").read_text()

        (plain, report), (traced, same) = run(), run("--trace=0")
        check("s_endpgm" not in plain and traced.count("s_endpgm") == 1, "not one wave is traced")
        check(report == same, "tracing changes the run")
        moves = re.findall(r"v_mov_b32 (\w+), 1\.0 \| (\w+) = (\w+)", traced)
        right = [written == shown and value == "3f800000" for written, shown, value in moves]
        check(right and all(right), "a move's result is wrong")

    return Case("trace", body)


def unsupported_case(ctx):
    def body(session):
        program = [ctx.piglit_bin("arb_sparse_buffer-basic"), "-auto", "-fbo"]
        session.run(
            [*ctx.pops_run("navi21"), *program], status=71, expect="simulated: sparse resources"
        )

    return Case("unsupported", body)


def cases(ctx):
    yield unit_case(ctx)
    yield unsupported_case(ctx)
    yield timing_case(ctx)
    yield trace_case(ctx)
    for i, gpu in enumerate(GPUS):
        for n, line in enumerate(FEATURES):
            for backend in BACKENDS if ctx.full else (BACKENDS[(i + n) % 2],):
                yield feature_case(ctx, gpu, backend, line)
        yield from shader_feature_cases(ctx, gpu)
        yield seed_case(ctx, gpu)
        yield from program_cases(ctx, gpu)
        for name in FUZZ_CASES if ctx.full else (FUZZ_CASES[i], FUZZ_CASES[i - 1]):
            yield fuzz_case(ctx, gpu, name, seed=i + 1)
