# SPDX-License-Identifier: MIT
"""Tests of pops-oit, pops-check, scripts/bench and the case runner's own command line."""

import json
import os
import re
import shlex
import socket
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import BACKENDS, Case, Context, Session, check, command


def _draw(session: Session, prefix: list[str], *options: str) -> tuple[bytes, int]:
    """The picture's file, and the number of fragments that went into it."""
    text = session.run([*prefix, *options, "-o", "picture.png"]).text
    count = re.search(r"(\d+) fragments", text)
    check(count, "no fragment count")
    return (session.tmp / "picture.png").read_bytes(), int(count[1] if count else 0)


def _demo_across_seeds(ctx: Context, backend: str, options: list[str], session: Session) -> None:
    def draw(seed: int, *more: str) -> tuple[bytes, int]:
        prefix = [*ctx.pops_run("navi21", backend, seed), str(ctx.build / "pops-oit")]
        return _draw(session, prefix, *options, *more)

    picture, fragments = draw(1)
    check(draw(2) == (picture, fragments), "the picture depends on the seed")
    check(options or fragments >= 1_000_000, f"the default scene has only {fragments} fragments")

    damaged = [draw(seed, "--no-interlock") for seed in (1, 2)]
    check(damaged[0][0] != damaged[1][0], "without interlock the seed does not matter")
    check(all(count < fragments for _, count in damaged), "without interlock nothing is lost")


def _oit_cases(ctx: Context) -> Iterator[Case]:
    oit, on_gpu = str(ctx.build / "pops-oit"), ctx.pops_run("navi21")
    small = ["--size", "64"]

    for backend in BACKENDS:
        yield Case(f"oit/seeds/{backend}", partial(_demo_across_seeds, ctx, backend, small))
        if ctx.full:
            yield Case(f"oit/full/{backend}", partial(_demo_across_seeds, ctx, backend, []), 900)
    multisampled = ["--size", "32", "--samples", "4", "--objects", "12"]
    yield Case("oit/multisampled", partial(_demo_across_seeds, ctx, "aco", multisampled))

    yield command("oit/help", [oit, "--help"], expect="--no-interlock")
    for name, arguments, message in (
        ("samples", ["--samples", "3"], "1, 2, 4 or 8"),
        ("size", ["--size", "-5"], "from 16 to 4096"),
        ("option", ["--fast"], "--help"),
        ("two-files", ["a.png", "b.png"], "two output files"),
    ):
        yield command(f"oit/bad-{name}", [oit, *arguments], status=2, expect=message)

    tiny = [*on_gpu, oit, "--size", "16", "--objects", "1"]
    yield command("oit/no-folder", [*tiny, "no/a.png"], status=1, expect="No such file")
    yield command("oit/full-disk", [*tiny, "/dev/full"], status=1, expect="No space left")
    huge = [*on_gpu, oit, "--size", "4096", "--samples", "8"]
    yield command("oit/too-large", huge, status=1, expect="lower --size")
    old_gpu = ctx.noop_env("polaris10")
    yield command("oit/no-extension", [oit], env=old_gpu, status=1, expect="lacks GL_ARB")


def _check_report(argv: list[str], session: Session) -> None:
    session.run(
        [*argv, "--json", "report.json", "basic/*", "intrawave/basic/*"],
        expect=r"^total +4 +0 +0 +0$",
    )
    text = (session.tmp / "report.json").read_text()
    report = json.loads(text)

    check("navi21" in report["renderer"] and report["simulated"], "the chip is misreported")
    check(report["kernel"] == os.uname().release, "the kernel is misreported")
    check([r["result"] for r in report["results"]] == ["pass"] * 4, "the results are misreported")
    for private in (f'"{socket.gethostname()}"', str(session.tmp)):
        check(private not in text, f"the report holds {private}")


def _check_verdicts(argv: list[str], session: Session) -> None:
    for arguments, status, interlock, fetch in (
        (["basic/*"], 0, "works, in all 2", "not checked"),
        (["basic/ssbo", "fetch/read/both"], 0, "works", "works"),
        (["--no-interlock", "basic/*", "fetch/basic"], 1, "FAILS, in 2", "FAILS, in 1"),
    ):
        ending = rf"Interlock: {interlock}.*\nFramebuffer fetch: {fetch}.*\n.*pops-check.json.*\n\Z"
        session.run([*argv, *arguments], status=status, expect=ending)
        report = json.loads((session.tmp / "pops-check.json").read_text())
        check(len(report["results"]) > 1 and "stopped_during" not in report, "it is not whole")


