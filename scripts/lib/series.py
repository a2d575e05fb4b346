# SPDX-License-Identifier: MIT
"""Write the patch series for Mesa and for piglit, as git format-patch does."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mesa_tree import apply_patch, extract_pristine, list_patches, patched_paths, read_links

# Mesa's main branch asks for exactly this when a model wrote the code.
DISCLOSURE = "Generated-by: LLM"
MESSAGE_COLUMNS = 75
OTHER_DRIVERS = ("iris", "Zink", "RADV")

# A test is filed under the first of these that its own folder, or else its text, names.
EXTENSIONS = (
    "INTEL_fragment_shader_ordering",
    "NV_fragment_shader_interlock",
    "ARB_fragment_shader_interlock",
)
PIGLIT_TESTS = {
    "compiler": "glsl_tests/*_fragment_shader_*/*",
    "linker": "glsl_tests/linker/*",
    "spirv": "glsl_tests/spirv/*",
    "execution": "piglit_tests/execution/*",
}


class Series:
    """A scratch repository whose first commit is whatever the folder holds."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.folder = folder
        self._identity = []
        for key, fallback in (("user.name", "radeonsi-pops"), ("user.email", "nobody@localhost")):
            command = ["git", "config", "--default", fallback, key]
            value = subprocess.check_output(command, cwd=root, text=True).strip()
            self._identity += ["-c", f"{key}={value}"]
        self._git("init", "-q")
        self.commit("base")
        self._git("branch", "base")

    def _git(self, *arguments: str) -> None:
        subprocess.run(["git", *self._identity, *arguments], cwd=self.folder, check=True)

    def add(self, source: Path, path: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, self.folder / path)

    def commit(self, message: str) -> None:
        self._git("add", "--all", "--force")
        self._git("commit", "-q", "--allow-empty", "--no-gpg-sign", "-m", message, "-m", DISCLOSURE)

    def write(self, output: Path) -> None:
        for old in output.glob("[0-9][0-9][0-9][0-9]-*.patch"):
            old.unlink()
        self._git("format-patch", "-q", "--no-signature", "-o", str(output), "base")
        print(f"{len(list(output.glob('*.patch')))} patches in {output}")


def commit_message(patch: Path) -> str:
    message = re.split(r"(?m)^(?:diff |---)", patch.read_text())[0].strip()
    if not re.match(r"[\w/,+ -]+: .+\n\n.", message):
        sys.exit(f"{patch}: expected 'component: subject', an empty line and a body at the top")
    if not all(driver in message for driver in OTHER_DRIVERS):
        sys.exit(f"{patch}: the message must say what changes for {', '.join(OTHER_DRIVERS)}")
    if any(len(line) > MESSAGE_COLUMNS for line in message.splitlines()):
        sys.exit(f"{patch}: the message is wider than {MESSAGE_COLUMNS} columns")
    return message


def take_files(patch: Path, links: dict[str, Path]) -> dict[str, Path]:
    """Removes from `links` the files that the patch names, and the headers that those include."""
    taken = {}
    texts = re.findall(r"(?m)^\+(?!\+\+ ).*", patch.read_text())
    while texts:
        names = set(re.findall(r"[\w.-]+\.\w+", texts.pop()))
        for path in [path for path in links if os.path.basename(path) in names]:
            taken[path] = links.pop(path)
            texts += re.findall(r"(?m)^#include .*", taken[path].read_text())
    return taken


def write_mesa_series(root: Path, tarball: Path, scratch: Path, output: Path) -> None:
    patches = list_patches(root)
    links = {path: root / ours for path, ours in read_links(root).items()}
    extract_pristine(tarball, {path for p in patches for path in patched_paths(p)}, scratch)
    series = Series(root, scratch)
    for patch in patches:
        apply_patch(patch, scratch)
        for path, source in take_files(patch, links).items():
            series.add(source, path)
        series.commit(commit_message(patch))
    if links:
        sys.exit(f"no patch names these files of ours: {', '.join(links)}")
    series.write(output)


def write_piglit_series(root: Path, scratch: Path, output: Path) -> None:
    """piglit finds tests in these formats by itself, so none of its files changes."""
    series = Series(root, scratch)
    for extension in reversed(EXTENSIONS):
        folder = extension.lower()
        for kind, pattern in PIGLIT_TESTS.items():
            # The relaxed tests need an option that only Mesa has.
            tests = [test for test in root.glob(pattern) if "relaxed" not in test.name]
            if members := [test for test in tests if extension_of(test) == extension]:
                for test in members:
                    series.add(test, f"tests/spec/{folder}/{kind}/{test.name}")
                series.commit(
                    f"{folder}: add {kind} tests\n\n"
                    "They were written for radeonsi's implementation of the extension."
                )
    series.write(output)


def extension_of(test: Path) -> str:
    for text in (test.parent.name, test.read_text().lower()):
        for extension in EXTENSIONS:
            if extension.lower() in text:
                return extension
    return EXTENSIONS[-1]


def main() -> None:
    root, tarball, output = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as mesa, tempfile.TemporaryDirectory() as piglit:
        write_mesa_series(root, tarball, Path(mesa), output / "mesa")
        write_piglit_series(root, Path(piglit), output / "piglit")


if __name__ == "__main__":
    main()
