# SPDX-License-Identifier: MIT
"""The NIR passes. In passes/PASS.txt a test is `=== NAME`, a sketch, and the NIR to come of it."""

import difflib
import re
from pathlib import Path

from harness import Case, Result


def result_of(ctx, session, name, sketch):
    """The function's body and the section's mode, or else the validator's message."""
    text = session.run(
        [ctx.build / "tests/driver/nir_interlock_test", name, sketch], status=None
    ).text
    if error := re.search("NIR interlock error.*\n", text):
        return error[0]
    if name == "mode":
        return "".join(re.findall(r"^\w*(?:interlock|orders_whole).*\n", text, re.MULTILINE))

    body = re.search(r"block b0:.*?\n(.*)^ *block b\d+:", text, re.MULTILINE | re.DOTALL)
    lines = re.sub(r" *//.*", "", body[1] if body else text).splitlines()
    return "\n".join(line for line in lines if line.strip())


def pass_case(ctx, path):
    def body(session):
        for test in path.read_text().split("=== ")[1:]:
            name, sketch, *expected = test.rstrip().splitlines()
            got = result_of(ctx, session, path.stem, sketch).rstrip().splitlines()
            difference = difflib.unified_diff(expected, got, "expected", "got", lineterm="")
            yield Result(name, got == expected, "\n".join(["", *difference]))

    return Case(f"passes/{path.stem}", body)


def cases(ctx):
    for path in sorted(Path(__file__).parent.glob("passes/*.txt")):
        yield pass_case(ctx, path)
