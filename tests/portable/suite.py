# SPDX-License-Identifier: MIT
"""What we ship, on clean systems. These need root and take long, so they belong to --full."""

import os
import re
from functools import partial

from clean_system import HOME, System, build_root, exclusively, unpack
from flatpak_runtime import Installation

from harness import BACKENDS, Case, Result, check, command

HOUR = 3600
ALL_PASS = r"^total +2\d\d +0 +0 +0$"
SHIM = "subprojects/mesa/src/amd/drm-shim/libamdgpu_noop_drm_shim.so"
SIMULATED = ("./pops-run", "--gpu", "navi21")


def tarball(ctx, suite, session):
    system = System(session, build_root(ctx, session, suite), unpack(ctx, session))
    check(not list(system.root.glob("usr/lib/*/libLLVM*")), "the system has LLVM")

    gpu = {"bookworm": "vega10", "trixie": "navi31"}[suite]
    system.run("./pops-run", "--gpu", gpu, "./pops-check", "--size", "16", expect=ALL_PASS)
    system.run(*SIMULATED, "./pops-oit", "--size", "32", "/tmp/demo.png")

    for part in ("x86_64", "i386"):
        found = system.run(*SIMULATED, "sh", "-c", f"ldd {part}/lib/*.so.0 {part}/lib/libgall*")
        check("LLVM" not in found and "not found" not in found, f"{part} lacks a library")
        ours = f"{HOME}/{part}/fallback/libdrm_amdgpu" in found
        check(ours == (suite == "bookworm" or part == "i386"), f"{part} gets the wrong libdrm")

    system.run(*SIMULATED, "--backend", "llvm", "true", status=125, expect="no LLVM back end")
    system.run(*SIMULATED, "i386/bin/pops-check", status=1, expect="not simulated: .* 32-bit")


def both_architectures(ctx, session):
    """The simulator cannot serve a 32-bit process, so its code and registers are compared."""
    system = System(session, build_root(ctx, session, "trixie"), unpack(ctx, session))

    def dump(part, gpu):
        # A child of a 64-bit shell, under pops-run, with the shim in place of the simulator.
        script = f"LD_PRELOAD=/tmp/shim.so AMD_DEBUG=ib,ps,asm,nooptvariant {part}/bin/pops-check"
        env = {"AMDGPU_GPU_ID": gpu, "GALLIUM_THREAD": "0", "MESA_SHADER_CACHE_DISABLE": "true"}
        shim = [(ctx.root / "build-portable" / part / SHIM, "/tmp/shim.so")]
        argv = [*SIMULATED, "sh", "-c", f"{script} --size 16"]
        output = system.run(*argv, mounts=shim, env=env, status=1, expect="(?s)s_endpgm.*GFX end")

        # Nothing is drawn, so the verdicts are about whatever the buffers held. On GFX9 ACO looks
        # for a disassembler through a 64-bit shell, whose loader complains of a 32-bit shim.
        noise = r"(?m)^(\[ *\d+/\d+\]|ERROR: ld\.so: ).*\n"
        return re.sub(noise, "", output.partition("\ngroup ")[0])

    for gpu in ("vega10", "navi21", "navi31", "gfx1201"):
        yield Result(gpu, dump("x86_64", gpu) == dump("i386", gpu), "the two differ")


def flatpak(ctx, session):
    unpacked, installation = unpack(ctx, session), Installation(session)
    installation.populate(build_root(ctx, session, "trixie"), unpacked)

    def run(drivers, program, *arguments, **expected):
        simulator = {"LD_PRELOAD": "/app/lib/libpops_sim.so", "POPS_SIM_GPU": "gfx1201"}
        options = [f"--env={name}={value}" for name, value in simulator.items()]
        argv = ["run", "--user", *options, f"--command={program}", "test.pops.Program", *arguments]
        return installation.flatpak(*argv, env={"FLATPAK_GL_DRIVERS": drivers}, **expected)

    names = [f"org.freedesktop.Platform.{point}.pops" for point in ("GL", "GL32")]
    for name in names:
        bundle = ctx.root / f"build-portable/{name}-1.4.flatpak"
        installation.flatpak("install", "--user", "-y", "--noninteractive", bundle)
        installation.flatpak("pin", "--user", f"runtime/{name}/x86_64/1.4")

    def prune():
        env = {"FLATPAK_GL_DRIVERS": "default"}
        installation.flatpak("update", "--user", "-y", "--noninteractive", env=env)
        installation.flatpak("uninstall", "--user", "-y", "--noninteractive", "--unused", env=env)

    prune()
    wide, narrow = "/usr/lib/x86_64-linux-gnu/GL/pops", "/app/lib/i386-linux-gnu/GL/pops"
    run("pops:default", f"{wide}/bin/pops-check", "--size=16", "--log=/tmp/log", expect=ALL_PASS)
    for folder in (wide, narrow):
        found = run("pops:default", "sh", "-c", f"LD_PRELOAD= ldd {folder}/lib/libEGL_mesa.so.0")
        check(f"=> {folder}/lib/libgallium" in found, "the driver is not on the linker's path")
        check("LLVM" not in found and "not found" not in found, "the driver lacks a library")

    run("default", "test", "-e", wide, status=1)
    run("pops", "sh", "-c", f"LD_PRELOAD= ldd {wide}/lib/libgall*", expect="amdgpu.* not found")

    installation.flatpak("uninstall", "--user", "-y", "--noninteractive", names[1])
    run("pops:default", "test", "-e", narrow, status=1)
    installation.flatpak("pin", "--user", "--remove", f"runtime/{names[0]}/x86_64/1.4")
    prune()
    run("pops:default", "test", "-e", wide, status=1)


def deb(ctx, session):
    session.run([ctx.root / "scripts/build-deb"])
    package = max(ctx.root.glob("build-release/*.deb"), key=os.path.getmtime)
    session.run(["dpkg-deb", "--extract", package, "root"])

    for backend in BACKENDS:
        start = ["root/usr/bin/pops-run", "--gpu", "navi21", "--backend", backend]
        session.run([*start, "root/usr/bin/pops-oit", "--size", "32", "demo.png"])


def setup_on_debian_13(ctx, session):
    root = session.tmp / "root"
    exclusively(ctx, session, "build-root", "trixie", root)
    session.run(["git", "clone", "-q", ctx.root, root / "checkout"])

    start = ["bwrap", "--bind", root, "/", "--proc", "/proc", "--dev", "/dev", "--cap-add", "ALL"]
    start += [
        word for name in ("hosts", "resolv.conf") for word in ("--ro-bind", *[f"/etc/{name}"] * 2)
    ]
    start += ["--chdir", "/checkout", "--clearenv", "--setenv", "PATH", "/usr/sbin:/usr/bin"]
    session.run([*start, "scripts/demo", "--size", "64"])
    session.run([*start, "scripts/test", "tools/", "piglit_tests/cases/navi21"], expect=" 0 failed")


def cases(ctx):
    if not ctx.full:
        return
    for suite in ("bookworm", "trixie"):
        yield Case(f"tarball/{suite}", partial(tarball, ctx, suite), 2 * HOUR)
    for test in (both_architectures, flatpak, deb, setup_on_debian_13):
        yield Case(test.__name__, partial(test, ctx), 2 * HOUR)
    yield command("series", [ctx.root / "scripts/check-series", "--parts"], timeout=2 * HOUR)
