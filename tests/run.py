#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Run the tests of every suite.py against an existing build. A skip counts as a failure."""

import argparse
import dataclasses
import fnmatch
import importlib.util
import os
import signal
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from harness import Case, Context, Failure, Session
from harness.environment import isolate_environment
from harness.report import run_and_report

ROOT = Path(__file__).resolve().parent.parent
SUITES = ("glsl_tests/suite.py", "piglit_tests/suite.py", "tests/*/suite.py")


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__)
    add = parser.add_argument
    add("filters", nargs="*", metavar="FILTER", help="run the cases whose names hold one")
    add("-x", "--exclude", action="append", default=[], metavar="FILTER", help="leave these out")
    add("--list", action="store_true", help="print the cases' names and run nothing")
    add("--full", action="store_true", help="add the wide sweeps over GPUs and seeds")
    add("--reference", action="store_true", help="add the cases that run on unpatched Mesa")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="cases at a time")
    add("-v", "--verbose", action="store_true", help="print passes too, and failures uncut")
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--root", type=Path, default=ROOT, help="the tree in which to look for suites")
    args = parser.parse_intermixed_args()
    if args.jobs < 1:
        parser.error("--jobs must be at least 1")
    return args


def load_suite(path: Path, ctx: Context) -> list[Case]:
    """A suite that cannot be loaded becomes one failing case, so the others still run."""
    prefix = path.parent.name
    sys.path.insert(0, str(path.parent))
    try:
        spec = importlib.util.spec_from_file_location(f"{prefix}_suite", path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        cases = [dataclasses.replace(c, name=f"{prefix}/{c.name}") for c in module.cases(ctx)]
        twice = [name for name, count in Counter(c.name for c in cases).items() if count > 1]
        if twice:
            raise ValueError(f"two cases are named {twice[0]}")
        return cases
    except Exception:
        reason = traceback.format_exc()

        def fail(_: Session) -> None:
            raise Failure(reason)

        return [Case(f"{prefix}/suite.py", fail)]


def matches(name: str, filters: list[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, f"*{pattern}*") for pattern in filters)


def main() -> int:
    args = parse_args()
    isolate_environment()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    ctx = Context(args.root.resolve(), args.build.resolve(), args.full, args.reference)
    suites = [path for pattern in SUITES for path in sorted(ctx.root.glob(pattern))]
    cases = [
        case
        for path in suites
        for case in load_suite(path, ctx)
        if matches(case.name, args.filters or [""]) and not matches(case.name, args.exclude)
    ]
    if not cases:
        print("no case matches; --list prints their names", file=sys.stderr)
        return 2
    if args.list:
        print("\n".join(case.name for case in cases))
        return 0

    with tempfile.NamedTemporaryFile(prefix="pops-code-") as log:  # for decoder/compiled
        os.environ["POPS_SIM_CODE_LOG"] = log.name
        return run_and_report(cases, args.jobs, args.verbose)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
