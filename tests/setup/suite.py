# SPDX-License-Identifier: MIT
"""The set-up scripts, on a checkout whose Mesa is a few lines of text."""

import hashlib
import re
import shutil
import tarfile

from harness import Case, check

PRISTINE = {"VERSION": "1.0\n", "src/a.c": "a\n", "src/b.c": "b\n"}


class Checkout:
    def __init__(self, ctx, session):
        self.session = session
        self.root = session.tmp / "my checkout"
        self.tree = self.root / "subprojects/mesa"
        self.tarball = session.tmp / "mesa.tar.xz"

        for path, text in PRISTINE.items():
            self.write(f"../mesa-1.0/{path}", text)
        with tarfile.open(self.tarball, "w:xz", preset=0) as archive:
            archive.add(session.tmp / "mesa-1.0", "mesa-1.0")

        shutil.copytree(ctx.root / "scripts", self.root / "scripts")
        pin = (self.root / "scripts/lib/mesa.sh").read_text()
        digest = hashlib.sha256(self.tarball.read_bytes()).hexdigest()
        pin = re.sub(r"(?m)^MESA_SHA256=.*", f"MESA_SHA256={digest}", pin)
        self.write("scripts/lib/mesa.sh", re.sub(r"(?m)^MESA_VERSION=.*", "MESA_VERSION=1.0", pin))
        self.write("scripts/lib/packages.txt", "build python3 command python3\n")
        self.write("os-release", "ID=other\n")

        self.write("src/one/ours.c", '#include "ours.h"\n')
        self.write("src/two/ours.h", "int ours;\n")
        self.write("patches/folders.txt", "# ours\nsrc/one src/x\nsrc/two src\n")
        self.patch(1, "a", "ours.c")

    def write(self, path, text):
        (self.root / path).resolve().parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).resolve().write_text(text)

    def patch(self, number, name, line):
        diff = f"--- a/src/{name}.c\n+++ b/src/{name}.c\n@@ -1 +1,2 @@\n {name}\n+{line}\n"
        message = f"{name}: add a line\n\nNo change for iris, Zink or RADV.\n\n"
        self.write(f"patches/{number:04}-{name}.patch", message + diff)

    def script(self, *argv, env=None, **expected):
        # A named tarball is the only source tried, so no test reaches the network.
        local = {"POPS_OS_RELEASE": self.root / "os-release", "POPS_MESA_TARBALL": self.tarball}
        argv = [self.root / "scripts" / argv[0], *argv[1:]]
        return self.session.run(argv, env=local | (env or {}), **expected)

    def setup(self, **expected):
        return self.script("setup", "--no-build", **expected)

    def holds(self, path, text):
        actual = (self.tree / path).read_text()
        check(actual == text, f"{path} holds {actual!r}, expected {text!r}")


def first_run(checkout):
    checkout.write("subprojects/mesa.part/left-over", "")
    checkout.setup()
    checkout.holds("src/a.c", "a\nours.c\n")
    check(not (checkout.tree / "left-over").exists(), "an interrupted run left a file in the tree")
    checkout.write("src/one/ours.c", "edited\n")
    checkout.holds("src/x/ours.c", "edited\n")
    checkout.setup(expect=r"\A\Z")


def only_changes_are_written(checkout):
    checkout.setup()
    before = (checkout.tree / "src/a.c").stat()
    checkout.patch(2, "b", "new")
    checkout.setup(expect="updated 1 files")
    checkout.holds("src/b.c", "b\nnew\n")
    after = (checkout.tree / "src/a.c").stat()
    check((before.st_ino, before.st_mtime_ns) == (after.st_ino, after.st_mtime_ns), "a.c changed")


def removals_are_undone(checkout):
    checkout.setup()
    (checkout.root / "patches/0001-a.patch").unlink()
    checkout.write("patches/folders.txt", "")
    checkout.setup()
    checkout.holds("src/a.c", "a\n")
    check(not (checkout.tree / "src/x/ours.c").is_symlink(), "the link is still there")


