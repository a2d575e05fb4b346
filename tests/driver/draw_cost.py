#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Count the CPU instructions of a draw without interlock, in our driver and in unpatched Mesa.

It runs callgrind on Mesa's no-op shim, and needs valgrind and scripts/build-reference. The figure
is the difference between two runs with different numbers of draws, so set-up cancels out. Only
radeonsi's own functions count.
"""

import re
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from harness import Context, Session  # noqa: E402

SHADER = "out vec4 color; void main() { color = vec4(0.5); }\n"
DRAWS = 2000

# The second changes state that our hooks look at, before every draw.
WORKLOADS = {
    "same state": ["draw", "draw"],
    "changing state": [
        "off=multisample",
        "on=blend",
        "draw",
        "on=multisample",
        "off=blend",
        "draw",
    ],
}
REFERENCE = ROOT / "build/reference/lib"
DRIVERS = {
    "ours": {},
    "unpatched": {
        "LD_LIBRARY_PATH": REFERENCE,
        "__EGL_VENDOR_LIBRARY_FILENAMES": REFERENCE / "share/glvnd/egl_vendor.d/50_mesa.json",
    },
}


def count_instructions(session: Session, driver: str, steps: list[str]) -> int:
    ctx = Context(ROOT, ROOT / "build", full=False)
    env = {**ctx.noop_env("navi21", debug="nooptvariant"), **DRIVERS[driver]}
    env |= {"GALLIUM_THREAD": "0", "mesa_glthread": "false", "MESA_SHADER_CACHE_DISABLE": "true"}
    (session.tmp / "plain.frag").write_text(SHADER)

    callgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=profile"]
    probe = [str(ctx.build / "tests/driver/probe"), "target=4", "program=plain.frag"]
    session.run([*callgrind, *probe, *steps], env=env)

    table = session.run(["callgrind_annotate", "--threshold=100", "profile"]).text
    rows = re.findall(r"^ *([\d,]+) .*?:(?:\w+ )?(?:si|gfx\d+)_.*libgallium", table, re.MULTILINE)
    return sum(int(row.replace(",", "")) for row in rows)


def per_draw(session: Session, driver: str, pair: list[str]) -> float:
    few, many = (count_instructions(session, driver, pair * n) for n in (10, 10 + DRAWS // 2))
    return (many - few) / DRAWS


def main() -> None:
    if not REFERENCE.exists():
        sys.exit("run scripts/build-reference first")

    with tempfile.TemporaryDirectory() as folder:
        session = Session(Path(folder), Path(folder) / "log")
        for name, pair in WORKLOADS.items():
            ours, stock = (per_draw(session, driver, pair) for driver in DRIVERS)
            print(f"{name}: {ours:.1f} against {stock:.1f} per draw, {ours / stock - 1:+.2%}")


if __name__ == "__main__":
    main()
