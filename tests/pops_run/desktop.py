# SPDX-License-Identifier: MIT
"""--desktop: the program's status and signals pass through, and nothing is left behind."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from harness import Case, check, command

MARK = "POPS_TEST_DESKTOP"

# With Xwayland running, and with a descendant that has left the family and ignores SIGTERM.
BUSY = """xdotool getdisplaygeometry >/dev/null
setsid -f sh -c 'trap "" TERM; exec sleep 1000' >/dev/null
trap 'echo got USR1; exit 7' USR1
echo "$$ $PPID $WAYLAND_DISPLAY /tmp/.X11-unix/X${DISPLAY#:}"
while true; do sleep 0.1; done"""


def marked_processes(mark):
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        try:
            if f"{MARK}={mark}\0".encode() in path.read_bytes():
                found.append(path.parent)
        except OSError:
            continue
    return found


def network_sockets(processes):
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6", "udp", "udp6")]
    rows = [row for t in tables if t.exists() for row in t.read_text().splitlines()[1:]]
    links = {os.path.realpath(fd).rpartition("/")[2] for p in processes for fd in p.glob("fd/*")}
    return links & {f"socket:[{row.split()[9]}]" for row in rows}


def ending(ctx, name, end, status):
    def body(session):
        process = subprocess.Popen(
            [*ctx.pops_run("navi21"), "--desktop", "sh", "-c", BUSY],
            env=os.environ | {MARK: str(session.tmp)},
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        try:
            program, keeper, wayland, x11 = process.stdout.readline().split()
            family = marked_processes(session.tmp)
            named = {(p / "comm").read_text().strip(): int(p.name) for p in family if p.exists()}
            check({"weston", "Xwayland"} <= set(named), f"only {set(named)} run")
            check(not network_sockets(family), "the desktop uses the network")
            x11_socket = os.stat(x11)
            end(named | {"run": process.pid, "program": int(program), "keeper": int(keeper)})
            check(process.wait() == status, f"status {process.returncode}, expected {status}")
        finally:
            process.kill()

        # Only a pops-run that was killed cannot wait for the rest.
        deadline = time.monotonic() + (30 if name.startswith("kill") else 0)
        while marked_processes(session.tmp) and time.monotonic() < deadline:
            time.sleep(0.1)
        check(not marked_processes(session.tmp), "a process is left")
        check(not Path(wayland).parent.exists(), "the desktop's folder is left")
        left = os.path.exists(x11) and os.stat(x11).st_ctime_ns == x11_socket.st_ctime_ns
        check(not left, "the X11 socket is left")

    return Case(f"desktop/ends/{name}", body)


def cases(ctx):
    desktop = [*ctx.pops_run("navi21"), "--desktop"]

    for name, whom, number, status in (
        ("handled-signal", "run", signal.SIGUSR1, 7),
        ("terminated", "run", signal.SIGTERM, -signal.SIGTERM),
        ("program-killed", "program", signal.SIGKILL, -signal.SIGKILL),
        ("compositor-killed", "weston", signal.SIGKILL, 125),
        ("keeper-killed", "keeper", signal.SIGKILL, -signal.SIGKILL),
        ("killed", "run", signal.SIGKILL, -signal.SIGKILL),
    ):
        yield ending(ctx, name, lambda pids, w=whom, n=number: os.kill(pids[w], n), status)
    yield ending(
        ctx, "killed-group", lambda pids: os.killpg(pids["run"], signal.SIGKILL), -signal.SIGKILL
    )

    yield command(
        "desktop/streams",
        ["sh", "-c", 'echo in | "$@"', "sh", *desktop, "sh", "-c", "cat; echo err >&2; exit 42"],
        status=42,
        expect=r"\Ain\nerr\n\Z",
    )
    yield command("desktop/missing", [*desktop, "no-such"], status=127, expect="cannot run")

    def several(session):
        one = [*desktop, "sh", "-c", 'echo "$DISPLAY"; touch $0; until [ -e $1 ]; do :; done']
        text = session.run(["sh", "-c", '"$@" a b & "$@" b a; wait', "sh", *one]).text
        check(len(set(text.split())) == 2, "two desktops share a display")

    def not_installed(session):
        env = {"PATH": session.tmp}
        session.run([*desktop, "true"], env=env, status=125, expect="install the package weston")
        (session.tmp / "weston").symlink_to(shutil.which("weston"))
        session.run([*desktop, "true"], env=env, status=125, expect="install the package xwayland")

    def no_window(session):
        argv = [*desktop, "--report=r", "--screenshot=a b.png", "true"]
        session.run(argv, expect="no window appeared")
        check((session.tmp / "a b.png").read_bytes().startswith(b"\x89PNG"), "there is no picture")
        check(not (session.tmp / "r").read_text(), "the compositor is in the report")

    for body in (several, not_installed, no_window):
        yield Case(f"desktop/{body.__name__}", body)
