# SPDX-License-Identifier: MIT
"""Clean Debian systems, and the tarball unpacked beside them."""

import fcntl
import os
from dataclasses import dataclass
from pathlib import Path

from harness import Context, Session

# Debian 12 has an older libdrm than ours, and Debian 13 a newer one. Neither gets a GL driver.
PACKAGES = ("libc6:i386", "libdrm-amdgpu1")
HOME = "/opt/my games/pops"


def exclusively(ctx: Context, session: Session, *argv: str | Path) -> None:
    """Runs one of the scripts that several cases need."""
    with (ctx.build / "portable.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        session.run([ctx.root / "scripts" / argv[0], *argv[1:]])


def build_root(ctx: Context, session: Session, suite: str) -> Path:
    root = ctx.root / "build-portable/roots" / suite
    exclusively(ctx, session, "build-root", suite, root, *PACKAGES)
    return root


def unpack(ctx: Context, session: Session) -> Path:
    with (ctx.build / "unpack.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        tarballs = ctx.root.glob("build-portable/*.tar.xz")
        sources = (p for top in ("src", "patches") for p in (ctx.root / top).rglob("*"))
        newest = max(path.stat().st_mtime for path in sources)
        if not any(tarball.stat().st_mtime > newest for tarball in tarballs):
            exclusively(ctx, session, "build-flatpak")

    tarball = max(ctx.root.glob("build-portable/*.tar.xz"), key=os.path.getmtime)
    session.run(["tar", "-xf", tarball])
    return session.tmp / tarball.name.removesuffix(".tar.xz")


@dataclass(frozen=True)
class System:
    """All of it is read-only but /tmp, and the user is not root."""

    session: Session
    root: Path
    unpacked: Path

    def run(self, *argv, mounts=(), env=(), **expected) -> str:
        start = ["bwrap", "--unshare-all", "--uid", "1000", "--gid", "1000", "--die-with-parent"]
        start += ["--ro-bind", self.root, "/", "--proc", "/proc", "--dev", "/dev"]
        start += ["--tmpfs", "/tmp", "--tmpfs", "/opt", "--ro-bind", self.unpacked, HOME]
        for source, place in mounts:
            start += ["--ro-bind", source, place]
        start += ["--remount-ro", "/opt", "--chdir", HOME, "--clearenv"]
        for name, value in {"PATH": "/usr/bin", "HOME": "/nonexistent", **dict(env)}.items():
            start += ["--setenv", name, value]
        return self.session.run([*start, *argv], **expected).text
