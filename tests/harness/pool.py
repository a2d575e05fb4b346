# SPDX-License-Identifier: MIT
"""Runs cases in parallel, each in a process group that can be killed whole."""

import contextlib
import multiprocessing
import os
import signal
import tempfile
import time
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path

from .case import Case, Failure, Result, Session, check


@dataclass(frozen=True)
class Outcome:
    case: Case
    results: list[Result]  # a Result without a name stands for the case itself
    transcript: str
    seconds: float


def _judge(case: Case, session: Session) -> list[Result]:
    results: list[Result] = []
    try:
        returned = case.body(session)
        if returned is None:
            return [Result("", True)]
        for result in returned:
            check(isinstance(result, Result), f"the case returned {result!r}, not a Result")
            results.append(result)
    except Failure as failure:
        results.append(Result("", False, str(failure)))
    except Exception:
        results.append(Result("", False, traceback.format_exc()))
    return results or [Result("", False, "the case returned no result")]


class _Job:
    def __init__(self, case: Case) -> None:
        self.case = case
        self._folder = tempfile.TemporaryDirectory(prefix="pops-test-")
        self._log = Path(self._folder.name, "log")
        self._log.touch()
        self.pipe, child_end = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.get_context("fork").Process(
            target=self._child, args=(child_end,)
        )
        self._start = time.monotonic()
        self.deadline = self._start + case.timeout
        self._process.start()
        child_end.close()

    def _child(self, pipe: Connection) -> None:
        os.setsid()
        tmp = self._log.with_name("tmp")
        tmp.mkdir()
        os.chdir(tmp)
        log = os.open(self._log, os.O_WRONLY | os.O_APPEND)
        os.dup2(log, 1)
        os.dup2(log, 2)
        pipe.send(_judge(self.case, Session(tmp, self._log)))

    def finish(self) -> Outcome:
        try:
            if self.pipe.poll():
                results = self.pipe.recv()
            else:
                results = [Result("", False, f"killed after {self.case.timeout:g} s")]
        except EOFError:
            results = [Result("", False, "the case's process died")]
        assert self._process.pid
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()  # it may not have had its group yet
        self._process.join()
        self.pipe.close()
        transcript = self._log.read_text(errors="replace")
        self._folder.cleanup()
        return Outcome(self.case, results, transcript, time.monotonic() - self._start)


def run_cases(cases: Iterable[Case], jobs: int) -> Iterator[Outcome]:
    """Yields each case's outcome as it ends."""
    waiting = iter(cases)
    running: list[_Job] = []
    try:
        while True:
            while len(running) < jobs and (case := next(waiting, None)):
                running.append(_Job(case))
            if not running:
                return
            soonest = min(job.deadline for job in running)
            ready = wait([job.pipe for job in running], max(0, soonest - time.monotonic()))
            for job in [j for j in running if j.pipe in ready or j.deadline <= time.monotonic()]:
                running.remove(job)
                yield job.finish()
    finally:
        for job in running:
            job.finish()
