# SPDX-License-Identifier: MIT
"""Fold the edits in subprojects/mesa into patches/, keeping each patch's message."""

import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from mesa_tree import apply_patch, extract_pristine, list_patches, patched_paths

Text = str | None  # of a file that may not exist


def read(path: Path) -> Text:
    return path.read_text() if path.exists() else None


def edited_files(tree: Path, tarball: Path) -> set[str]:
    """Those of Mesa's files that differ from the tarball's."""
    edited = set()
    with tarfile.open(tarball, "r|*") as archive:
        for member in archive:
            path = member.name.partition("/")[2]
            content = archive.extractfile(member) if member.isfile() else None
            if content and content.read() != (tree / path).read_bytes():
                edited.add(path)
    return edited


def tool(command: list[str], texts: list[Text]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(index)) for index in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text or "")
        return subprocess.run([*command, *files], capture_output=True, text=True, check=False)


def fold(path: str, states: list[Text], first: int, edited: Text) -> None:
    """states[i] is the file after i patches. Those from `first` on get the edit."""
    final = states[-1]
    for index in range(first, len(states)):
        if states[index] == final:
            states[index] = edited
            continue
        merged = tool(["git", "merge-file", "-p"], [states[index], final, edited])
        if merged.returncode:
            sys.exit(f"refresh-patches: the edit in {path} touches lines that a later patch makes")
        states[index] = merged.stdout


def write(patch: Path, changes: dict[str, tuple[Text, Text]]) -> None:
    text = re.split(r"(?m)^--- (?:a/|/dev/null)", patch.read_text())[0].rstrip() + "\n\n"
    for path, (old, new) in sorted(changes.items()):
        labels = ["--label", "/dev/null" if old is None else f"a/{path}", "--label", f"b/{path}"]
        text += tool(["diff", "-up", *labels], [old, new]).stdout
    if text != patch.read_text():
        patch.write_text(text)


def main(root: Path, tarball: Path, target: Path | None, chosen: list[str]) -> None:
    tree, patches = root / "subprojects/mesa", list_patches(root)
    if target and target not in patches:
        sys.exit(f"refresh-patches: {target} is not one of patches/*.patch")
    paths = set(chosen or edited_files(tree, tarball)).union(*map(patched_paths, patches))

    with tempfile.TemporaryDirectory() as name:
        extract_pristine(tarball, paths, Path(name))
        states = {path: [read(Path(name, path))] for path in paths}
        for patch in patches:
            if patched_paths(patch):
                apply_patch(patch, Path(name))
            for path in paths:
                states[path].append(read(Path(name, path)))

    for path in chosen or sorted(paths):
        if read(tree / path) != states[path][-1]:
            owners = [target] if target else [p for p in patches if path in patched_paths(p)]
            if not owners:
                sys.exit(f"refresh-patches: no patch changes {path} yet; name the one that is to")
            fold(path, states[path], patches.index(owners[-1]) + 1, read(tree / path))

    for index, patch in enumerate(patches):
        write(
            patch,
            {p: (s[index], s[index + 1]) for p, s in states.items() if s[index] != s[index + 1]},
        )


if __name__ == "__main__":
    patch_name = Path(sys.argv[3]).resolve() if sys.argv[3:] else None
    main(Path(sys.argv[1]), Path(sys.argv[2]), patch_name, sys.argv[4:])