def hand_edits_survive(checkout):
    checkout.setup()
    checkout.write("subprojects/mesa/src/a.c", "mine\n")
    checkout.patch(2, "b", "new")
    checkout.setup(expect="kept your edits in src/a.c")
    checkout.patch(1, "a", "other")
    checkout.patch(2, "b", "newer")
    checkout.setup(status=1, expect="edited by hand.*\n +src/a.c$")
    checkout.holds("src/a.c", "mine\n")
    checkout.holds("src/b.c", "b\nnew\n")
    (checkout.tree / "src/a.c").unlink()
    checkout.setup()
    checkout.holds("src/a.c", "a\nother\n")


def bad_patches(checkout):
    checkout.patch(2, "c", "new")
    checkout.setup(status=1, expect="0002-c.patch does not apply")
    checkout.holds("src/a.c", "a\n")
    checkout.write("patches/folders.txt", "src/none src\n")
    checkout.setup(status=1, expect="folders.txt:1")


def wrong_checksum(checkout):
    checkout.tarball.write_text("something else")
    checkout.setup(status=1, expect="SHA-256(.|\n)*POPS_MESA_TARBALL")
    check(not checkout.tree.exists(), "the tarball was unpacked")


def other_distribution(checkout):
    rows = ["build a-dev pkg-config no-lib", "build b command no-tool", "build sh command sh"]
    checkout.write("scripts/lib/packages.txt", "\n".join(rows))
    checkout.setup(status=1, expect=r"install:\n +no-lib .*a-dev\)\n +no-tool .*\n\Z")


def old_version(checkout):
    checkout.write("bin/llvm-config", "#!/bin/sh\necho 14.0.6\n")
    (checkout.root / "bin/llvm-config").chmod(0o755)
    rows = ["build llvm-@LLVM@-dev command llvm-config>=@LLVM@", "build b command no-tool>=1.4"]
    checkout.write("scripts/lib/packages.txt", "\n".join([*rows, "build c command python3>=3.2"]))
    env = {"PATH": f"{checkout.root}/bin:/usr/bin:/bin"}
    expect = r"install:\n +llvm-config 22 or later, not 14.0.6 .*\n +no-tool 1.4 or later .*\n\Z"
    checkout.setup(env=env, status=1, expect=expect)


def series(checkout):
    checkout.patch(1, "a", "first")
    checkout.patch(102, "b", "ours.c")
    checkout.write("glsl_tests/nv_fragment_shader_interlock/one.frag", "int one;\n")
    checkout.script("export-patches", "--check", "out", expect="features change 1 lines")

    first, second = (p.read_text() for p in sorted(checkout.session.tmp.glob("out/mesa/*")))
    check("Subject: [PATCH 1/2] a: add a line" in first, "the subject is wrong")
    check("\nGenerated-by: LLM\n" in first, "the disclosure is missing")
    check("b/src/x/ours.c" in second and "b/src/ours.h" in second, "our files are misplaced")
    tests = next(checkout.session.tmp.glob("out/piglit/*")).read_text()
    check("spec/nv_fragment_shader_interlock/compiler/one.frag" in tests, "a test is misplaced")

    checkout.write("subprojects/mesa/src/a.c", "mine\n")
    checkout.script("export-patches", "--check", status=1, expect="does not give the sources")
    checkout.patch(102, "b", "no file")
    checkout.script("export-patches", status=1, expect="no patch names .* src/x/ours.c")


def cases(ctx):
    for test in (
        first_run,
        only_changes_are_written,
        removals_are_undone,
        hand_edits_survive,
        bad_patches,
        wrong_checksum,
        other_distribution,
        old_version,
        series,
    ):
        yield Case(test.__name__, lambda session, test=test: test(Checkout(ctx, session)))
