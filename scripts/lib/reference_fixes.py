# SPDX-License-Identifier: MIT
"""Build unpatched radeonsi with one more of our fixes to Mesa each time, so that the calibration
can name the fix that changes a program's code or commands."""

import shutil
import subprocess
import sys
from pathlib import Path

from mesa_tree import apply_patch, extract_pristine, list_patches, patched_paths


def main(root: Path, tarball: Path, work: Path, output: Path) -> None:
    fixes = [patch for patch in list_patches(root) if "-fix-" in patch.name]
    texts = "".join(patch.name + patch.read_text() for patch in fixes)
    stamp = output / "patches"
    if stamp.exists() and stamp.read_text() == texts:
        return

    shutil.rmtree(output, ignore_errors=True)
    source, touched = work / "source", work / "touched"
    paths = {path for patch in fixes for path in patched_paths(patch)}
    paths |= set(touched.read_text().split() if touched.exists() else [])
    touched.write_text("\n".join(paths))
    extract_pristine(tarball, paths, source)

    (library,) = (work / "build").glob("src/gallium/targets/dri/libgallium-*.so")
    for patch in fixes:
        apply_patch(patch, source)
        target = library.relative_to(work / "build")
        subprocess.run(["ninja", "-C", work / "build", target], stdout=sys.stderr, check=True)
        (output / patch.stem).mkdir(parents=True)
        shutil.copy(library, output / patch.stem)
    stamp.write_text(texts)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
