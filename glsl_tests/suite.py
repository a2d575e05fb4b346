# SPDX-License-Identifier: MIT
"""Compile and link tests: ours, and those of piglit for GL_ARB_fragment_shader_interlock.

The files are in piglit's formats. Two more comment lines are ours: `message:` gives text that the
log must hold, and `driconf:` names an option to switch on. Nothing is executed, so Mesa's no-op
shim stands in for the GPU.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from harness import Case, Context, Session, check, piglit_result

PIGLIT_COMPILER_TESTS = 20
SHADER_SUFFIXES = (".vert", ".frag", ".comp")


def setting(source: str, name: str) -> str:
    match = re.search(rf"^(?://|#) {name}: (.*)$", source, re.MULTILINE)
    return match[1].strip() if match else ""


def parser_command(ctx: Context, path: Path, source: str) -> list[str]:
    version = setting(source, "glsl_version")
    program = "glslparsertest_gles2" if version.endswith("es") else "glslparsertest"
    link = ["--check-link"] if setting(source, "check_link") == "true" else []
    extensions = setting(source, "require_extensions").split()
    result = setting(source, "expect_result")
    return [ctx.piglit_bin(program), str(path), result, version, *link, *extensions]


def make_case(ctx: Context, name: str, path: Path) -> Case:
    source = path.read_text()
    is_script = path.suffix == ".shader_test"
    argv = ctx.shader_runner(path) if is_script else parser_command(ctx, path, source)
    env = dict(ctx.noop_env("navi21"))
    if option := setting(source, "driconf"):
        env[option] = "true"

    def body(session: Session) -> None:
        log = session.run(argv, env=env).text
        check(piglit_result(log) == "pass", "the test did not pass")
        check("Unsupported SPIR-V capability" not in log, "a capability is missing")

        # A failure for some other reason would pass too. The log may quote the source.
        message = setting(source, "message")
        lines = [line for line in log.splitlines() if "message:" not in line]
        check(any(message in line for line in lines), f"the log lacks '{message}'")

    return Case(name, body)


def cases(ctx: Context) -> Iterable[Case]:
    here = Path(__file__).parent
    for path in sorted(here.glob("*/*")):
        if path.suffix in (*SHADER_SUFFIXES, ".shader_test"):
            yield make_case(ctx, f"{path.parent.name}/{path.stem}", path)

    folder = ctx.piglit_dir / "tests/spec/arb_fragment_shader_interlock/compiler"
    upstream = sorted(folder.glob("*.frag"))
    for path in upstream:
        yield make_case(ctx, f"piglit/{path.stem}", path)

    def all_found(session: Session) -> None:
        check(len(upstream) >= PIGLIT_COMPILER_TESTS, f"{folder} has only {len(upstream)} tests")

    yield Case("piglit/all-found", all_found)
