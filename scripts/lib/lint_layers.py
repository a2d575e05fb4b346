#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Check the includes of a tree: that they go down its layers, and form no circle of modules.

A module is a header with the source of the same name. A folder that has a layers.txt lists its
subfolders there, lowest first.
"""

import graphlib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

MAX_MODULES = 16  # in one folder
SUFFIXES = (".c", ".cpp", ".h")


def includes(file: Path, root: Path, by_name: dict[str, Path]) -> Iterator[Path]:
    """The driver's files lie in several of Mesa's folders, and include each other by name alone."""
    for name in re.findall(r'(?m)^#include "([^"]+)"', file.read_text()):
        places = [folder / name for folder in (file.parent, root / "src/sim", root / "src")]
        found = [place.resolve() for place in places if place.is_file()]
        yield from found[:1] or ([by_name[name]] if name in by_name else [])


def layer_problems(listing: Path, edges: list[tuple[Path, Path]]) -> Iterator[str]:
    lines = [line for line in listing.read_text().splitlines() if line and line[0] != "#"]
    layers = [listing.parent / line.split()[0] for line in lines]

    def rank(file: Path) -> int:
        return next((i for i, layer in enumerate(layers) if file.is_relative_to(layer)), -1)

    for file, included in edges:
        if file.is_relative_to(listing.parent) and included.is_relative_to(listing.parent):
            if rank(file) < 0:
                yield f"{file}: its folder is not in {listing}"
            elif rank(included) > rank(file):
                yield f"{file}: includes {included}, which is above it in {listing}"


def problems(root: Path) -> Iterator[str]:
    folders = [root / name for name in ("src", "piglit_tests", "tests")]
    files = sorted(f for folder in folders for f in folder.rglob("*") if f.suffix in SUFFIXES)
    by_name = {file.name: file for file in files}
    edges = [(file, other) for file in files for other in includes(file, root, by_name)]

    for listing in sorted((root / "src").rglob("layers.txt")):
        yield from layer_problems(listing, edges)

    modules: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
    for file, included in edges:
        if file.is_relative_to(root / "src") and not included.is_relative_to(root / "src"):
            yield f"{file}: includes {included}, which belongs to the tests"
        if file.with_suffix("") != included.with_suffix(""):
            modules.add(file.with_suffix(""), included.with_suffix(""))
    try:
        modules.prepare()
    except graphlib.CycleError as error:
        yield f"a circle of includes: {' <- '.join(map(str, error.args[1]))}"

    sizes = Counter(module.parent for module in {file.with_suffix("") for file in files})
    for folder, size in sorted(sizes.items()):
        if size > MAX_MODULES:
            yield f"{folder}: {size} modules; split it, so that it has at most {MAX_MODULES}"


if __name__ == "__main__":
    top = Path(sys.argv[1]).resolve()
    sys.exit("\n".join(dict.fromkeys(problems(top))).replace(f"{top}/", "") or None)
