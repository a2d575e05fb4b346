# SPDX-License-Identifier: MIT
"""Tests of what an application sees: extensions, debug messages, and the shader cache."""

import re
from collections.abc import Callable
from dataclasses import replace

from driver_probe import BARE, ORDERING, OUTPUT_STATES, PIXEL, PLAIN, SAMPLE, Probe, shader

from harness import check

EXTENSIONS = {
    "GL_ARB_fragment_shader_interlock",
    "GL_NV_fragment_shader_interlock",
    "GL_INTEL_fragment_shader_ordering",
}


def advertised(probe: Probe) -> set[str]:
    return EXTENSIONS & set(probe.run("extensions").split())


def all_extensions(probe: Probe) -> None:
    check(advertised(probe) == EXTENSIONS, "an extension is missing")


def no_extensions(probe: Probe) -> None:
    check(not advertised(probe), "the chip has no POPS")


def warnings(probe: Probe, *steps: str) -> list[str]:
    return re.findall(r"^performance: (.*)", probe.run("debug", *steps), re.MULTILINE)


def pixel_interlock_warning(probe: Probe) -> None:
    for state, source, advice in (
        ("target=4", PIXEL, "shared edges"),
        ("target=4", ORDERING, "shared edges"),
    ):
        found = warnings(probe, state, source, "draw flush draw")
        check(len(found) == 1 and advice in found[0], f"expected one warning, got {found}")

    for state, source in (
        ("target=0", PIXEL),
        ("target=4", SAMPLE),
        ("target=4", PLAIN),
        ("target=4 off=multisample", PIXEL),
        ("target=4 on=sample-shading", ORDERING),
    ):
        check(not warnings(probe, state, source, "draw"), f"a needless warning with {state}")


def synchronous_messages(probe: Probe) -> None:
    loop = shader("BEGIN; for (int i = 0; i < P.x; i++) UPDATE; END;")
    for state, source in (("target=4", PIXEL), ("target=0", loop)):
        found = warnings(probe, "synchronous", state, source, "draw flush draw")
        check(len(found) == 1, f"expected one warning, got {found}")


