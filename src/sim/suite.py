# SPDX-License-Identifier: MIT
"""The simulator's own tests: units, fuzzing, and what it promises about seeds and reports."""

import json
import re
import subprocess

from harness import Case, Result, check

# Between them: images, buffers, textures, blending, depth, scratch and multisampling.
FUZZ_CASES = ("basic/image", "shape/whole-shader", "storage/scratch", "shape/a-buffer")
FUZZ_GPUS = ("vega10", "navi21", "navi31", "gfx1201")


def unit_case(ctx):
    program = ctx.build / "src/sim/tests/sim-unit"

    def body(session):
        for line in session.run([program]).text.splitlines():
            name, gpu, status = line.split()
            output = session.run([program, name, gpu], status=None)
            explained = status == "0" or "pops-sim: " in output.text
            yield Result(f"{name}/{gpu}", output.status == int(status) and explained, output.text)

    return Case("unit", body)


def fuzz_case(ctx, gpu, name, seed):
    def body(session):
        asan = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
        library = ctx.build / "src/sim/tests/libpops_sim_fuzz.so"
        env = {
            "POPS_FUZZ_RUNS": "400" if ctx.full else "25",
            "ASAN_OPTIONS": "detect_leaks=0:detect_odr_violation=0:alloc_dealloc_mismatch=0",
        }
        program = [ctx.build / "piglit_tests/interlock", name]
        preload = ["env", f"LD_PRELOAD={asan}:{library}"]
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


def cases(ctx):
    yield unit_case(ctx)
    for i, gpu in enumerate(FUZZ_GPUS):
        yield seed_case(ctx, gpu)
        for name in FUZZ_CASES if ctx.full else (FUZZ_CASES[i], FUZZ_CASES[i - 1]):
            yield fuzz_case(ctx, gpu, name, seed=i + 1)
