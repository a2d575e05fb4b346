# SPDX-License-Identifier: MIT
"""What else is in a process or on the machine: allocators, other drivers, and their caches."""

import shlex
import shutil

from harness import Case, check, command

SYSTEM_MESA = "env -u LD_LIBRARY_PATH -u __EGL_VENDOR_LIBRARY_FILENAMES LIBGL_ALWAYS_SOFTWARE=1"


def cases(ctx):
    gl = ctx.build / "tests/pops_run/gl_process"
    run = ctx.pops_run("navi21")

    for library in ("libjemalloc.so.2", "libtcmalloc_minimal.so.4"):
        yield command(
            f"allocator/{library}",
            [*run, gl, "2"],
            env={"LD_PRELOAD": library},
            expect=r"\A[^\n]*radeonsi[^\n]*\n\Z",
        )

    def shared_cache(session):
        """The system's Mesa starts, with the user's folder and with the one that it inherits."""
        folder = session.tmp / "my cache"
        env = {"MESA_SHADER_CACHE_DISABLE": None, "MESA_SHADER_CACHE_DIR": folder}
        users = shlex.join([f"MESA_SHADER_CACHE_DIR={folder}", str(gl), "1"])
        steps = ["1", f"sh={SYSTEM_MESA} {users}", "40", f"sh={SYSTEM_MESA} {gl} 1", "40"]
        session.run([*run, gl, *steps], env=env, expect="llvmpipe")
        ours = list((folder / "radeonsi-pops").rglob("*"))
        check(len(ours) > 80 > len(list(folder.glob("mesa*/*"))) > 0, "the caches are not apart")

    def other_driver(session):
        script = f"{SYSTEM_MESA} {gl} 1; {SYSTEM_MESA} {gl} 1 exit"
        for _ in range(2):
            env = {"XDG_CACHE_HOME": session.tmp}
            text = session.run([*run, "sh", "-c", script], env=env, expect="llvmpipe").text
            check(text.count("gl_process loads another OpenGL driver") == 1, "not said once")

    def under_another_path(session):
        """As Steam's container shows it."""
        (session.tmp / "host").symlink_to(ctx.build / "subprojects/mesa/src/gallium/targets/dri")
        script = f'LD_DEBUG=files LD_LIBRARY_PATH="$PWD/host:$LD_LIBRARY_PATH" {gl} 1'
        text = session.run([*run, "sh", "-c", script], expect="/host/libgallium").text
        check("pops-run:" not in text, "it is taken for another driver")

    def software(session):
        env = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
        text = session.run([*run, gl, "1"], env=env, expect="radeonsi").text
        check(text.count("pops-run:") == 1 and all(name in text for name in env), "not said once")
        text = session.run([*run, gl, "1"], env={"LIBGL_ALWAYS_SOFTWARE": "false"}).text
        check("pops-run:" not in text, "a warning without cause")

    def drirc(session):
        """Mesa's defaults give a program of this name another vendor."""
        program = shutil.copy(ctx.piglit_bin("glinfo"), session.tmp / "maya.bin")
        env = {"LD_LIBRARY_PATH": ctx.piglit_dir / "lib"}
        session.run([*run, program], env=env, expect="GL_VENDOR = ATI")
        session.run([*run, program], env=env | {"DRIRC_CONFIGDIR": "."}, expect="GL_VENDOR = AMD")

    for body in (shared_cache, other_driver, under_another_path, software, drirc):
        yield Case(body.__name__, body)
