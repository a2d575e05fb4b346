# SPDX-License-Identifier: MIT
"""pops-run: its command line, the environment that it makes, and what it leaves alone."""

import json
import os
import re
import shutil
import signal
from pathlib import Path

from harness import Case, check, command
from pops_run import desktop, fallback, neighbours, report

NOOP_SHIM = "subprojects/mesa/src/amd/drm-shim/libamdgpu_noop_drm_shim.so"


def environment(session, argv, env=None):
    text = session.run([*argv, "env", "-0"], env=env).text
    return dict(entry.split("=", 1) for entry in text.split("\0") if entry)


def expect_environment(actual, **expected):
    for name, value in expected.items():
        check(actual.get(name) == value, f"{name} is {actual.get(name)!r}, expected {value!r}")


def install(ctx, prefix):
    """pops-run as `meson install` places it, with an empty file for the driver."""
    options = json.loads((ctx.build / "meson-info/intro-buildoptions.json").read_text())
    libdir = prefix / next(o["value"] for o in options if o["name"] == "libdir")
    vendor = libdir / "share/glvnd/egl_vendor.d/50_mesa.json"
    vendor.parent.mkdir(parents=True)
    vendor.touch()
    for library in ("src/sim/libpops_sim.so", "src/tools/watch/libpops_watch.so"):
        (libdir / Path(library).name).symlink_to(ctx.build / library)
    (prefix / "bin").mkdir()
    return Path(shutil.copy(ctx.build / "pops-run", prefix / "bin")), libdir


def command_line_cases(ctx):
    sim = ["--gpu", "navi21"]
    every_gpu = ", ".join(ctx.gpus)
    refusals = {
        "option": (["--frob", "true"], "'--frob'.* --gpu --backend --seed --report --driver"),
        "short-option": (["-x", "true"], "unknown option '-x'"),
        "gpu": (["--gpu", "navi99", "true"], f"'navi99'.*: {every_gpu}$"),
        "backend": ([*sim, "--backend=gcc", "true"], "'gcc'.*: aco, llvm$"),
        "driver": ([*sim, "--driver=radv", "true"], "'radv'.*: pops, stock, zink$"),
        "no-value": (["--gpu"], "--gpu needs a value"),
        "no-program": (sim, "no program"),
        "info-of-a-program": (["--info", "true"], "--info takes no program"),
        "nothing": ([], "no program"),
        "seed-without-gpu": (["--seed=3", "true"], "--seed .* --gpu"),
        "report-without-gpu": (["--report=r", "true"], "--report .* --gpu"),
        "strict-without-gpu": (["--strict", "true"], "--strict .* --gpu"),
        "timing-without-gpu": (["--timing=200", "true"], "--timing .* --gpu"),
        "reading-without-gpu": (["--other-reading=OOO-1", "true"], "--other-reading .* --gpu"),
        "reading": ([*sim, "--other-reading=OOO-9", "true"], "'OOO-9'.*: HELP-1, "),
        "timing-range": ([*sim, "--timing=10001", "true"], "--timing takes .* to 10000"),
        "desktop-without-gpu": (["--desktop", "true"], "--desktop .* --gpu"),
        "screenshot-without-desktop": ([*sim, "--screenshot=s", "true"], "add --desktop"),
        "screenshot-path": ([*sim, "--desktop", "--screenshot=no/s", "true"], "'no/s': No such"),
        "report-path": ([*sim, "--report=no/r", "true"], "report 'no/r': No such file"),
    }
    for seed in ("", "-1", " 1", "1x", "0x10", str(2**64)):
        refusals[f"seed '{seed}'"] = ([*sim, f"--seed={seed}", "true"], f"number .* not '{seed}'")

    run = ctx.build / "pops-run"
    for name, (arguments, message) in refusals.items():
        yield command(f"refuses/{name}", [run, *arguments], status=125, expect=message)
    yield command("help", [run, "--help"], expect=f"--backend(.|\n)*{every_gpu}")
    yield command("missing", [run, *sim, "no-such"], status=127, expect="cannot run 'no-such'")
    yield command("not-a-program", [run, *sim, "/"], status=126, expect="cannot run '/'")


def transparency_cases(ctx):
    shell = [*ctx.pops_run("navi21"), "sh", "-c"]
    yield command("status", [*shell, "exit 42"], status=42)
    yield command("signal", [*shell, "kill -TERM $$"], status=-signal.SIGTERM)
    yield command(
        "arguments",
        [*shell, 'printf "[%s]" "$@"', "sh", "--gpu", "a b", "", "--help"],
        expect=r"\A\[--gpu\]\[a b\]\[\]\[--help\]\Z",
    )