def unordered_access_warning(probe: Probe) -> None:
    """It must come from a warm cache too."""
    cache = {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": str(probe.session.tmp)}
    load, store = "vec4 d = imageLoad(image, P);", "imageStore(image, P, d);"
    for name, body in 2 * (
        ("image", f"{load} BEGIN; {store} END;"),
        ("image", f"BEGIN; {load} UPDATE; END; {store}"),
        ("image", f"BEGIN; {load} END; {store}"),
        ("counter", "int n = counter; BEGIN; counter = n + 1; END;"),
        ("", f"int n = counter; BEGIN; {load} {store} END; counter = n + 1;"),
    ):
        source = shader(body, "buffer data { int counter; };")
        log = replace(probe, options=cache).run("debug", source, "log")
        found = re.findall(r"^(log|other): .*`(\w+)' is \w+ inside", log, re.MULTILINE)
        expected = [("other", name), ("log", name)] if name else []
        check(found == expected, f"{body} gives {found}")


def link_warning_has_lines(probe: Probe) -> None:
    def log(condition: str) -> str:
        body = f"const int bug = 1; int late = 2;\n#line 40 3\nif ({condition} && "
        body += "imageLoad(image, P).x > 0) discard;\nBEGIN;\nUPDATE; END;"
        return probe.run(shader(body), "log")

    expected = "written inside the ordered section (3:42) and also accessed outside it (3:40)"
    check(expected in log("bug == 1"), "the warning lacks its lines")
    for dead in ("bug == 0", "late < bug"):
        check("warning" not in log(dead), "dead code is warned of")


FETCH = {"radeonsi_pops_fbfetch": "true"}


def fetching(body: str = "") -> str:
    body += "color = color.yzwx * varying_value;"
    return shader(body, "inout vec4 color;", "EXT_shader_framebuffer_fetch")


def slow_fetch_warning(probe: Probe) -> None:
    probe = replace(probe, options=FETCH)
    for delivery in ("", "synchronous"):
        state = f"{delivery} on=depth-test target=0"
        found = warnings(probe, state, fetching("gl_FragDepth = color.x;"), "draw flush draw")
        check(len(found) == 1 and "writes the depth" in found[0], f"the warnings are {found}")
        check(not warnings(probe, state, fetching(), "draw"), "a needless warning")


def fetch_compiles_once(probe: Probe) -> None:
    """Only the program's own code has a sine."""

    def compiles(source: str, *steps: str) -> int:
        log = replace(probe, options=FETCH).run("compat", source, "wait", *steps, debug="ps,nir")
        return log.count("= fsin")

    states = [f"{state} draw" for state in (*OUTPUT_STATES, "on=blend", "dual-source")]
    smooth = ["target=0 on=line-smooth lines", "format=rgba32f target=0 on=point-smooth points"]
    for body, declarations in (
        ("color += sin(varying_value.x);", ""),
        ("color += sin(gl_SampleMaskIn[0] + varying_value.x);", ""),
        ("color += sin(interpolateAtCentroid(varying_value).x);", ""),
        ("color += sin(varying_value.x);", "layout(location = 1) inout vec4 unchanged;"),
    ):
        declarations += "layout(location = 0) inout vec4 color;"
        source = shader(body, declarations, "EXT_shader_framebuffer_fetch")
        for steps in (states, smooth):
            check(0 < compiles(source) == compiles(source, *steps), f"a draw compiled '{body}'")


def narrowing_warnings(probe: Probe) -> None:
    many = "".join(f"d = sin(d) * exp(varying_value * {i + 1}.0);" for i in range(40))
    for reason, body in (
        ("texture", "imageStore(image, P, texture(sampler, imageLoad(image, P).xy));"),
        ("loop", "for (int i = 0; i < P.x; i++) UPDATE;"),
        ("barrier", "UPDATE; memoryBarrier(); atomicAdd(counter, 1);"),
        ("clock", "UPDATE; counter = int(clock2x32ARB().x);"),
        ("registers", f"vec4 d = imageLoad(image, P); {many} imageStore(image, P, d);"),
    ):
        source = shader(f"BEGIN; {body} END;", "buffer data { int counter; };", "ARB_shader_clock")
        found = warnings(probe, "target=0", source, "draw")
        check(len(found) == 1 and reason in found[0], f"expected '{reason}', got {found}")


def section_size(log: str) -> list[tuple[int, int, int]]:
    pattern = r"Ordered Section Stats: Instructions: (\d+) Accesses: (\d+) Intrawave: (\d)"
    return [(int(a), int(b), int(c)) for a, b, c in re.findall(pattern, log)]


def statistics(probe: Probe) -> None:
    # A load, four multiply-adds, the vector of their results, and a store.
    found = section_size(probe.run("debug target=0", BARE, "draw", PLAIN, "draw"))
    check(found == [(7, 2, 0)], f"the statistics are {found}")


def statistics_at_link(probe: Probe) -> None:
    check(section_size(probe.run("debug", BARE, "wait")) == [(7, 2, 0)], "the link printed none")


def no_compile_at_draw(probe: Probe) -> None:
    """Only the small parts around the shader are made for a draw's state."""
    states = [*OUTPUT_STATES, "on=stipple", "on=blend", "target=4", "empty-target=0 layers=2"]
    barrier = shader("BEGIN; UPDATE; memoryBarrier(); UPDATE; END;")

    def compiles(*steps: str) -> int:
        return probe.run("compat", *steps, debug="ps,nir").count("shader: MESA_SHADER_FRAGMENT")

    for source in (PIXEL, SAMPLE, ORDERING, barrier):
        linked = compiles(source, "wait")
        check(linked > compiles(), "the link compiled nothing")
        drawn = compiles(source, "wait", *(f"{state} draw" for state in states))
        check(drawn == linked, f"the draws compiled the shader {drawn - linked} times")


def warm_cache(probe: Probe) -> None:
    """A second run compiles nothing, and whatever changes the code misses the cache."""
    cache = {
        "MESA_SHADER_CACHE_DISABLE": "false",
        "MESA_SHADER_CACHE_DIR": str(probe.session.tmp / "cache"),
    }

    def run(*state: str, debug: str = "", **options: str) -> tuple[int, list[tuple[int, int, int]]]:
        cached = replace(probe, options={**cache, **options})
        log = cached.run("debug target=0", *state, PIXEL, "draw", debug=f"cache_stats,{debug}")
        misses = re.search(r"disk shader cache: +hits = \d+, misses = (\d+)", log)
        check(misses, "there are no cache statistics")
        return int(misses[1] if misses else 0), section_size(log)

    misses, cold = run()
    check(misses >= 2, "the first run found its shaders in the cache")
    check(run() == (0, cold), "the second run compiled a shader")

    for state in ("empty-target=0", "format=r32f target=0 on=blend"):
        check(run(state) == (0, cold), f"the cache missed after {state}")

    # Sample shading makes other NIR, with or without interlock.
    sample_shading = "target=4 on=sample-shading"
    run(sample_shading)
    check(not run(PIXEL, "draw", sample_shading)[0], "the key depends on an earlier draw")
    check(run(debug="w64ps")[0] + run(debug="w32ps")[0] >= 1, "both wave sizes got one binary")
    misses, unshrunk = run(debug="nopopsshrink")
    check(misses == 1 and unshrunk != cold, "the debug switch got the shrunk binary")
    misses, layered = run(radeonsi_pops_intrawave="true")
    check(misses >= 1 and layered[0][2] == 1, "intrawave got the binary without layers")
    check(run() == (0, cold), "the first binary was replaced")


def cached_compile_under_other_options(probe: Probe) -> None:
    """A shader that only compiles with an option must not be taken from the cache without it."""
    source = probe.session.tmp / "relaxed.frag"
    source.write_text(shader("if (P.x > 0) { BEGIN; UPDATE; END; }"))
    argv = [probe.ctx.build / "tests/driver/probe", f"program={source}"]
    env = probe.environment("") | {
        "MESA_SHADER_CACHE_DISABLE": "false",
        "MESA_SHADER_CACHE_DIR": str(probe.session.tmp / "cache"),
    }
    probe.session.run(argv, env=env | {"allow_glsl_relaxed_interlock": "true"})
    probe.session.run(argv, env=env, status=1, expect=r"\): error: .*control flow")


TESTS: list[Callable[[Probe], None]] = [
    pixel_interlock_warning,
    synchronous_messages,
    unordered_access_warning,
    link_warning_has_lines,
    slow_fetch_warning,
    fetch_compiles_once,
    narrowing_warnings,
    statistics,
    statistics_at_link,
    no_compile_at_draw,
    warm_cache,
    cached_compile_under_other_options,
]
