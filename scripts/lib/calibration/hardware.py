# SPDX-License-Identifier: MIT
"""The piglit tests that Mesa lists as failing on real Radeons, and so should fail here."""

import re
from collections.abc import Sequence
from pathlib import Path

from .catalog import Test
from .execute import Outcome, Verdict

LISTS = {
    "vega20": "gallium/drivers/radeonsi/ci/gfx9-vega20-fail.csv",
    "raven": "amd/ci/radeonsi-raven-fails.txt",
    "navi10": "gallium/drivers/radeonsi/ci/gfx10-navi10-fail.csv",
    "navi21": "gallium/drivers/radeonsi/ci/gfx10_3-navi21-fail.csv",
    "vangogh": "amd/ci/radeonsi-vangogh-fails.txt",
    "raphael_mendocino": "amd/ci/radeonsi-mendocino-fails.txt",
    "navi31": "gallium/drivers/radeonsi/ci/gfx11-navi31-fail.csv",
    "gfx1201": "gallium/drivers/radeonsi/ci/gfx12-gfx1200-fail.csv",
}

# Why such a test may pass on the simulator.
LENIENCIES = {
    "texgradcube": "the simulator works a cube's level of detail out exactly",
    "sync_control|swap-pixmap-bad|multithread-texture|egl_image_storage": (
        "its result depends on the window system or on the timing of threads"
    ),
    "tes-gs-max-output": "only two small APUs fail it, and every simulated chip has the same rings",
    "statistics_query-clip": "the simulator counts clipped primitives on GFX12 as on the others",
}


def failing_tests(mesa: Path, gpu: str, tests: Sequence[Test]) -> list[Test]:
    """A line names a test or one of its subtests."""
    lines = (mesa / "src" / LISTS[gpu]).read_text().splitlines()
    names = {line.rsplit(",", 1)[0] for line in lines}
    names |= {name.rpartition("@")[0] for name in names}
    return [test for test in tests if test.name in names]


def judge(gpu: str, outcomes: Sequence[Outcome]) -> bool:
    failing = [
        o for o in outcomes if o.verdict in (Verdict.WRONG, Verdict.LISTED, Verdict.EXPLAINED)
    ]
    passing = [o.name for o in outcomes if o.verdict == Verdict.PASS]
    rest = len(outcomes) - len(failing) - len(passing)
    print(f"{gpu}: {len(failing)} fail here too, {len(passing)} pass, {rest} give no verdict")

    explained = True
    for name in passing:
        reason = next((why for names, why in LENIENCIES.items() if re.search(names, name)), None)
        print(f"   {name}: {reason}" if reason else f"FAIL {name} passes, and no reason is known")
        explained &= bool(reason)
    return explained
