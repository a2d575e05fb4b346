# SPDX-License-Identifier: MIT
"""pops-fallback, on libraries that are named as the distributions name theirs."""

from harness import Case, Result

SONAME = "libsample.so.1"
OLD = "V1 { global: old; local: *; };"
NEW = f"{OLD} V2 {{ global: new; }} V1;"

# The system's file, its symbols, and whether it needs ours, which is libsample.so.1.4.0.
SYSTEMS = {
    "fedora": ("libsample-15-20250521.so.1", NEW, False),
    "arch": (SONAME, NEW, False),
    "debian": ("libsample.so.1.5.0", NEW, False),
    "older": ("libsample.so.1.3.0", OLD, True),
    "older-with-a-later-name": ("libsample.so.1.99", OLD, True),
    "another-version": (SONAME, "V1 { global: old; new; };", True),
    "missing": ("", "", True),
}


def build_library(session, folder, name, versions):
    folder.mkdir(parents=True)
    if name:
        (session.tmp / "a.c").write_text("int old(void) { return 1; } int new(void) { return 2; }")
        (session.tmp / "a.map").write_text(versions)
        options = f"-Wl,-soname,{SONAME},--version-script,a.map"
        session.run(["gcc", "-shared", "-fPIC", options, "a.c", "-o", folder / name])
    if name not in ("", SONAME):
        (folder / SONAME).symlink_to(name)


def cases(ctx):
    def body(session):
        part = session.tmp / "part"
        ours = part / "fallback" / SONAME
        build_library(session, ours, "libsample.so.1.4.0", NEW)
        (part / "lib").mkdir()
        (part / "bin").mkdir()
        (session.tmp / "b.c").write_text("int old(void), new(void); int main() { old(); new(); }")
        session.run(["gcc", "b.c", ours / SONAME, "-o", part / "bin/program"])
        session.run([ctx.root / "scripts/lib/list_symbols.sh", part])

        for system, (name, versions, needed) in SYSTEMS.items():
            build_library(session, session.tmp / system, name, versions)
            argv = [ctx.build / "src/tools/fallback/pops-fallback", part / "fallback"]
            text = session.run(argv, env={"LD_LIBRARY_PATH": session.tmp / system}).text
            yield Result(system, text == f":{ours}" * needed, f"it prints '{text}'")

    yield Case("fallback", body)
