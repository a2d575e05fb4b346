# SPDX-License-Identifier: MIT
"""A test case, and the session through which it runs commands."""

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Argv = Sequence[str | int | Path]
Env = Mapping[str, str | Path | None]

DEFAULT_TIMEOUT = 120.0


class Failure(Exception):
    """Raised by a case that fails."""


def check(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


@dataclass(frozen=True)
class Result:
    """One of the several verdicts that a case may return."""

    name: str
    passed: bool
    detail: str = ""


@dataclass(frozen=True)
class Output:
    status: int  # -N after signal N
    text: str  # standard output and standard error, interleaved


class Session:
    """Runs a case's commands and keeps their transcript, which is shown if the case fails."""

    def __init__(self, tmp: Path, log: Path) -> None:
        self.tmp = tmp
        self._log = log

    def run(
        self,
        argv: Argv,
        *,
        status: int | None = 0,
        expect: str | None = None,
        env: Env | None = None,
        cwd: Path | None = None,
    ) -> Output:
        """Fails unless the exit status is `status` (None: any) and the regular expression
        `expect` is found in the output. A None in `env` unsets that variable."""
        words = [str(word) for word in argv]
        changes = env or {}
        merged = dict(changes) | {k: v for k, v in os.environ.items() if k not in changes}
        shown = [f"{k}={shlex.quote(str(v))}" for k, v in changes.items() if v is not None]

        # Straight into the file, so that a case that is killed still leaves its output.
        with self._log.open("a+b", buffering=0) as log:
            log.write(f"$ {' '.join([*shown, shlex.join(words)])}\n".encode())
            start = log.tell()
            try:
                code = subprocess.call(
                    words,
                    env={k: str(v) for k, v in merged.items() if v is not None},
                    cwd=cwd or self.tmp,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
            except OSError as error:
                raise Failure(f"cannot run {words[0]}: {error.strerror}") from None
            log.seek(start)
            text = log.read().decode(errors="replace")

        check(status is None or code == status, f"exit status {code}, expected {status}")
        if expect is not None:
            check(re.search(expect, text, re.MULTILINE), f"the output lacks /{expect}/")
        return Output(code, text)


@dataclass(frozen=True)
class Case:
    """`body` passes by returning None and fails by raising. If it returns or yields Results
    instead, each counts as a test."""

    name: str
    body: Callable[[Session], Iterable[Result] | None]
    timeout: float = DEFAULT_TIMEOUT
    is_last: bool = False  # it starts when all others have ended


def command(
    name: str,
    argv: Argv,
    *,
    status: int = 0,
    expect: str | None = None,
    env: Env | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Case:
    """A case that is one command; see Session.run."""

    def body(session: Session) -> None:
        session.run(argv, status=status, expect=expect, env=env)

    return Case(name, body, timeout)
