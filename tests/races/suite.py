# SPDX-License-Identifier: MIT
"""pops-run --races: what it reports, and what it does not."""

import json
import re
import subprocess

from harness import Case, Result, check, command
from races import lines
from races.examples import EXAMPLES, Example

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
            # From GFX11 on the section lasts until the shader ends, and only lines tell otherwise.
            hidden = where[0] not in GENERATIONS[:2] and where[1] == "llvm"
            racy = example.kind and not (name == "store-after" and hidden)
            right = output.status == (FOUND if racy else 0) and all(
                race["kind"] == example.kind
                and re.search(example.remedy, race["remedy"])
                and example.resource in json.dumps(race)
                for race in races
            )
            yield Result(name, right, f"status {output.status}: {races}")

    return Case("examples/" + "/".join(map(str, where)), body, TIMEOUT)


def planted_bugs(ctx, gpu):
    def body(session):
        path = session.tmp / "bug.shader_test"
        for bug, (_, kind, pairs) in lines.BUGS.items():
            path.write_text(lines.shader_test(bug))
            output, races = races_of(ctx, session, (gpu,), ctx.shader_runner(path), status=None)
            tags = lines.tagged_lines(lines.shader(bug))
            got = [sorted(lines.place_of(a, tags) for a in race["accesses"]) for race in races]
            wanted = [sorted(pair) for pair in pairs]

            # Which of its pairs come about depends on the schedule. With bug 3 the nodes race too.
            named = [p for p in got if bug != 3 or not {*p} <= {"get insert", *lines.PUT}]
            right = all(pair in wanted for pair in named) and bool(named) == bool(wanted)
            right &= len(got) == len({*map(tuple, got)}) and all(r["kind"] == kind for r in races)
            last = f"pops-run: {len(races) or 'no'} race{'s' * (len(races) > 1)} found"
            right &= output.text.splitlines()[-1] == last and output.status == FOUND * bool(bug)
            yield Result(str(bug), right, f"status {output.status}: {got}")

    return Case(f"planted/{gpu}", body)


def missing_coherent(ctx):
    def body(session):
        path, report = session.tmp / "bug.shader_test", session.tmp / "report.json"
        path.write_text(lines.shader_test(0, coherent=""))
        expect = r"warning: missing-coherent(.*\n)+pops-run: no race found, and \d warning"
        races_of(ctx, session, ("navi21",), ctx.shader_runner(path), expect=expect)
        tags = lines.tagged_lines(lines.shader(0))
        accesses = [a for w in json.loads(report.read_text())["warnings"] for a in w["accesses"]]
        places = {lines.place_of(access, tags) for access in accesses}
        check(places == {"load", "store"}, f"the warnings are of {places}")

    return Case("missing-coherent", body)


def elements(ctx):
    block = """struct S { float a; vec2 b[3]; mat2 m; };
        layout(std430) buffer Data { uint head, row[5]; S one; S few[2]; S many[]; } data;"""

    def body(session):
        source = session.tmp / "racy.frag"
        for element, suffix in (
            ("head", ""),
            ("row[3]", ""),
            ("one.b[2]", ".y"),
            ("few[1].a", ""),
            ("many[41].b[1]", ".x"),
            ("many[7].m", "[1].y"),
        ):
            source.write_text(f"{block} void main() {{ data.{element}{suffix} += 1; }}")
            argv = [ctx.build / "tests/driver/probe", "target=0", f"program={source}", "draw"]
            _, races = races_of(ctx, session, ("navi21",), argv, status=FOUND)
            got = {access.get("element") for race in races for access in race["accesses"]}
            yield Result(element, got == {f"Data.{element}"}, str(got))

        path = session.tmp / "image.shader_test"
        update = "imageStore(canvas, ivec2(3, 9), imageLoad(canvas, ivec2(3, 9)) + 0.1);"
        path.write_text(Example(update).text())
        _, races = races_of(ctx, session, ("navi21",), ctx.shader_runner(path), status=FOUND)
        got = races[0]["accesses"][0]["element"]
        yield Result("texel", got == "texel [3,9] of layer 0", got)

    return Case("elements", body)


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


def is_at_its_line(access):
    """By the names that the cases give their accessors."""
    signs = {
        "load": r"_load\(|looked_up\(|texelFetch|= \w+\[",
        "store": r"_store\(|update\(|\] =",
        "atomic": r"_(add|exchange|compare_swap)\(|atomic",
    }
    return re.search(signs[access["operation"]], access.get("line", {}).get("text", ""))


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
            accesses = [a for race in races for a in race["accesses"] if "shader" in a["unit"]]
            wrong = [a for a in accesses if "draw" in a and not is_at_its_line(a)]
            yield Result(f"{name}/lines", not wrong, str(wrong[:1]))

    return Case("no-calls/" + "/".join(map(str, where)), body, TIMEOUT)


def demo(ctx):
    def body(session):
        argv = [ctx.build / "pops-oit", "--size=64"]
        races_of(ctx, session, ("navi21",), argv)
        races_of(ctx, session, ("navi21",), [*argv, "--no-interlock"], status=FOUND)

    return Case("demo", body)


def users_text(ctx):
    def body(session):
        text = 'a "label" \\ %s\nüber\x1b'
        code = 'word += 1u; // "%s" \\t über\t<'
        source = session.tmp / "racy.frag"
        source.write_text(f"buffer Data {{ uint word; }}; void main() {{\n{code}\n}}")
        steps = ["target=0", f"program={source}", f"label={text}", "group=outer", f"group={text}"]
        argv = [ctx.build / "tests/driver/probe", *steps, "draw"]
        output, races = races_of(ctx, session, ("navi21",), argv, status=FOUND)
        access = races[0]["accesses"][0]
        got = [access["label"], access["groups"], access["line"]["text"], access["frame"]]
        check(got == [text, ["outer", text], code, 1], f"the texts became {got}")
        check("\x1b" not in output.text, "a control character reached the terminal")

    return Case("users-text", body)


def cases(ctx):
    for i, gpu in enumerate(GENERATIONS):
        for seed in range(1, 11) if ctx.full else [i + 1]:
            yield examples(ctx, gpu, ("aco", "llvm")[(i + seed * ctx.full) % 2], seed)
        yield planted_bugs(ctx, gpu)
        yield our_cases(ctx, gpu, ("llvm", "aco")[i % 2])
        if ctx.full or gpu == "navi21":
            yield our_cases_without_calls(ctx, gpu)

    yield demo(ctx)
    yield users_text(ctx)
    yield elements(ctx)
    yield missing_coherent(ctx)
    pops_run = [ctx.build / "pops-run", "--races"]
    yield command("needs-a-gpu", [*pops_run, "true"], status=125, expect="--races.*--gpu")
    yield command("keeps-a-status", [*pops_run, "--gpu=navi21", "sh", "-c", "exit 3"], status=3)
