# SPDX-License-Identifier: MIT
"""Cases whose program reports as piglit's tests do."""

import re
from collections.abc import Sequence

from .case import DEFAULT_TIMEOUT, Argv, Case, Env, Result, Session, check

_RESULT = re.compile(r'PIGLIT: \{"result": "(\w+)"')
_SUBTEST = re.compile(r'PIGLIT: \{"subtest": \{"(.*)" ?: "(\w+)"\}\}')


def piglit_result(text: str) -> str | None:
    """The last overall verdict in a program's output."""
    verdicts = _RESULT.findall(text)
    return verdicts[-1] if verdicts else None


def piglit_subtests(text: str) -> list[tuple[str, str]]:
    """The name and verdict of each subtest in a program's output."""
    return _SUBTEST.findall(text)


def piglit(
    name: str,
    argv: Argv,
    *,
    subtests: Sequence[str] = (),
    result: str = "pass",
    env: Env | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Case:
    """A case that must report `result`, so a skip fails. Each reported subtest counts as a test
    and must report `result`, as must each one named in `subtests`."""
    statuses = (0, 1) if result == "fail" else (0,)

    def body(session: Session) -> list[Result] | None:
        output = session.run(argv, status=None, env=env)
        overall = piglit_result(output.text)
        ending = f"exit status {output.status}, result {overall}, expected {result}"
        reported = piglit_subtests(output.text)
        if not reported and not subtests:
            check(overall == result and output.status in statuses, ending)
            return None

        seen = {subtest for subtest, _ in reported}
        results = [Result(s, v == result, f"{v}, expected {result}") for s, v in reported]
        results += [Result(s, False, f"not reported; {ending}") for s in subtests if s not in seen]
        # shader_runner gives no overall verdict when it runs several files.
        clean_exit = output.status in statuses and overall in (None, result)
        if not clean_exit and all(r.passed for r in results):
            results.append(Result("exit", False, ending))
        return results

    return Case(name, body, timeout)