def _check_log(argv: list[str], session: Session) -> None:
    log = session.tmp / "pops-check.log"
    log.write_text("starting discard/inside-waves\n")
    session.run([*argv, "basic/ssbo"], expect="stopped during discard/inside-waves")
    check(log.read_text().endswith("starting basic/ssbo\n   pass\n"), "the case was not logged")


def _check_order(ctx: Context, session: Session) -> None:
    def listed(*arguments: str) -> list[str]:
        return session.run([ctx.build / "pops-check", "--list", *arguments]).text.split()

    safe, names = listed(), listed("--may-hang")
    check(safe == names[: len(safe)] == listed("*"), "what may hang does not come last")
    check(names[len(safe) :][:2] == ["probe/STATE-11", "probe/WAVE-2"], "a probe may hang unasked")
    check(listed("--bench", "basic/ssbo") == ["basic/ssbo"], "a listed case cannot be timed")
    check(len(listed("--bench", "shape/bare")) == 4, "a shape's name does not pick its timings")
    check("basic/ssbo" not in listed("--bench"), "every case is timed")
    places = [names.index(n) for n in ("shape/a-buffer", "discard/before-lanes")]
    check(names[0] == "basic/ssbo" and places == sorted(places), "a risky case comes too early")
    check(names[-1].startswith("intrawave/"), "intrawave collisions do not come last")


# The chip to ask, and what the probe finds in the usual reading and in the other.
PROBES = {
    "HELP-1": ("navi21", "are not ordered", "came in order"),
    "MEM-8": ("navi31", "kept their order", "do not work"),
    "STATE-9": ("navi21", "need the flush", "without a flush"),
    "STATE-11": ("navi31", "must be in its BLEND mode", "usual OREO mode worked"),
    "OOO-1": ("vega10", "need in-order", "the order held"),
    "OOO-2": ("vega10", "stayed apart", "need in-order"),
    "WAVE-2": ("navi21", "collisions worked", "not as documented"),
}


def _check_probe(ctx: Context, rule: str, session: Session) -> None:
    gpu, *findings = PROBES[rule]
    for options, finding in zip(([], ["--other-reading", rule]), findings, strict=True):
        argv = [*ctx.pops_run(gpu), *options, ctx.build / "pops-check", "--size", "32"]
        status = 70 * ("BLEND" in finding)  # the simulator stops where the hardware might hang
        expect = rf"For a bug report:\n(  .*\n){{3}}  {rule}: .*{finding}"
        session.run([*argv, f"probe/{rule}"], status=status, expect=expect)


