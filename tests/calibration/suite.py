# SPDX-License-Identifier: MIT
"""A fixed sample of scripts/calibrate's piglit set on our own build, and its bookkeeping."""

import os
import sys
from itertools import product
from pathlib import Path

from harness import BACKENDS, Case, Output, Result, check

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts/lib"))

from calibration import catalog, compare, deqp, execute, expected, journal

# Stands in for pops-run and shader_runner. Each test's file name says what it does.
FAKE_RUNNER = """#!/bin/sh
for word; do [ "$word" = -report-subtests ] && many=1; done
for word; do
   case $word in
   */stop) echo "pops-sim: not simulated: this"; exit 71 ;;
   */rule) echo "pops-sim: RULE-1: broken"; exit 70 ;;
   */slow) kill -XCPU $$ ;;
   */shy) [ "$many" ] && verdict=fail || verdict=pass ;;
   */pass | */fail | */skip) verdict=${word##*/} ;;
   *) continue ;;
   esac
   [ "$many" ] && echo "PIGLIT: {\\"subtest\\": {\\"x\\" : \\"$verdict\\"}}"
done
[ "$many" ] || echo "PIGLIT: {\\"result\\": \\"$verdict\\" }"
[ $verdict != fail ]
"""

# The same for the comparison: $2 is the driver and $8 the report.
FAKE_REPORTER = """#!/bin/sh
stream=0 code=0
case $* in */stream*) stream=$2 ;; esac
case $* in */code*) code=$2 ;; esac
case $* in */varies*) stream=$$ ;; esac
case $* in */clock*) code=$(python3 -c 'import time; print(time.monotonic_ns())') ;; esac
case $* in */mended*) case $2$LD_PRELOAD in pops* | *2-fix*) code=1 ;; esac ;; esac
case $* in */unsure*) case $2$LD_PRELOAD in pops* | *2-fix*) code=1 stream=$$ ;; esac ;; esac
echo "{\\"stream_hash\\": \\"$stream\\", \\"code_hash\\": \\"$code\\"}" > "$8"
"""

# And for dEQP.
FAKE_DEQP = """#!/bin/sh
for word; do last=$word; done
for name in $(echo "${last#*=}" | tr , ' '); do
   printf "Test case '%s'..\\n" "$name"
   case $name in
   *stop) echo "pops-sim: not simulated: this"; exit 71 ;;
   *) echo "  ${name##*.} (why)" ;;
   esac
done
"""


def expect_verdicts(session, script, wanted, run):
    (session.tmp / "pops-run").write_text(script)
    (session.tmp / "pops-run").chmod(0o755)
    target = execute.Target(session.tmp, "pops", "navi21", "aco")
    outcomes = run(target, [catalog.Test(name, "runner", (name,), True) for name in wanted])
    actual = sorted((outcome.name, outcome.verdict.value) for outcome in outcomes)
    check(actual == sorted(wanted.items()), f"the verdicts are {actual}")
    return outcomes


def comparison(ctx, session):
    (session.tmp / "tests").symlink_to(ctx.build / "tests")
    wanted = {"a/same": "pass", "b/stream": "wrong", "c/code": "wrong", "d/varies": "undecided"}
    wanted |= {"e/clock": "pass", "e/unsure": "undecided", "f/mended": "fix of ours"}
    for fix in ("1-fix", "2-fix"):
        (session.tmp / "reference/fixes" / fix).mkdir(parents=True)
        library = session.tmp / "reference/fixes" / fix / "libgallium-0.so"
        library.symlink_to(ctx.build / compare.STILL_CLOCK)
    outcomes = expect_verdicts(session, FAKE_REPORTER, wanted, compare.compare_batch)
    check(outcomes[-1].detail == "2-fix", f"the change is put down to '{outcomes[-1].detail}'")


def verdicts(session):
    wanted = {
        "a/pass": "pass",
        "b/stop": "status 71",
        "c/pass": "pass",
        "d/fail": "wrong",
        "listed/fail": "Mesa lists",
        "listed/rule": "wrong",
        "e/skip": "skip",
        "f/shy": "pass",
        "g/slow": "too slow",
        "h/pass": "pass",
    }
    listed = frozenset(["listed/fail", "listed/rule"])
    expect_verdicts(session, FAKE_RUNNER, wanted, lambda *a: execute.run_batch(*a, listed))


def deqp_verdicts(session):
    wanted = {"dEQP.Pass": "pass", "dEQP.stop": "status 71", "dEQP.Fail": "wrong"}
    wanted |= {"dEQP.NotSupported": "skip", "dEQP.QualityWarning": "pass"}
    expect_verdicts(session, FAKE_DEQP, wanted, deqp.run_batch)


