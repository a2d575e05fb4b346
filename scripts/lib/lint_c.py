#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Run clang-tidy on our C and C++ files, with the flags of the build.

The driver's files are compiled by Mesa, under their paths in its tree and without -Werror, so they
are found through their links and compiled once more with it.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"

# Flags that name outputs, and those that only GCC knows.
OUTPUT_FLAGS = re.compile(r" -(?:MQ|MF|o|c) \S+| -MD\b")
GCC_FLAGS = ("-mtls-dialect", "-flifetime-dse", "-fdiagnostics-color", "-W")


def compile_commands() -> dict[Path, tuple[str, list[str]]]:
    """Maps each real file to its name in the build, and the compiler with its flags."""
    database = BUILD / "compile_commands.json"
    if not database.exists():
        sys.exit(f"{database} is missing: run scripts/setup first")
    commands = {}
    for entry in json.loads(database.read_text()):
        real = (BUILD / entry["file"]).resolve()
        if not real.is_relative_to(ROOT / "subprojects") and not real.is_relative_to(BUILD):
            commands[real] = (entry["file"], shlex.split(OUTPUT_FLAGS.sub("", entry["command"])))
    return commands


def findings(command: list[str]) -> str:
    result = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=False)
    return result.stdout + result.stderr if result.returncode else ""


def lint(name: str, compiler: list[str], headers: str) -> str:
    flags = [flag for flag in compiler[1:] if not flag.startswith(GCC_FLAGS)]
    tidy = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy"]
    text = findings([*tidy, f"--header-filter={headers}", name, "--", *flags, "-w"])
    if "-Werror" not in compiler:
        text += findings([*compiler, "-fno-diagnostics-color", "-Werror", "-S", "-o-", name])
    return text


def main() -> int:
    commands = compile_commands()
    sources = [Path(name).resolve() for name in sys.argv[1:] if not name.endswith(".h")]
    paths = [header for folder in {s.parent for s in sources} for header in folder.glob("*.h")]

    # The driver's headers are seen in Mesa's folders. Others may share a name with Mesa's.
    ours = {
        p.name if p.is_relative_to(ROOT / "src/driver") else f"{p.parent.name}/{p.name}"
        for p in paths
    }
    headers = f"(^|/)({'|'.join(map(re.escape, sorted(ours)))})$"

    def check(source: Path) -> str:
        if source not in commands:
            return f"{source}: no target builds this file\n"
        return lint(*commands[source], headers)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        report = "".join(pool.map(check, sources))
    print(report, end="")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
