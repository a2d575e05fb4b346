# SPDX-License-Identifier: MIT
"""The harness itself: it must count each kind of failure as one."""

import sys
import time
from pathlib import Path

from harness import Case, check

PASS = 'PIGLIT: {"result": "pass" }'
SKIP = 'PIGLIT: {"result": "skip" }'


def subtest(name, verdict):
    return f'PIGLIT: {{"subtest": {{"{name}" : "{verdict}"}}}}'


def echo(*lines, status=0):
    return ["sh", "-c", f'printf "%s\\n" "$@"; exit {status}', "sh", *lines]


# Name: the case's source, how many pass and fail, and a part of the report.
SAMPLES = {
    "pass": ("command('c', ['true'])", 1, 0, ""),
    "status": (f"command('c', {echo('why', status=3)})", 0, 1, r"status 3.*\n +\$ sh .*\n +why"),
    "expected-status": ("command('c', ['false'], status=1)", 1, 0, ""),
    "output": ("command('c', ['echo', 'a'], expect='b')", 0, 1, "lacks /b/"),
    "missing-program": ("command('c', ['no-such'])", 0, 1, "cannot run no-such"),
    "exception": ("Case('c', lambda s: 1 / 0)", 0, 1, "ZeroDivisionError"),
    "death": ("Case('c', lambda s: __import__('os')._exit(0))", 0, 1, "died"),
    "no-results": ("Case('c', lambda s: [])", 0, 1, "no result"),
    "broken-suite": ("no_such_name", 0, 1, "NameError"),
    "piglit-pass": (f"piglit('c', {echo(PASS)})", 1, 0, ""),
    "piglit-skip": (f"piglit('c', {echo(SKIP)})", 0, 1, "result skip"),
    "piglit-silent": ("piglit('c', ['true'])", 0, 1, "result None"),
    "piglit-late-stop": (f"piglit('c', {echo(PASS, status=70)})", 0, 1, "status 70"),
    "subtests": (
        f"piglit('c', {echo(subtest('a', 'pass'), subtest('b', 'skip'))}, subtests='abz')",
        1,
        2,
        "c/b: skip(.|\n)*c/z: not reported",
    ),
    "subtests-late-stop": (f"piglit('c', {echo(subtest('a', 'pass'), status=70)})", 1, 1, "c/exit"),
}


def cases(ctx):
    def run_suite(session, source, *arguments, **expected):
        suite = session.tmp / "tests/sample/suite.py"
        suite.parent.mkdir(parents=True, exist_ok=True)
        suite.write_text(f"from harness import *\ndef cases(ctx):\n    return [{source}]\n")
        runner = [sys.executable, ctx.root / "tests/run.py", "--root", session.tmp]
        return session.run([*runner, *arguments], **expected)

    def sample(source, passed, failed, report):
        def body(session):
            ending = rf"{report}(.|\n)*^{passed} passed, {failed} failed\n\Z"
            run_suite(session, source, status=int(failed > 0), expect=ending)

        return body

    def time_limit(session):
        pid_file = session.tmp / "pid"
        script = f"sleep 100 & echo $! > {pid_file}; echo started; wait"
        source = f"command('c', ['sh', '-c', {script!r}], timeout=2)"
        run_suite(session, source, status=1, expect="killed after 2 s(.|\n)*^ +started")
        stat = Path("/proc", pid_file.read_text().strip(), "stat")
        for _ in range(100):
            if not stat.exists() or " Z " in stat.read_text():
                return
            time.sleep(0.1)
        check(False, "a process that the case started outlived it")

    def filters(session):
        source = "command('one', ['true']), command('two', ['false'])"
        run_suite(session, source, "one", expect="^1 passed, 0 failed")
        run_suite(session, source, "--list", "-x", "one", expect=r"\Asample/two\n\Z")
        run_suite(session, source, "three", status=2, expect="no case matches")

    for name, arguments in SAMPLES.items():
        yield Case(name, sample(*arguments))
    yield Case("time-limit", time_limit)
    yield Case("filters", filters)
