# SPDX-License-Identifier: MIT
"""The outcomes so far, on disk, so that a long run can be resumed."""

import json
from collections.abc import Iterable
from pathlib import Path

from .execute import Outcome, Verdict

BINARIES = (
    "src/sim/libpops_gpu.so",
    "subprojects/mesa/src/gallium/targets/dri/libgallium-*.so",
)


def build_stamp(build: Path, with_our_driver: bool) -> str:
    """Changes whenever the code under test is rebuilt."""
    patterns = BINARIES if with_our_driver else BINARIES[:1]
    return ",".join(str(path.stat().st_mtime_ns) for p in patterns for path in build.glob(p))


class Journal:
    def __init__(self, path: Path, stamp: str) -> None:
        self._path = path
        self._stamp = stamp
        self.current: dict[str, Outcome] = {}  # from this build
        self.latest: dict[str, Outcome] = {}  # from any build
        path.parent.mkdir(parents=True, exist_ok=True)
        for line in path.read_text().splitlines() if path.exists() else []:
            try:
                written_by, name, verdict, detail, draws = json.loads(line)
            except ValueError:
                continue  # cut short by an interruption
            self.latest[name] = Outcome(
                name, verdict == Verdict.PASS, detail, Verdict(verdict), draws
            )
            if written_by == stamp:
                self.current[name] = self.latest[name]

    def add(self, outcomes: Iterable[Outcome]) -> None:
        with self._path.open("a") as file:
            for outcome in outcomes:
                self.current[outcome.name] = self.latest[outcome.name] = outcome
                record = [outcome.name, outcome.verdict, outcome.detail, outcome.ordered_draws]
                file.write("\n" + json.dumps([self._stamp, *record]))
