# SPDX-License-Identifier: MIT
"""Each .ll file shows a fault of LLVM that the driver works around, and names the remedy.

A case fails when the driver's LLVM no longer has the fault. The remedy can then go.
"""

import json
import re
from pathlib import Path

from harness import Case, check

# What Mesa runs ahead of the back end.
PASSES = "sroa,loop-mssa(licm),simplifycfg,early-cse<memssa>"


def tools(ctx):
    dependencies = json.loads((ctx.build / "meson-info/intro-dependencies.json").read_text())
    version = next(d["version"] for d in dependencies if d["name"].lower() == "llvm")
    return Path(f"/usr/lib/llvm-{version.partition('.')[0]}/bin")


def shows_fault(ctx, path):
    def body(session):
        folder = tools(ctx)
        options = ["-mtriple=amdgcn--", *re.search(r"RUN: (.*)", path.read_text())[1].split()]
        session.run([folder / "opt", *options[:2], f"-passes={PASSES}", path, "-o", "shader.bc"])
        llc = session.run([folder / "llc", *options, "shader.bc", "-o", "-"], status=None)
        (session.tmp / "output").write_text(llc.text)
        checked = session.run([folder / "FileCheck", path, "--input-file=output"], status=None)
        check(not checked.status, "LLVM no longer shows this fault")

    return Case(path.stem, body)


def cases(ctx):
    for path in sorted(Path(__file__).parent.glob("*.ll")):
        yield shows_fault(ctx, path)