def _check_terminated(argv: list[str], session: Session) -> None:
    log = session.tmp / "log.txt"
    slow = [*argv, "--size", "1024", "--log", str(log), "shape/a-buffer"]
    with subprocess.Popen(slow, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:

        def children(pid: int | str) -> list[str]:
            return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()

        def has_a_case() -> bool:
            return bool(children(children(process.pid)[0]))

        while not (log.exists() and "starting" in log.read_text() and has_a_case()):
            time.sleep(0.01)
        process.terminate()
        # The case shares the pipe, which ends only once it is gone too.
        process.communicate(timeout=10)
    report = json.loads((session.tmp / "pops-check.json").read_text())
    check(report["stopped_during"] == "shape/a-buffer", "the report does not name the case")


def _check_cases(ctx: Context) -> Iterator[Case]:
    tool = str(ctx.build / "pops-check")
    argv = [*ctx.pops_run("navi21"), tool, "--size", "16"]

    yield Case("check/report", partial(_check_report, argv))
    yield Case("check/verdicts", partial(_check_verdicts, argv))
    yield Case("check/log", partial(_check_log, argv))
    yield Case("check/order", partial(_check_order, ctx))
    yield Case("check/terminated", partial(_check_terminated, argv))
    for rule in PROBES:
        yield Case(f"check/probe/{rule}", partial(_check_probe, ctx, rule))
    yield command("check/bench-case", [*argv, "--bench", "basic/ssbo"], expect=r"pass +[1-9].* us")
    typo = [*argv, "basic/*", "discrad/*"]
    yield command("check/one-bad-pattern", typo, status=2, expect="no case matches 'discrad")
    yield command("check/bench", [*argv, "--bench", "shape/bare/heavy"], expect=r"pass +[1-9].* us")
    yield command("check/help", [tool, "--help"], expect="--json")
    yield command("check/bad-pattern", [*argv, "nothing"], status=2, expect="no case matches")
    yield command("check/bad-json", [*argv, "--json", "no/a"], status=1, expect="cannot write")

    for name, options, message in (
        ("no-calls", ["--no-interlock", "basic/*"], r"^total +0 +2 "),
        ("timeout", ["--size", "1024", "--timeout", "1", "shape/a-*"], r"timeout.*\nStopping"),
    ):
        yield command(f"check/{name}", [*argv, *options], status=1, expect=message)

    # A damaged driver, by the knock-outs' means.
    library = ctx.build / "tests/knockout/libpops_sim_damaged.so"
    damaged = [
        *ctx.pops_run("navi21"),
        *ctx.simulator_variant(library),
        tool,
        "--size=64",
        "basic/ssbo",
    ]
    for name, damage, status, message in (
        ("cached-loads", f"flip\t;buffer_load[^;]*dlc glc[^;]*\t{3 << 14}", 1, r"ssbo +fail: "),
        ("no-release", "drop\t;s_sendmsg 0x7", 70, r"crash: .* status 70"),
    ):
        env = {"POPS_DAMAGE": damage}
        yield command(f"check/{name}", damaged, env=env, status=status, expect=message)

    # The no-op shim is a GPU that does nothing.
    for name, gpu, message in (("idle-gpu", "navi21", "fail: "), ("old-gpu", "polaris10", "lacks")):
        env = ctx.noop_env(gpu)
        yield command(f"check/{name}", [tool, "basic/*"], env=env, status=1, expect=message)

    for gpu in ("vega10", "navi21", "navi31", "gfx1201") if ctx.full else ():
        whole = [*ctx.pops_run(gpu), tool, "--size", "16", "*", "intrawave/*"]
        yield command(f"check/all/{gpu}", whole, expect=r"^total +\d+ +0 +0 +0$", timeout=900)


def _run_bench(ctx: Context, session: Session, build: Path, status: int, expect: str) -> list[dict]:
    argv = [ctx.root / "scripts/bench", "--build", build, "-j1", "--output", "out"]
    argv += ["--gpu", "navi21", "--driver", "aco", "--shape", "bare", "--seeds", "2"]
    session.run(argv, status=status, expect=f"as written against narrowed.*{expect}")
    return json.loads((session.tmp / "out/results.json").read_text())


def _bench_figures(ctx: Context, session: Session) -> None:
    records = _run_bench(ctx, session, ctx.build, 0, r"\| \d\.\d\d")
    unordered = [r for r in records if r["form"] == "buffers-without-interlock"]
    check(unordered and not any(r["ordered_cycles"] for r in unordered), "the calls were left in")
    records = [r for r in records if r not in unordered]
    check(all(r["ordered_cycles"] and r["frame_cycles"] for r in records), "a figure is missing")
    for record in records:
        check(record["wave_cycles"] > 2 * record["latency"], "a section beats its two trips")
    shortest = min(records, key=lambda r: r["wave_cycles"])
    check(shortest["wave_cycles"] < 2 * 320, "the latency has no effect")
    per_wave = {r["overlap"]: r["frame_cycles"] / r["overlapped_waves"] for r in records}
    check(per_wave["heavy"] > per_wave["low"], "overlap costs nothing")


def _bench_wrong_results(ctx: Context, session: Session) -> None:
    build = session.tmp / "build"
    runner = build / "piglit_tests/interlock"
    runner.parent.mkdir(parents=True)
    (build / "pops-run").symlink_to(ctx.build / "pops-run")
    real = shlex.quote(str(ctx.build / "piglit_tests/interlock"))
    runner.write_text(f'#!/bin/sh\nexec {real} --no-interlock "$@"\n')
    runner.chmod(0o755)

    records = _run_bench(ctx, session, build, 1, "wrong")
    ordered = [r for r in records if r["form"] != "buffers-without-interlock"]
    check(all("frame_cycles" not in r for r in ordered), "a wrong result has a time")


def cases(ctx: Context) -> Iterator[Case]:
    yield from _oit_cases(ctx)
    yield from _check_cases(ctx)
    yield Case("bench/figures", partial(_bench_figures, ctx))
    fetch = [
        ctx.root / "scripts/bench",
        "--no-build",
        "--part=fetch",
        "--gpu=navi31",
        "--driver=aco",
    ]
    free = r"ordinary equation +\| 1\.00 (.*\n)+.*8 outputs, cache warm +\| \d"
    yield command("bench/fetch", fetch, expect=free, timeout=300)
    yield Case("bench/wrong-results", partial(_bench_wrong_results, ctx))

    runner = ctx.build / "piglit_tests/interlock"
    timed = [*ctx.pops_run("navi21"), runner, "--time", "--no-interlock", "basic/ssbo"]
    yield command("runner/time-without-calls", timed, status=1, expect=r"time: [1-9]\d* ns")
    for name, arguments in (
        ("name", ["nothing"]),
        ("seed", ["random/9-3"]),
        ("size", ["--size", "24"]),
        ("tag", ["--tag", "fast"]),
    ):
        yield command(f"runner/bad-{name}", [runner, *arguments], status=2, expect="interlock: ")
