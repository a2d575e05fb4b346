# SPDX-License-Identifier: MIT
"""Runs a program that may crash or never end, for a caller that judges what it printed."""

import os
import subprocess

from .case import Argv, Env, Output


def execute(argv: Argv, env: Env, cpu_seconds: int) -> Output:
    """The limit is on processor time, so that a busy machine changes no outcome. A program that
    sleeps for ever gets ten times as long."""
    limits = ["prlimit", "--core=0", f"--cpu={cpu_seconds}:{cpu_seconds + 5}"]
    done = subprocess.run(
        [
            "timeout",
            "--foreground",
            "--kill-after=5",
            str(10 * cpu_seconds),
            *limits,
            *map(str, argv),
        ],
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    return Output(done.returncode, done.stdout)
