# SPDX-License-Identifier: MIT
"""Bring subprojects/mesa in line with patches/: our files' links and the patched files.

Only files that differ are written, so the next build is small. A file that was edited by hand is
never replaced: a record of what was last written tells the two apart.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NoReturn

RECORD = ".pops-record.json"
ABSENT = "absent"
SOURCES = (".c", ".cpp", ".h")


def fail(message: str) -> NoReturn:
    sys.exit(f"mesa_tree: {message}")


def read_links(root: Path) -> dict[str, str]:
    """Maps a path in Mesa's tree to the path of our file that stands there."""
    listing = root / "patches/folders.txt"
    links: dict[str, str] = {}
    for number, line in enumerate(listing.read_text().splitlines(), 1):
        words = line.partition("#")[0].split()
        if len(words) == 2 and (root / words[0]).is_dir():
            names = sorted(f.name for f in (root / words[0]).iterdir() if f.suffix in SOURCES)
            links |= {f"{words[1]}/{name}": f"{words[0]}/{name}" for name in names}
        elif words:
            fail(f"{listing}:{number}: expected one of our folders, then its place in Mesa")
    return links


def list_patches(root: Path) -> list[Path]:
    return sorted((root / "patches").glob("*.patch"))


def patched_paths(patch: Path) -> set[str]:
    headers = re.findall(r"^--- (\S+).*\n\+\+\+ (\S+)", patch.read_text(), re.MULTILINE)
    return {name.partition("/")[2] for pair in headers for name in pair if name != "/dev/null"}


def extract_pristine(tarball: Path, paths: set[str], folder: Path) -> None:
    with tarfile.open(tarball, "r|*") as archive:
        for member in archive:
            path = member.name.partition("/")[2]
            if path in paths and (content := archive.extractfile(member)):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content.read())
                (folder / path).chmod(member.mode)


def apply_patch(patch: Path, folder: Path, *options: str) -> None:
    command = ["patch", "-p1", "--force", "--no-backup-if-mismatch", *options, "-i", str(patch)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode:
        fail(f"{patch} does not apply:\n{result.stdout}{result.stderr}")


def fingerprint(path: Path) -> str:
    if path.is_symlink():
        return f"link to {os.readlink(path)}"
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ABSENT


def fingerprints(folder: Path, paths: set[str]) -> dict[str, str]:
    return {path: fingerprint(folder / path) for path in paths}


def place_links(links: dict[str, str], root: Path, tree: Path, staging: Path) -> None:
    for path, ours in links.items():
        (staging / path).parent.mkdir(parents=True, exist_ok=True)
        (staging / path).unlink(missing_ok=True)
        (staging / path).symlink_to(os.path.relpath(root / ours, (tree / path).parent))


def update(root: Path, tarball: Path) -> None:
    tree = root / "subprojects/mesa"
    links, patches = read_links(root), list_patches(root)
    inputs = [links, [fingerprint(patch) for patch in patches]]
    record = json.loads((tree / RECORD).read_text()) if (tree / RECORD).exists() else {}
    written: dict[str, str] = record.get("files", {})
    present = all(os.path.lexists(tree / p) for p, state in written.items() if state != ABSENT)
    if record.get("inputs") == inputs and present:
        return

    paths = set(links).union(written, *map(patched_paths, patches))
    with tempfile.TemporaryDirectory(dir=tree.parent, prefix="staging-") as name:
        staging = Path(name)
        extract_pristine(tarball, paths, staging)
        pristine = fingerprints(staging, paths)
        for patch in patches:
            apply_patch(patch, staging)
        place_links(links, root, tree, staging)
        wanted, current = fingerprints(staging, paths), fingerprints(tree, paths)

        last = pristine | written
        differing = {path for path in paths if current[path] != wanted[path]}
        edited = {p for p in differing if current[p] not in (last[p], pristine[p], ABSENT)}
        if conflicts := sorted(path for path in edited if wanted[path] != last[path]):
            fail(
                f"patches/ changes files in {tree} that were edited by hand. Save your edits, "
                "delete these files and run this again:\n   " + "\n   ".join(conflicts)
            )

        for path in sorted(differing - edited):
            if wanted[path] == ABSENT:
                (tree / path).unlink()
            else:
                (tree / path).parent.mkdir(parents=True, exist_ok=True)
                (staging / path).replace(tree / path)

        files = {path: wanted[path] for path in paths if wanted[path] != pristine[path]}
        (staging / RECORD).write_text(json.dumps({"inputs": inputs, "files": files}, indent=1))
        (staging / RECORD).replace(tree / RECORD)

    print(f"mesa_tree: updated {len(differing - edited)} files", file=sys.stderr)
    for path in sorted(edited):
        print(f"mesa_tree: kept your edits in {path}", file=sys.stderr)


if __name__ == "__main__":
    update(Path(sys.argv[1]), Path(sys.argv[2]))
