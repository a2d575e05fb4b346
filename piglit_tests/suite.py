# SPDX-License-Identifier: MIT
"""Execution tests of the interlock extensions, on the simulated GPUs."""

import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

import spirv_tests

from harness import BACKENDS, Case, Context, Result, Session, check, command, piglit
from harness.case import Env
from harness.piglit_protocol import piglit_subtests

HERE = Path(__file__).parent
GENERATIONS = ("vega10", "navi21", "navi31", "gfx1201")
GFX9 = ("vega10", "raven", "raven2", "renoir")
GFX10 = ("navi10", "navi21", "vangogh")
RADV_EPILOG = (
    "basic/ssbo",
    "mode/pixel-ordered-8x-ssbo",
    "state/plain-after-interlock",
    "discard/after-end-loaded",
    "shape/sorted-list",
)
TIMEOUT = 600.0

INTRAWAVE: Env = {"radeonsi_pops_intrawave": "true"}

# Each setting's environment, and where it is tried without --full.
SETTINGS: dict[str, tuple[Env, str]] = {
    "wave64": (
        {"AMD_DEBUG": "w64ps"},
        "navi10/aco navi21/llvm navi31/aco strix1/llvm gfx1201/aco gfx1201/llvm",
    ),
    "parts": ({"AMD_DEBUG": "nooptvariant"}, "navi31/aco gfx1201/llvm"),
    "monolithic": ({"AMD_DEBUG": "mono"}, "navi21/llvm gfx1201/aco"),
    "shadowregs": ({"AMD_DEBUG": "shadowregs"}, "vega10/aco navi21/aco"),
    "no-shrink": ({"AMD_DEBUG": "nopopsshrink"}, "navi21/aco navi31/aco"),
    "intrawave": (INTRAWAVE, "vega10/aco navi21/aco navi10/llvm"),
    "intrawave-wave64": ({**INTRAWAVE, "AMD_DEBUG": "w64ps"}, "navi21/aco"),
    "unthreaded": ({"GALLIUM_THREAD": "0"}, "raven/aco"),
}


def _applies(setting: str, gpu: str) -> bool:
    if setting.startswith("intrawave") and gpu not in GFX9 + GFX10:
        return False
    if setting == "shadowregs" and gpu == "gfx1201":
        return False  # Mesa has no list of its registers.
    return not (setting.endswith("wave64") and gpu in GFX9)


def _runner(ctx: Context) -> str:
    return str(ctx.build / "piglit_tests/interlock")


@cache
def _tags(ctx: Context) -> dict[str, list[str]]:
    """The C cases."""
    lines = subprocess.check_output([_runner(ctx), "--list"], text=True).splitlines()
    return {name: tags for name, *tags in map(str.split, lines)}


def _c_cases(ctx: Context, name: str, prefix: list[str], env: Env | None = None) -> Case:
    return piglit(name, [*prefix, _runner(ctx)], subtests=[*_tags(ctx)], env=env, timeout=TIMEOUT)


def _random(ctx: Context, name: str, prefix: list[str], seeds: range, env: Env) -> Case:
    argv = [*prefix, _runner(ctx), f"random/{seeds[0]}-{seeds[-1]}"]
    return piglit(name, argv, subtests=[f"random/{s}" for s in seeds], env=env, timeout=TIMEOUT)


def _wrong_without_calls(
    session: Session, ctx: Context, prefix: list[str], *names: str
) -> set[str]:
    """A case that breaks for another reason than a wrong value proves nothing."""
    text = session.run([*prefix, _runner(ctx), "--no-interlock", *names], status=1).text
    check(not re.search(r"^\S+: (error|skip):", text, re.MULTILINE), "a case did not run")
    return set(re.findall(r"^(\S+): wrong:", text, re.MULTILINE))


def _c_cases_without_calls(ctx: Context, name: str, prefix: list[str]) -> Case:
    def body(session: Session) -> Iterator[Result]:
        wrong = _wrong_without_calls(session, ctx, prefix)
        for case, tags in _tags(ctx).items():
            passed = (case in wrong) != ("no-order" in tags)
            yield Result(case, passed, f"{'fails' if case in wrong else 'passes'} without calls")

    return Case(name, body, TIMEOUT)


