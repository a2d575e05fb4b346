# SPDX-License-Identifier: MIT
"""The check of layers and includes, on small trees that break one rule each."""

from harness import Case

SOUND = {
    "src/sim/layers.txt": "# lowest first\nlow  what it is\nhigh\n",
    "src/sim/low/a.h": "",
    "src/sim/high/b.h": '#include "low/a.h"\n',
    "src/sim/high/b.c": '#include "high/b.h"\n',
    "tests/unit/t.h": '#include "high/b.h"\n',
}

TREES = {
    "sound": ({}, None),
    "upward": ({"src/sim/low/c.c": '#include "high/b.h"\n'}, "c.c: includes .*b.h, which is above"),
    "unlisted": ({"src/sim/other/c.c": '#include "low/a.h"\n'}, "its folder is not in"),
    "circle": (
        {"src/sim/low/a.c": '#include "c.h"\n', "src/sim/low/c.h": '#include "a.h"\n'},
        "a circle of includes: src/sim/low/",
    ),
    "into-tests": ({"src/tool.c": '#include "t.h"\n'}, "belongs to the tests"),
    "crowded": ({f"src/sim/low/m{i}.c": "" for i in range(16)}, "low: 17 modules"),
}


def tree_case(ctx, name, files, message):
    def body(session):
        for path, text in (SOUND | files).items():
            (session.tmp / path).parent.mkdir(parents=True, exist_ok=True)
            (session.tmp / path).write_text(text)
        argv = [ctx.root / "scripts/lib/lint_layers.py", session.tmp]
        session.run(argv, status=int(bool(message)), expect=message)

    return Case(name, body)


def cases(ctx):
    for name, (files, message) in TREES.items():
        yield tree_case(ctx, name, files, message)
