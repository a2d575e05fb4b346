# SPDX-License-Identifier: MIT
"""--report, however many processes a program has and however they end."""

import json

from harness import Case, check


def pixel_waves(report):
    return {s["hash"]: s["waves"] for s in report["shaders"] if s["stage"] == "pixel"}


def cases(ctx):
    gl = ctx.build / "tests/pops_run/gl_process"
    stop = f"{ctx.build}/tests/kernel/kernel-test unknown-ioctl"

    def text_after(session, script, status=0):
        path = session.tmp / "report.json"
        argv = [*ctx.pops_run("navi21", report=path), "sh", "-c", f"{script}; true", gl]
        session.run(argv, status=status)
        return path.read_text()

    def any_end(session):
        whole = json.loads(text_after(session, '"$0" 3'))
        check(len(pixel_waves(whole)) == 3 and whole["processes"] == 1, "not three shaders")
        for end in ("exit", "kill"):
            cut = json.loads(text_after(session, f'"$0" 3 {end}'))
            check(pixel_waves(cut) == pixel_waves(whole), f"{end} loses waves")

    def sums(session):
        one = json.loads(text_after(session, '"$0" 20'))
        four = json.loads(text_after(session, '"$0" 20; "$0" 20 & "$0" 20 & "$0" 20; wait'))
        check(four["processes"] == 4 and four["code_hash"] == one["code_hash"], "other shaders")
        check(pixel_waves(four) == {k: 4 * n for k, n in pixel_waves(one).items()}, "lost waves")
        for key in ("waves", "cycles"):
            check(four[key] == 4 * one[key], f"{key} is {four[key]}, and {one[key]} for one")

    def stop_in_a_child(session):
        report = json.loads(text_after(session, f'"$0" 1; {stop}; "$0" 2', status=71))
        check(report["stopped"] == 71 and len(pixel_waves(report)) == 2, "counts were lost")
        check(not text_after(session, "true"), "a program without OpenGL has a report")
        check("stopped" not in text_after(session, '"$0" 1'), "the next run is stopped too")

    def frames(session):
        path = session.tmp / "report.json"
        argv = [*ctx.pops_run("navi21", report=path), "--desktop", "timeout", "4", "glxgears"]
        for debug, ordered in (("", False), ("forcepops", True)):
            session.run([*argv, "-geometry", "32x32"], status=124, env={"AMD_DEBUG": debug})
            report = json.loads(path.read_text())
            own = [frame for frame in report["frames"] if frame["program"] == "glxgears"]
            check(own and all(0 < f["cycles"] < report["cycles"] for f in own), f"frames: {own}")
            check(any(f["ordered_draws"] for f in own) == ordered, f"frames: {own}")

    def pipe(session):
        argv = [*ctx.pops_run("navi21"), "--report=/dev/stdout", gl, "3"]
        text = session.run(["sh", "-c", '"$@" | tail -n +2', "sh", *argv]).text
        check(len(pixel_waves(json.loads(text))) == 3, "not one report of three shaders")

    for body in (any_end, sums, stop_in_a_child, frames, pipe):
        yield Case(f"report/{body.__name__}", body)