def _random_without_calls(ctx: Context) -> Case:
    def body(session: Session) -> None:
        # Not all: a random shader may only read, or discard before it writes.
        wrong = _wrong_without_calls(session, ctx, ctx.pops_run("navi21"), "random/0-39")
        check(len(wrong) >= 30, f"only {len(wrong)} of 40 random cases depend on order")

    return Case("no-calls/random", body, TIMEOUT)


def _warm_cache(ctx: Context, gpu: str, backend: str) -> Case:
    def body(session: Session) -> None:
        cache_dir = session.tmp / "cache"
        env: Env = {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": cache_dir}
        for _ in ("cold", "warm"):
            text = session.run([*ctx.pops_run(gpu, backend), _runner(ctx)], env=env).text
            check(piglit_subtests(text) == [(n, "pass") for n in _tags(ctx)], "a case was skipped")
            check(any(path.is_file() for path in cache_dir.rglob("*")), "nothing was cached")

    return Case(f"warm-cache/{gpu}/{backend}", body, TIMEOUT)


def _shader_test_groups() -> Iterator[tuple[str, dict[str, str], Env]]:
    """Each is one shader_runner process, which cannot mix SPIR-V with GLSL."""
    tests = spirv_tests.generate()
    tests |= {path.stem: path.read_text() for path in sorted(HERE.glob("execution/*.shader_test"))}

    def matching(pattern: str) -> dict[str, str]:
        return {name: text for name, text in tests.items() if re.match(pattern, name)}

    without_arb = "-GL_ARB_fragment_shader_interlock"
    yield "glsl", matching("(?!spirv|relaxed)"), {}
    yield "spirv", matching("spirv"), {}
    yield "intel-fallback", matching("cross"), {"MESA_EXTENSION_OVERRIDE": without_arb}
    yield "relaxed", matching("relaxed|arb"), {"allow_glsl_relaxed_interlock": "true"}


def _shader_tests(ctx: Context, name: str, prefix: list[str], calls: bool = True) -> Case:
    def body(session: Session) -> Iterator[Result]:
        for group, tests, env in _shader_test_groups():
            if not calls:
                stripped = {n: spirv_tests.without_calls(text) for n, text in tests.items()}
                tests = {n: text for n, text in stripped.items() if text != tests[n]}

            files = spirv_tests.write(session.tmp / group, tests)
            text = session.run([*prefix, *ctx.shader_runner(*files)], status=None, env=env).text
            verdicts = dict(piglit_subtests(text))
            for test in tests:
                verdict = verdicts.get(test, "not reported")
                yield Result(f"{group}/{test}", verdict == ("pass" if calls else "fail"), verdict)
            if not calls:
                check(text.count("Reference: 0") == len(tests), "not all failed for their order")

    return Case(name, body, TIMEOUT)


def _no_calls_no_ordering(ctx: Context) -> Case:
    def body(session: Session) -> None:
        report = session.tmp / "report.json"
        files = sorted(HERE.glob("execution/no-calls-*.shader_test"))
        session.run([*ctx.pops_run("navi21", report=report), *ctx.shader_runner(*files)])
        counts = json.loads(report.read_text())
        check(counts["waves"] > 0, "nothing was drawn")
        check(counts["ordered_cycles"] == counts["overlapped_waves"] == 0, "waves were ordered")

    return Case("no-calls/costs-nothing", body)


def _on_every_gpu(ctx: Context) -> Iterator[Case]:
    random_count = 100 if ctx.full else 8
    next_random = 0

    for seed, (gpu, backend) in enumerate(product(ctx.gpus, BACKENDS), 1):
        where, prefix = f"{gpu}/{backend}", ctx.pops_run(gpu, backend, seed)
        environments: dict[str, Env] = {"default": {}}
        for setting, (env, sample) in SETTINGS.items():
            if _applies(setting, gpu) and (ctx.full or where in sample.split()):
                environments[setting] = env

        for setting, env in environments.items():
            count = random_count if setting == "default" else random_count // 3
            seeds = range(next_random, next_random := next_random + count)
            yield _c_cases(ctx, f"cases/{where}/{setting}", prefix, env)
            yield _random(ctx, f"random/{where}/{setting}", prefix, seeds, env)

        thorough = ctx.full or gpu in GENERATIONS
        if thorough or backend == "aco":
            yield _shader_tests(ctx, f"shader-tests/{where}", prefix)
        if thorough:
            program = ctx.piglit_bin("arb_fragment_shader_interlock-image-load-store")
            yield piglit(f"upstream/{where}", [*prefix, program, "-auto", "-fbo"], timeout=TIMEOUT)
        if ctx.full or gpu == "navi21" or (thorough and backend == "aco"):
            yield _c_cases_without_calls(ctx, f"no-calls/cases/{where}", prefix)
            yield _shader_tests(ctx, f"no-calls/shader-tests/{where}", prefix, calls=False)
        if ctx.full or where in ("navi21/aco", "navi31/llvm"):
            yield _warm_cache(ctx, gpu, backend)


def _on_many_seeds(ctx: Context) -> Iterator[Case]:
    for backend, seed in product(BACKENDS, range(101, 121)):
        prefix = ctx.pops_run("navi21", backend, seed)
        yield _c_cases(ctx, f"seeds/{backend}/{seed}", prefix)


def _shape_forms(ctx: Context) -> Iterator[Case]:
    """The other forms in which the benchmark runs the shapes."""
    shapes = [name for name, tags in _tags(ctx).items() if "bench" in tags]
    for form in ("--narrow", "--buffers", "--portable"):
        argv = [*ctx.pops_run("navi21"), _runner(ctx), form, "--tag", "bench"]
        yield piglit(f"forms/{form[2:]}", argv, subtests=shapes)


def _on_zink(ctx: Context) -> Iterator[Case]:
    """From GFX11 on, RADV's separate epilog ends the section of a shader that has a colour output
    with stores in flight. Those cases pass once ACO waits for every access."""
    peer = [name for name, tags in _tags(ctx).items() if "peer" in tags]
    for gpu in GENERATIONS:
        faulty = [] if gpu in GFX9 + GFX10 else [name for name in peer if name in RADV_EPILOG]
        sound = [name for name in peer if name not in faulty]
        prefix = [*ctx.pops_run(gpu, driver="zink"), _runner(ctx)]

        yield piglit(f"zink/{gpu}", [*prefix, *sound], subtests=sound, timeout=TIMEOUT)
        for name in faulty:
            stop = "pops-sim: MEM-2: the wave leaves its section with a store in flight"
            yield command(f"zink/{gpu}/early/{name}", [*prefix, name], status=70, expect=stop)
        if faulty:
            argv, waits = [*prefix, *faulty], {"ACO_DEBUG": "force-waitcnt"}
            yield piglit(f"zink/{gpu}/epilog-with-waits", argv, subtests=faulty, env=waits)

    def seed_repeats(session: Session) -> None:
        report, hashes = session.tmp / "report.json", set()
        start = ctx.pops_run("navi21", report=report, driver="zink")
        for _ in range(8):
            session.run([*start, _runner(ctx), "--tag", "peer", "--no-interlock"], status=1)
            hashes.add(json.loads(report.read_text())["code_hash"])
        check(len(hashes) == 1, "a background compile changes which shaders run")

    yield Case("zink/navi21/seed-repeats", seed_repeats)


def cases(ctx: Context) -> Iterable[Case]:
    yield from _on_every_gpu(ctx)
    yield from _shape_forms(ctx)
    yield _random_without_calls(ctx)
    yield _no_calls_no_ordering(ctx)
    # It adds a value to a buffer image that only late turns out to be 0.
    yield _random(ctx, "random/idle-atomic", ctx.pops_run("navi31", "llvm"), range(254, 255), {})
    for backend in BACKENDS:
        for name in ("intel/200-calls", "intel/2000-calls")[: 1 + ctx.full]:
            argv = [*ctx.pops_run("navi21", backend), _runner(ctx), name]
            yield piglit(f"long/{backend}/{name}", argv, timeout=TIMEOUT)
    if ctx.full:
        yield from _on_many_seeds(ctx)
    if ctx.reference:
        yield from _on_zink(ctx)
