# SPDX-License-Identifier: MIT
"""pops-run --races: what it reports, and what it does not."""

import json
import re
import subprocess

from harness import Case, Result, check, command
from races.examples import EXAMPLES

GENERATIONS = ("vega10", "navi21", "navi31", "gfx1201")
FOUND = 72
TIMEOUT = 600.0
RACES_ON_PURPOSE = "compiler/early-load"
ONLY_ATOMICS = "memory/atomic-counter"  # out of order without the calls, but no race


def races_of(ctx, session, where, argv, **options):
    report = session.tmp / "report.json"
    output = session.run([*ctx.pops_run(*where, report=report), "--races", *argv], **options)
    return output, json.loads(report.read_text())["races"]


def examples(ctx, *where):
    def body(session):
        for name, example in EXAMPLES.items():
            path = session.tmp / f"{name}.shader_test"
            path.write_text(example.text())
            output, races = races_of(ctx, session, where, ctx.shader_runner(path), status=None)
            # From GFX11 on, the hardware's section lasts until the shader ends.
            racy = example.kind and (name != "store-after" or where[0] in GENERATIONS[:2])
            right = output.status == (FOUND if racy else 0) and all(
                race["kind"] == example.kind
                and re.search(example.remedy, race["remedy"])
                and example.resource in json.dumps(race)
                for race in races
            )
            yield Result(name, right, f"status {output.status}: {races}")

    return Case("examples/" + "/".join(map(str, where)), body, TIMEOUT)


def tags_of(ctx):
    argv = [ctx.build / "piglit_tests/interlock", "--list"]
    lines = subprocess.check_output(argv, text=True).splitlines()
    return {name: tags for name, *tags in map(str.split, lines)}


def our_cases(ctx, *where):
    def body(session):
        names = [name for name in tags_of(ctx) if name != RACES_ON_PURPOSE]
        _, races = races_of(ctx, session, where, [ctx.build / "piglit_tests/interlock", *names])
        check(not races, "a correct case has a race")

    return Case("cases/" + "/".join(map(str, where)), body, TIMEOUT)


def our_cases_without_calls(ctx, *where):
    def body(session):
        for name, tags in tags_of(ctx).items():
            argv = [ctx.build / "piglit_tests/interlock", "--no-interlock", name]
            _, races = races_of(ctx, session, where, argv, status=None)
            yield Result(
                name,
                bool(races) != ("no-order" in tags or name == ONLY_ATOMICS),
                f"{len(races)} races",
            )

    return Case("no-calls/" + "/".join(map(str, where)), body, TIMEOUT)


def demo(ctx):
    def body(session):
        argv = [ctx.build / "pops-oit", "--size=64"]
        races_of(ctx, session, ("navi21",), argv)
        races_of(ctx, session, ("navi21",), [*argv, "--no-interlock"], status=FOUND)

    return Case("demo", body)


def label(ctx):
    def body(session):
        text = 'a "label" \\ %s\nüber'
        source = session.tmp / "racy.frag"
        source.write_text("buffer Data { uint word; }; void main() { word += 1u; }")
        steps = ["target=0", f"program={source}", f"label={text}", "draw"]
        argv = [ctx.build / "tests/driver/probe", *steps]
        _, races = races_of(ctx, session, ("navi21",), argv, status=FOUND)
        check(json.dumps(text)[1:-1] in json.dumps(races), "the label changed on its way")

    return Case("label", body)


def cases(ctx):
    for i, gpu in enumerate(GENERATIONS):
        for seed in range(1, 11) if ctx.full else [i + 1]:
            yield examples(ctx, gpu, ("aco", "llvm")[(i + seed * ctx.full) % 2], seed)
        yield our_cases(ctx, gpu, ("llvm", "aco")[i % 2])
        if ctx.full or gpu == "navi21":
            yield our_cases_without_calls(ctx, gpu)

    yield demo(ctx)
    yield label(ctx)
    pops_run = [ctx.build / "pops-run", "--races"]
    yield command("needs-a-gpu", [*pops_run, "true"], status=125, expect="--races.*--gpu")
    yield command("keeps-a-status", [*pops_run, "--gpu=navi21", "sh", "-c", "exit 3"], status=3)
