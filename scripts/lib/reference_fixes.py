# SPDX-License-Identifier: MIT
"""Build a library of unpatched Mesa with one more patch each time: with our fixes, so that the
calibration can name the one that changes a program's code or commands, or with the repair of the
benchmark's peer."""

import shutil
import subprocess
import sys
from pathlib import Path

from mesa_tree import apply_patch, extract_pristine, list_patches, patched_paths


def main(kind: str, root: Path, tarball: Path, work: Path, output: Path) -> None:
    if kind == "peer":
        patches = [root / "scripts/lib/benchmark/peer-repair.patch"]
        pattern = "src/amd/vulkan/libvulkan_radeon.so"
    else:
        patches = [patch for patch in list_patches(root) if "-fix-" in patch.name]
        pattern = "src/gallium/targets/dri/libgallium-*.so"

    texts = "".join(patch.name + patch.read_text() for patch in patches)
    stamp = output / "patches"
    if stamp.exists() and stamp.read_text() == texts:
        return

    shutil.rmtree(output, ignore_errors=True)
    source, touched = work / "source", work / "touched"
    paths = {path for patch in patches for path in patched_paths(patch)}
    paths |= set(touched.read_text().split() if touched.exists() else [])
    touched.write_text("\n".join(paths))
    extract_pristine(tarball, paths, source)

    (library,) = (work / "build").glob(pattern)
    for patch in patches:
        apply_patch(patch, source)
        target = library.relative_to(work / "build")
        subprocess.run(["ninja", "-C", work / "build", target], stdout=sys.stderr, check=True)
        (output / patch.stem).mkdir(parents=True)
        shutil.copy(library, output / patch.stem)
    stamp.write_text(texts)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
