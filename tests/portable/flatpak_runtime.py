# SPDX-License-Identifier: MIT
"""A local runtime with org.freedesktop.Platform's extension points, and a program on it."""

from pathlib import Path

from harness import Session

RUNTIME = """[Runtime]
name=org.freedesktop.Platform
runtime=org.freedesktop.Platform/x86_64/25.08

[Environment]
__EGL_VENDOR_LIBRARY_DIRS=/usr/lib/x86_64-linux-gnu/GL/glvnd/egl_vendor.d

[Extension org.freedesktop.Platform.GL]
"""
PROGRAM = """[Application]
name=test.pops.Program
runtime=org.freedesktop.Platform/x86_64/25.08

[Context]
features=multiarch;

[Extension org.freedesktop.Platform.GL32]
"""
POINT = """directory=lib/{}-linux-gnu/GL
versions=25.08;25.08extra;1.4
subdirectories=true
no-autodownload=true
add-ld-path=lib
merge-dirs=vulkan/icd.d;glvnd/egl_vendor.d;lib/dri;lib/gbm
enable-if=active-gl-driver
autoprune-unless=active-gl-driver
"""
DEFAULT_DRIVER = """[Runtime]
name=org.freedesktop.Platform.GL.default

[ExtensionOf]
ref=runtime/org.freedesktop.Platform/x86_64/25.08
"""


class Installation:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.env = {"FLATPAK_USER_DIR": session.tmp / "installation", "HOME": session.tmp}

    def flatpak(self, *argv, env=(), **expected) -> str:
        env = self.env | dict(env)
        return self.session.run(["flatpak", *argv], env=env, **expected).text

    def folder(self, name: str, metadata: str) -> Path:
        files = self.session.tmp / name / "files"
        files.mkdir(parents=True)
        (files.parent / "export").mkdir()
        (files.parent / "metadata").write_text(metadata)
        return files

    def add(self, files: Path, kind: str, name: str) -> None:
        repo = self.session.tmp / "repo"
        options = ["--runtime", "--files=files"] if kind == "runtime" else []
        if not repo.exists():
            # An archive would compress the whole system.
            self.session.run(["ostree", "init", "--mode=bare-user-only", f"--repo={repo}"])
        self.flatpak("build-export", *options, repo, files.parent, "25.08")
        self.flatpak("remote-add", "--user", "--if-not-exists", "--no-gpg-verify", "local", repo)
        self.flatpak("install", "--user", "-y", "--noninteractive", "local", f"{kind}/{name}")

    def populate(self, root: Path, unpacked: Path) -> None:
        """The runtime has what the real one has for a driver. The program has the simulator."""
        runtime = self.folder("runtime", RUNTIME + POINT.format("x86_64"))
        self.session.run(["cp", "-a", *(root / "usr").iterdir(), runtime])
        (runtime / "lib/x86_64-linux-gnu/GL").mkdir()
        (runtime / "etc").mkdir(exist_ok=True)
        (runtime / "etc/ld.so.conf").touch()
        (runtime / "bin/ldconfig").symlink_to("../sbin/ldconfig")
        for part in ("x86_64", "i386"):
            libraries = (unpacked / part / "fallback").glob("*/*")
            self.session.run(["cp", "-an", *libraries, runtime / f"lib/{part}-linux-gnu"])

        # It would be the system's Mesa, and here fails if it is chosen. It alone has libdrm_amdgpu.
        default = self.folder("default", DEFAULT_DRIVER)
        (default / "lib").mkdir()
        self.session.run(
            ["cc", "-shared", "-xc", "/dev/null", "-o", default / "lib/libEGL_mesa.so.0"]
        )
        for library in runtime.glob("lib/x86_64-linux-gnu/libdrm_amdgpu.so*"):
            library.rename(default / "lib" / library.name)
        self.add(runtime, "runtime", "org.freedesktop.Platform")
        self.add(default, "runtime", "org.freedesktop.Platform.GL.default")

        program = self.folder("program", PROGRAM + POINT.format("i386"))
        (program / "lib/i386-linux-gnu/GL").mkdir(parents=True)
        self.session.run(["cp", *unpacked.glob("x86_64/lib/libpops_[gs]*"), program / "lib"])
        self.add(program, "app", "test.pops.Program")
