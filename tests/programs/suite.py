# SPDX-License-Identifier: MIT
"""Debian's own programs, unmodified, in windows on the simulated desktop."""

import re
import sys
from itertools import product
from pathlib import Path
from tempfile import mkdtemp

import dolphin_log
from PIL import Image, ImageChops

from harness import Case, Result, check

GENERATIONS = ("vega10", "navi21", "navi31", "gfx1201")
PAGE = Path(__file__).with_name("pixel_local_storage.html").resolve().as_uri()
SDL_CUBE = "/usr/libexec/installed-tests/SDL2/testgl2"

# What the simulator needs, beside the manual's command.
CHROMIUM = (
    *("--ignore-gpu-blocklist", "--enable-logging=stderr", "--window-size=320,200"),
    *("--no-sandbox", "--disable-gpu-sandbox", "--disable-gpu-watchdog", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=profile"),
)

# ANGLE's feature for each extension, and the call that it then makes.
SPELLINGS = {
    "NV": ("supportsFragmentShaderInterlockNV", "beginInvocationInterlockNV"),
    "INTEL": ("supportsFragmentShaderOrderingINTEL", "beginFragmentShaderOrderingINTEL"),
    "ARB": ("supportsFragmentShaderInterlockARB", "beginInvocationInterlockARB"),
}
HIDDEN = "-GL_ARB_fragment_shader_interlock -GL_INTEL_fragment_shader_ordering"

DOLPHIN_PACKAGES = ("dolphin-emu", "libegl1", "libgles2")
DOLPHIN = (
    *("Graphics.Settings.PreferGLES=True", "Dolphin.FifoPlayer.LoopReplay=False"),
    *("Graphics.Settings.DumpFramesAsImages=True", "Dolphin.Movie.DumpFrames=True"),
    *("Dolphin.DSP.Backend=No Audio Output", "Dolphin.Core.CPUThread=False"),
)

QUICK_SCENES = ("build", "texture:texture-filter=mipmap", "bump", "jellyfish", "shadow")
SLOW_SCENES = (
    *("buffer", "clear", "conditionals", "desktop", "effect2d", "function", "ideas", "loop"),
    *("pulsar", "refract", "shading:shading=phong", "terrain"),
)


def desktop(ctx, gpu, backend="aco"):
    return [*ctx.pops_run(gpu, backend), "--desktop"]


def manuals_command(ctx, row):
    """What follows pops-run in that row of the manual's table."""
    manual = (ctx.root / "docs/using.md").read_text()
    return re.search(rf"^\| {row} \|.*`pops-run ([^`]*)`", manual, re.MULTILINE)[1].split()


def browse(ctx, session, gpu, backend, *flags, row="Chromium on X11", options=(), **env):
    """Returns the page's verdict, and the GLSL that ANGLE gave the driver."""
    env |= {"HOME": session.tmp, "MESA_SHADER_CAPTURE_PATH": session.tmp, "EGL_PLATFORM": None}
    argv = [*desktop(ctx, gpu, backend), *options, *manuals_command(ctx, row), *CHROMIUM, *flags]
    argv += [f"--app={PAGE}#0"]
    text = session.run(argv, env=env, expect=f"renderer: .*radeonsi {gpu}").text
    said = text.replace(str(ctx.root), "").replace("pops-run: no race found\n", "")
    check("pops-" not in said.replace("radeonsi-pops-", ""), "the simulator or pops-run complained")
    check('"canvas: 192,128,64,255"' in text, "the 2D canvas is lost")
    verdict = re.search(r'"verdict: ([^"]*)"', text)
    check(verdict, "the page gave no verdict")
    return verdict[1], "".join(path.read_text() for path in session.tmp.glob("*.shader_test"))


def chromium(ctx, gpu, backend, extension):
    def body(session):
        others = ",".join(feature for name, (feature, _) in SPELLINGS.items() if name != extension)
        verdict, glsl = browse(ctx, session, gpu, backend, f"--disable-angle-features={others}")
        check(SPELLINGS[extension][1] in glsl, f"ANGLE did not use {extension}")
        check(verdict == "coherent; 0 of 65536 pixels wrong", verdict)

    return Case(f"chromium/{gpu}/{backend}/{extension}", body, timeout=300)


def chromium_fetching(ctx, gpu, backend, window_system):
    def body(session):
        verdict, glsl = browse(ctx, session, gpu, backend, row=f"Chromium on {window_system}")
        check("GL_EXT_shader_framebuffer_fetch " in glsl, "ANGLE did not fetch")
        check(verdict == "coherent; 0 of 65536 pixels wrong", verdict)

    return Case(f"chromium/{gpu}/{backend}/fetch", body, timeout=300)


def chromium_has_no_race(ctx):
    def body(session):
        verdict, _ = browse(ctx, session, "navi21", "aco", options=["--races"])
        check(verdict == "coherent; 0 of 65536 pixels wrong", verdict)

    return Case("chromium/races", body, timeout=300)


def chromium_without_interlock(ctx):
    def body(session):
        verdict, _ = browse(ctx, session, "navi21", "aco", MESA_EXTENSION_OVERRIDE=HIDDEN)
        check(re.match(r"not coherent; [1-9]\d* of", verdict), verdict)

    return Case("chromium/hidden", body, timeout=300)


def qt_modes(ctx, gpu, backend):
    """Its raster engine rounds differently, by more where a mode divides."""

    def body(session):
        def distances(*options):
            program = [sys.executable, Path(__file__).with_name("qt_modes.py")]
            text = session.run([*desktop(ctx, gpu, backend), *options, *program]).text
            return {mode: int(n) for mode, n in re.findall(r"^(\w+): (\d+)$", text, re.MULTILINE)}

        fetching, plain = distances("--fetch"), distances()
        check(len(fetching) == 12, "a mode is missing")
        check(sum(n > 6 for n in plain.values()) == 11, "the modes do not depend on fetch")
        for mode, distance in fetching.items():
            yield Result(mode, distance <= 6, f"a value is {distance} of 255 off")

    return Case(f"qt/{gpu}/{backend}", body)


def dolphin(ctx):
    """Debian 13's, with its own loader and libraries: that of Debian 12 has no OpenGL ES."""
    root = ctx.build / "roots/dolphin"
    libraries = root / "usr/lib/x86_64-linux-gnu"
    script = 'exec "$0"/ld-linux-* --library-path "$LD_LIBRARY_PATH:$0:$0/pulseaudio" "$@"'
    program = ["sh", "-c", script, libraries, root / "usr/games/dolphin-emu-nogui"]
    program += ["-p", "headless", "-v", "OGL", "-e", "log.dff", *(f"-C{s}" for s in DOLPHIN)]

    def wrong_stripes(session, gpu, backend, shaders, *options):
        user = mkdtemp(dir=session.tmp)
        mode = f"-CGraphics.Settings.ShaderCompilationMode={shaders}"
        session.run([*ctx.pops_run(gpu, backend), *options, *program, "-u", user, mode])
        picture = Image.open(f"{user}/Dump/Frames/framedump_1.png").convert("RGB")
        stripes = picture.resize((16, 1), Image.NEAREST).getdata()
        return [i for i, color in enumerate(stripes) if color != dolphin_log.expected(i)]

    def body(session):
        session.run([ctx.root / "scripts/build-root", "trixie", root, *DOLPHIN_PACKAGES])
        (session.tmp / "log.dff").write_bytes(dolphin_log.log())
        check(wrong_stripes(session, "navi21", "aco", 0), "the picture does not depend on fetch")
        for gpu, backend, shaders in product(GENERATIONS, ("aco", "llvm"), (0, 1)):
            wrong = wrong_stripes(session, gpu, backend, shaders, "--fetch")
            name = f"{gpu}/{backend}/{('specialised', 'ubershaders')[shaders]}"
            yield Result(name, not wrong, f"the logic operations {wrong} are wrong")

    return Case("dolphin", body, timeout=1800)


def screenshot(ctx, session, gpu, script, *words, **expectations):
    argv = [*desktop(ctx, gpu), "--screenshot=shot.png", "sh", "-c", script, "sh", *words]
    text = session.run(argv, **expectations).text
    check("pops-run:" not in text, "pops-run complained")
    return Image.open(session.tmp / "shot.png").convert("RGB")


def gears(ctx, gpu, program):
    """They print their rate every five seconds."""

    def body(session):
        script = f"mkfifo rate; stdbuf -oL {program} >rate & grep -m 2 'frames in' rate"
        colors = screenshot(ctx, session, gpu, script).getcolors(1 << 20)
        for channel, least in enumerate((10000, 2000, 2000)):
            area = sum(n for n, c in colors if c[channel] > 90 and sorted(c)[1] < c[channel] / 3)
            check(area > least, f"gear {channel} has {area} pixels")

    return Case(f"{program}/{gpu}", body)


def resizing(ctx, gpu):
    """It answers keys once a frame, which gives the desktop the frames to show it. A key is lost if
    the compositor takes the focus back first, so it is sent again."""

    def body(session):
        script = """ "$1" --resizable --geometry 100x80 --info event >log 2>&1 &
            xdotool search --sync --onlyvisible --name testgl2 windowsize 320 200
            until grep -q 'resized to 320x200' log; do sleep 0.2; done
            for frame in 1 2 3 4 5 6; do
                waits=0
                until [ $(grep -c 'key released' log) -ge $frame ]; do
                    [ $((waits % 40)) = 0 ] && xdotool search --name testgl2 windowfocus key x
                    sleep 0.1; waits=$((waits + 1))
                done
            done"""
        shot = screenshot(ctx, session, gpu, script, SDL_CUBE, env={"SDL_VIDEODRIVER": "x11"})
        grey, width = shot.convert("L").tobytes(), shot.width
        rows = sum(bytes(40) in grey[at : at + width] for at in range(0, len(grey), width))
        check(rows == 200, f"the window's black has {rows} rows")
        check(len(shot.getcolors(1 << 20)) > 1000, "there is no cube")

    return Case(f"sdl2-resizes/{gpu}", body)


def replayed(ctx, gpu, backend, scenes):
    """glmark2 moves by the clock, so apitrace records it, and replays that on both drivers."""

    def body(session):
        benchmarks = [word for scene in scenes for word in ("-b", f"{scene}:nframes=1")]
        record = ["apitrace", "trace", "-o", "trace", "glmark2", "-s", "160x120", *benchmarks]
        script = '"$@" && glretrace -s ours- trace'
        session.run([*desktop(ctx, gpu, backend), "sh", "-c", script, "sh", *record], expect="AMD")
        env = {"WAFFLE_PLATFORM": "surfaceless_egl", "LIBGL_ALWAYS_SOFTWARE": "1"}
        session.run(["eglretrace", "--headless", "-s", "llvmpipe-", "trace"], env=env)

        for scene, path in zip(scenes, sorted(session.tmp.glob("ours-*")), strict=True):
            ours = Image.open(path).convert("RGB")
            theirs = Image.open(str(path).replace("ours-", "llvmpipe-")).convert("RGB")
            apart = sum(max(pixel) > 24 for pixel in ImageChops.difference(ours, theirs).getdata())
            drawn = scene == "clear" or len(ours.getcolors(1 << 16)) > 1
            yield Result(scene, drawn and apart < 160 * 120 // 100, f"{apart} pixels are far apart")

    return Case(f"glmark2/{gpu}/{backend}/{scenes[0]}", body, timeout=600)


def oit_window(ctx):
    def body(session):
        script = """ "$1" --window --size 128 --objects 8 &
            for state in on off on off on off; do
                xdotool search --sync --onlyvisible --name "interlock $state" key --window %1 space
            done
            xdotool search --sync --name 'interlock on' keydown --window %1 Escape; wait $!"""
        expect = r"^interlock on\n(.*\n)*interlock off\n(.*\n)*interlock on$"
        shot = screenshot(ctx, session, "navi31", script, ctx.build / "pops-oit", expect=expect)
        check(len(shot.getcolors(1 << 20)) > 1000, "there is no scene")

    return Case("pops-oit-window", body)


def cases(ctx):
    for i, gpu in enumerate(GENERATIONS):
        for j, extension in enumerate(SPELLINGS):
            for k, backend in enumerate(("aco", "llvm")):
                if ctx.full or (j, k) == (i % 3, i // 3):
                    yield chromium(ctx, gpu, backend, extension)
        if ctx.full or i % 2:
            yield chromium_fetching(
                ctx, gpu, ("aco", "llvm")[i // 2], ("Wayland", "X11 with EGL")[i // 2]
            )
        if ctx.full or i % 2 == 0:
            yield qt_modes(ctx, gpu, ("llvm", "aco")[i // 2])
        for j, program in enumerate(("glxgears", "es2gears_wayland")):
            if ctx.full or i == j:
                yield gears(ctx, gpu, program)
        if ctx.full or gpu == "gfx1201":
            yield resizing(ctx, gpu)
        if ctx.full or gpu == "navi31":
            yield replayed(ctx, gpu, "aco", QUICK_SCENES)
        if ctx.full:
            yield replayed(ctx, gpu, ("aco", "llvm")[i % 2], SLOW_SCENES)
    yield chromium_without_interlock(ctx)
    yield chromium_has_no_race(ctx)
    yield oit_window(ctx)
    if ctx.full:
        yield dolphin(ctx)