def environment_cases(ctx):
    run = [ctx.build / "pops-run", "--gpu", "vega10"]
    simulator = f"{ctx.build}/src/sim/libpops_sim.so:{ctx.build}/src/tools/watch/libpops_watch.so"

    def defaults(session):
        expect_environment(
            environment(session, run, {"LD_PRELOAD": "", "POPS_SIM_REPORT": "inherited"}),
            POPS_SIM_STRICT=None,
            LD_PRELOAD=simulator,
            POPS_SIM_GPU="vega10",
            POPS_SIM_SEED="1",
            POPS_SIM_REPORT=None,
            radeonsi_sync_compile="true",
            AMD_DEBUG=None,
        )

    def options(session):
        argv = [*run, "--backend=llvm", f"--seed={2**64 - 1}", "--report=a b.json"]
        expect_environment(
            environment(session, argv),
            POPS_SIM_SEED=str(2**64 - 1),
            POPS_SIM_REPORT=str(session.tmp.resolve() / "a b.json"),
            AMD_DEBUG="usellvm",
        )

    def keeps_user_values(session):
        user = {"LD_PRELOAD": "libm.so.6", "LD_LIBRARY_PATH": "/mine", "AMD_DEBUG": "usellvm ps"}
        actual = environment(session, run, user)
        expect_environment(
            actual,
            LD_PRELOAD=f"libm.so.6:{simulator}",
            AMD_DEBUG="usellvm ps",
        )
        check(actual["LD_LIBRARY_PATH"].endswith(":/mine"), "the user's library path is not last")
        actual = environment(session, [*run, "--backend=aco"], user)
        expect_environment(actual, AMD_DEBUG="ps")

    def steam(session):
        actual = environment(session, run, {"SYSTEM_LD_LIBRARY_PATH": "/system"})
        expect_environment(
            actual,
            SYSTEM_LD_LIBRARY_PATH=f"{actual['LD_LIBRARY_PATH']}:/system",
            PRESSURE_VESSEL_FILESYSTEMS_RO=str(ctx.build),
        )
        expect_environment(environment(session, run), PRESSURE_VESSEL_FILESYSTEMS_RO=None)

    def installed(session):
        program, libdir = install(ctx, session.tmp / "my prefix")
        link = session.tmp / "link"
        link.symlink_to(program)
        argv = [link, "--gpu", "navi21"]
        expect_environment(
            environment(session, argv),
            __EGL_VENDOR_LIBRARY_FILENAMES=f"{libdir}/share/glvnd/egl_vendor.d/50_mesa.json",
        )
        session.run([*argv, "cat", "/proc/self/maps"], expect="libpops_sim.so")
        session.run([*argv, "--driver=zink", "true"], status=125, expect="build-reference")
        (libdir / "libpops_sim.so").unlink()
        session.run([*argv, "true"], status=125, expect="cannot read the simulator")

    def unsearchable_prefix(session):
        program, _ = install(ctx, session.tmp / "a:b")
        session.run([program, "--gpu", "navi21", "true"], status=125, expect="holds ':'")

    for body in (defaults, options, keeps_user_values, steam, installed, unsearchable_prefix):
        yield Case(body.__name__, body)


def real_gpu_cases(ctx):
    """Mesa's no-op shim stands in for the machine's own GPU."""
    run = ctx.build / "pops-run"

    def on(gpu):
        return {"LD_PRELOAD": ctx.build / NOOP_SHIM, "AMDGPU_GPU_ID": gpu}

    def loads_our_driver(session):
        output = session.run(
            [run, ctx.piglit_bin("glinfo"), "-auto"], env=on("vega10") | {"LD_DEBUG": "files"}
        )
        check("radeonsi, vega10" in output.text, "the renderer is not radeonsi on vega10")
        check(f"calling init: {ctx.build}/subprojects/mesa/src/egl" in output.text, "not our EGL")
        check("libpops_sim" not in output.text, "the simulator was loaded without --gpu")
        check("pops-run:" not in output.text, "pops-run warned about a GPU that has POPS")

    def info(session):
        version = session.run([run, "--version"]).text.split()[1]
        text = session.run([run, "--info"], env=on("navi21")).text
        expected = rf"GPU: .*navi21.*\nKernel: Linux {re.escape(os.uname().release)}\n"
        expected += rf"Driver: .* Mesa [\d.]+ \(radeonsi-pops-{version}\)\n"
        expected += r"(yes .*\n){3}(no .*\n){3}"
        check(re.fullmatch(expected, text), "that is not what a program gets")
        session.run([run, "--fetch", "--info"], env=on("navi21"), expect=r"(yes .*\n){6}")

    def drirc_of_the_manual(session):
        example = re.search(r"```xml\n([^`]*)", (ctx.root / "docs/fetch.md").read_text())[1]
        (session.tmp / ".drirc").write_text(example)
        env = on("navi21") | {"HOME": session.tmp}
        for name, count in ((re.search('executable="(.*?)"', example)[1], 6), ("other", 3)):
            program = shutil.copy(ctx.build / "pops-check", session.tmp / name)
            text = session.run([run, program, "--info"], env=env).text
            check(text.count("\nyes ") == count, f"{name} gets the wrong extensions")

    yield Case("real/info", info)
    yield Case("real/drirc", drirc_of_the_manual)
    old = on("navi21")
    old["LD_PRELOAD"] = f"{ctx.build}/tests/pops_run/libold_kernel.so:{old['LD_PRELOAD']}"
    cure = r"needs Linux 6\.6.*backports"
    yield command("real/old-kernel", [run, "true"], env=old, status=125, expect=cure)
    yield Case("real/loads_our_driver", loads_our_driver)
    yield command("real/too-old", [run, "true"], env=on("polaris10"), expect="too old.*GFX9")
    yield command("real/choice", [ctx.build / "tests/pops_run/host_choice_test"])
    if not os.path.exists("/sys/module/amdgpu") and not os.path.exists("/sys/module/radeon"):
        yield command("real/none", [run, "true"], status=125, expect="no AMD GPU.*--gpu")


def cases(ctx):
    yield from command_line_cases(ctx)
    yield from transparency_cases(ctx)
    yield from environment_cases(ctx)
    yield from real_gpu_cases(ctx)
    for part in (desktop, fallback, neighbours, report):
        yield from part.cases(ctx)