def explanations(_):
    """An explanation covers the fault that it names, and no other fault of the same test."""
    test = catalog.Test("spec@arb_shader_image_load_store@max-size", "runner", (), False)

    def verdict(status, *failed):
        lines = [f'PIGLIT: {{"subtest": {{"{name}" : "fail"}}}}' for name in failed]
        text = "\n".join([*lines, 'PIGLIT: {"result": "fail" }'])
        return execute.classify(test, Output(status, text), frozenset()).verdict

    known = "imageCube max size test/65536x65536x6x1"
    actual = [verdict(1, known), verdict(1, known, "image2D"), verdict(70, known), verdict(1)]
    check(actual == ["explained", "wrong", "wrong", "wrong"], f"the verdicts are {actual}")


def resuming(session):
    path = session.tmp / "journal"
    first, second = (execute.Outcome.of(name, execute.Verdict.PASS) for name in "ab")
    journal.Journal(path, "old").add([first])
    path.write_text(path.read_text() + '\n["old", "cut sh')
    journal.Journal(path, "old").add([second])
    check(journal.Journal(path, "old").current == {"a": first, "b": second}, "outcomes were lost")
    check(not journal.Journal(path, "new").current, "another build's outcomes were trusted")


def piglit_sample(ctx, gpu):
    def body(session):
        tests = catalog.all_tests(ctx.piglit_dir)
        glsl = [test for test in tests if test.name.startswith(catalog.SHADER_TEST_GROUPS)]
        glsl = [test for test in glsl if test.name not in catalog.MEMORY_CAPPED]
        memory = [t for t in tests if t.is_shader_test and t.name.startswith(catalog.WHOLE_GROUPS)]
        chosen = catalog.sample(glsl, 50) + catalog.sample(memory, 4)
        for backend in BACKENDS:
            target = execute.Target(ctx.build, "pops", gpu, backend)
            for batch in execute.batches(chosen):
                for outcome in execute.run_batch(target, batch, frozenset()):
                    passed = outcome.verdict == execute.Verdict.PASS
                    detail = f"{outcome.verdict} {outcome.detail}"
                    yield Result(f"{backend}/{outcome.name}", passed, detail)

    return Case(f"piglit/{gpu}", body, timeout=300)


def lists(session):
    """Any change from the lists is a failure, a new skip and an unexpected pass too."""
    (session.tmp / "skips.txt").write_text("# why\nskips,skip\nran,skip\n")
    (session.tmp / "fails.txt").write_text("a,b,wrong\nslow,too slow\n")
    (session.tmp / "forcefetch-fails.txt").write_text("samples,wrong\n")
    got = {"skips": "skip", "ran": "pass", "new": "skip", "a,b": "wrong", "slow": "pass"}
    got |= {"samples": "wrong", "other": "pass"}
    outcomes = [execute.Outcome.of(name, execute.Verdict(v)) for name, v in got.items()]

    for switch, failures in (("forcefetch", "ran new"), ("forcepops", "ran new samples")):
        results = expected.judge(outcomes, expected.expected_verdicts(switch, session.tmp))
        failed = [result.name for result in results if not result.passed]
        check(failed == failures.split(), f"{switch}: {failed} failed")


def forced_sample(ctx, switch, index, gpu, backend):
    def body(_):
        os.environ["PIGLIT_SOURCE_DIR"] = str(ctx.piglit_dir)
        wanted = expected.expected_verdicts(switch)
        tests = catalog.sample(catalog.forced_tests(ctx.piglit_dir), 20 if ctx.full else 100)
        tests = [t for t in catalog.share(tests, index, 8) if wanted.get(t.name) != "too slow"]
        target = execute.Target(ctx.build, "pops", gpu, backend, switch)
        listed = catalog.listed_failures(ctx.root / "subprojects/mesa", gpu)

        batches = execute.batches(tests)
        outcomes = [o for batch in batches for o in execute.run_batch(target, batch, listed)]
        # A listed skip or failure is no pass.
        results = expected.judge(outcomes, wanted)
        yield from (r for r in results if not r.passed or r.name not in wanted)
        check(sum(outcome.ordered_draws for outcome in outcomes), "no draw was ordered")

    return Case(f"{switch}/{gpu}/{backend}", body, timeout=1800)


def cases(ctx):
    for index, target in enumerate(product(catalog.DEFAULT_GPUS, BACKENDS)):
        for switch in ("forcepops", "forcefetch"):
            yield forced_sample(ctx, switch, index, *target)
    yield Case("deqp", deqp_verdicts)
    yield Case("lists", lists)
    for gpu in ctx.gpus if ctx.full else catalog.DEFAULT_GPUS:
        yield piglit_sample(ctx, gpu)
    yield Case("verdicts", verdicts)
    yield Case("comparison", lambda session: comparison(ctx, session))
    yield Case("explanations", explanations)
    yield Case("resuming", resuming)
