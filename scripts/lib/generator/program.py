# SPDX-License-Identifier: MIT
"""A generated shader as a tree, which stays valid when parts are taken out."""

import re
from dataclasses import dataclass, field


@dataclass
class Statement:
    """In `text`, $N is one of `values` and @N one of `blocks`. Any value may become `id`."""

    text: str
    values: list[str] = field(default_factory=list)
    blocks: list[list["Statement"]] = field(default_factory=list)
    function: str = ""  # if not empty, the text is the body of a function with this name


@dataclass
class Program:
    fixed: list[str]  # settings that the statements rely on
    optional: list[str]
    main: list[Statement]


# Each is there if the program has that setting: a declaration, and the last statements.
_OUTPUTS = {
    "early": ("layout(early_fragment_tests) in;", ""),
    "color": (
        "layout(location = 0) out vec4 color;",
        "color = vec4(unpackUnorm4x8(r0 ^ r1).xyz, float(r2 % 5u) * 0.25);",
    ),
    "dual": (
        "layout(location = 0, index = 1) out vec4 second;",
        "second = vec4(float(r3 & 3u) * 0.25);",
    ),
    "depth-out": ("", "gl_FragDepth = float(r1 & 255u) / 256.0;"),
    "stencil-out": ("", "gl_FragStencilRefARB = int(r2 & 255u);"),
    "mask-out": ("", "gl_SampleMask[0] = int(r3 | r0);"),
    "keep": ("", "OWN[FRAGMENT] += r0 + 3u * r1 + 5u * r2 + 7u * r3;"),
}

# No rounding may come into what a later fragment fetches, and alpha to coverage is all or nothing.
_FETCHING_OUTPUTS = _OUTPUTS | {
    "color": (
        "layout(location = 0) INOUT vec4 color;",
        "color = vec4(unpackUnorm4x8(hash(r0 ^ r1 ^ r3)).xyz, r2 % 5u != 0u);",
    ),
    "dual": (_OUTPUTS["dual"][0], "second = vec4(uvec4(r3) >> uvec4(0, 1, 2, 3) & 1u);"),
}

# c0 to c2 never change, so a helper invocation knows them too.
_VARIABLES = {
    "c0": "hash(uint(CELL) + id * 977u)",
    "c1": "hash(uint(P.y >> 1) + id)",
    "c2": "uint(P.x)",
    "r0": "hash(id + uint(P.x))",
    "r1": "id",
    "r2": "u2",
    "r3": "1u",
}

_HELPERS = {
    "TABLE": "const uint TABLE[24] = uint[]({});".format(
        ", ".join(f"{(i + 3) ** 7 % 1009}u" for i in range(24))
    ),
    "few": "uint few[4] = uint[](1u, 2u, 3u, 4u);",
    "many": "uint many[80];",
    "narrow": "mediump float narrow(highp float x) { return x; }",
    "update": "void update(inout uint word, uint value) { word = word * 33u + value; }",
}


def _lines(block: list[Statement], functions: list[str]) -> list[str]:
    lines = []
    for statement in block:
        own = []
        text = statement.text
        for index, value in enumerate(statement.values):
            text = text.replace(f"${index}", value)
        for line in text.split("\n"):
            if nested := re.fullmatch(r"( *)@(\d)", line):
                inner = _lines(statement.blocks[int(nested[2])], functions)
                own += [nested[1] + part for part in inner]
            else:
                own.append(line)
        if statement.function:
            functions += [f"void {statement.function}() {{", *(f"   {part}" for part in own), "}"]
            own = [f"{statement.function}();"]
        lines += own
    return lines


def to_text(program: Program) -> str:
    settings = program.fixed + program.optional
    fetches = "fetch" in settings
    table = _FETCHING_OUTPUTS if fetches else _OUTPUTS
    outputs = [parts for name, parts in table.items() if name in settings]
    functions: list[str] = []
    main = _lines(program.main, functions)
    last = [statement for _, statement in outputs if statement]

    # A return leaves the outputs as they are, so they must have been written.
    early = [text for text in last if "OWN" not in text] if "return;" in "\n".join(main) else []
    code = "\n".join(functions + main + last)
    used = [name for name in _VARIABLES if re.search(rf"\b{name}\b", code)]

    lines = [" ".join(["//!", *settings]), *(text for text, _ in outputs if text)]
    lines += [text for name, text in _HELPERS.items() if re.search(rf"\b{name}\b", code)]
    lines += [f"uint {', '.join(used)};"] if used else []
    start = [f"{name} = {_VARIABLES[name]};" for name in used]
    start += ["r3 = packUnorm4x8(FETCHED);"] if fetches else []
    start += ["r3 += floatBitsToUint(LAST_DEPTH);"] if "last-depth" in settings else []
    start += ["r3 += uint(LAST_STENCIL);"] if "last-stencil" in settings else []
    start += ["for (int i = 0; i < 80; i++) many[i] = uint(i) + id;"] if "many[" in code else []
    body = [f"   {text}" for text in start + early + main + last]
    return "\n".join([*lines, *functions, "void main() {", *body, "}", ""])
