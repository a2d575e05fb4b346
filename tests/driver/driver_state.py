# SPDX-License-Identifier: MIT
"""Tests of the registers at each draw, read from the driver's dump of its command buffers.

A granularity that is too coarse, or a bit that is left set, gives the right picture, so a run
cannot show it. Mesa's packet printer aborts on GFX9; the simulator judges that generation.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from driver_probe import BARE, ORDERING, PIXEL, PLAIN, SAMPLE, Probe, shader

from harness import check

Draw = dict[str, str]  # from REGISTER.FIELD to its value


def draws(probe: Probe, *steps: str) -> list[Draw]:
    log = re.sub(r"\x1b\[[0-9;]*m", "", probe.run(*steps, debug="ib"))
    found: list[Draw] = []
    state: Draw = {}
    register = ""

    for line in log.splitlines():
        if match := re.search(r"(\w+) <- ", line):
            register = match[1]
        if "PS_PARTIAL_FLUSH" in line:
            state["PS_PARTIAL_FLUSH"] = "1"
        elif match := re.fullmatch(r"\s+(\w+) = (\w+).*", line):
            state[f"{register}.{match[1]}"] = match[2]
        elif re.search(r" CLEAR_STATE\b", line):
            state = {}
        elif re.search(r" DRAW_INDEX_AUTO\b", line):
            found.append(dict(state))
            state.pop("PS_PARTIAL_FLUSH", None)
    return found


def expect(found: list[Draw], name: str, *values: int | str, unwritten: int | None = None) -> None:
    """`unwritten` stands for a register that the driver may leave as the hardware starts it. The
    field must be written for some draw all the same, so that a wrong name cannot pass."""
    check(any(name in draw for draw in found), f"{name} is never written")
    actual = [draw.get(name, str(unwritten)) for draw in found]
    check(actual == [str(value) for value in values], f"{name} is {actual}, expected {values}")


def expect_never_set(found: list[Draw], register: str, field: str) -> None:
    fields = {name for draw in found for name in draw if name.startswith(f"{register}.")}
    check(not fields or f"{register}.{field}" in fields, f"{register} has no {field}")
    check(all(draw.get(f"{register}.{field}", "0") == "0" for draw in found), f"{field} is set")


def expect_granularity(probe: Probe, found: list[Draw], *log_samples: int) -> None:
    name = "POPS_OVERLAP_NUM_SAMPLES" if probe.generation < 11 else "OVERRIDE_INTRINSIC_RATE"
    expect(found, f"DB_SHADER_CONTROL.{name}", *log_samples)


def on_and_off(probe: Probe) -> None:
    """STATE-1 to STATE-3, STATE-5, within one command buffer and across several"""
    for flush in ("", "flush"):
        draw = f"draw {flush}"
        found = draws(probe, "target=0", PLAIN, draw, PIXEL, draw, draw, PLAIN, draw, BARE, draw)
        enabled = (0, 1, 1, 0, 1)

        expect(found, "DB_SHADER_CONTROL.PRIMITIVE_ORDERED_PIXEL_SHADER", *enabled)
        if probe.generation >= 11:
            expect(found, "DB_SHADER_CONTROL.OVERRIDE_INTRINSIC_RATE_ENABLE", *enabled)
            expect(found, "SPI_SHADER_PGM_RSRC2_PS.LOAD_COLLISION_WAVEID", *(0,) * len(enabled))
            expect_never_set(found, "PA_SC_SHADER_CONTROL", "LOAD_COLLISION_WAVEID")
        else:
            expect(found, "SPI_SHADER_PGM_RSRC2_PS.LOAD_COLLISION_WAVEID", *enabled)
            expect(found, "PA_SC_SHADER_CONTROL.LOAD_COLLISION_WAVEID", *enabled, unwritten=0)


def export_space(probe: Probe) -> None:
    """EXPORT-2"""
    found = draws(probe, "empty-target=0", BARE, "draw", shader("UPDATE;"), "draw")
    formats = ("SPI_SHADER_32_R", "SPI_SHADER_ZERO")
    expect(found, "SPI_SHADER_COL_FORMAT.COL0_EXPORT_FORMAT", *formats)
    expect(found, "CB_SHADER_MASK.OUTPUT0_ENABLE", 0, 0)
    expect(found, "DB_SHADER_CONTROL.KILL_ENABLE", 0, 0)


def granularity_follows_state(probe: Probe) -> None:
    """STATE-4 to STATE-6"""
    found = draws(
        probe,
        *("target=4", SAMPLE, "draw", PIXEL, "draw", SAMPLE, "draw"),
        "off=multisample draw on=multisample draw target=8 draw empty-target=2 draw",
        "target=0 draw on=line-smooth lines",
    )
    expect_granularity(probe, found, 2, 0, 2, 0, 2, 3, 1, 0, 0)


def ordering_follows_sample_shading(probe: Probe) -> None:
    """STATE-7"""
    found = draws(
        probe,
        *("target=4", ORDERING, "draw on=sample-shading draw off=sample-shading draw"),
        *(shader("ORDER; imageStore(image, P, vec4(gl_SampleID));"), "draw"),
        *(shader("ORDER; BEGIN; imageStore(image, P, vec4(gl_SampleID)); END;"), "draw"),
        *(ORDERING, "empty-target=4 draw on=sample-shading draw"),
    )
    expect_granularity(probe, found, 0, 2, 0, 2, 0, 0, 2)


def depth_samples_without_depth(probe: Probe) -> None:
    """STATE-8: the count follows the framebuffer, down as well as up, and for plain draws too"""
    found = draws(
        probe, SAMPLE, "target=4 draw empty-target=8 draw target=0 draw target=8 draw", PLAIN,
        "target=0 draw",
    )  # fmt: skip
    expect(found, "DB_Z_INFO.NUM_SAMPLES", 2, 3, 0, 3, 0)


def never_drains(probe: Probe) -> None:
    """WA-2, in the state in which Vega10 has to"""
    found = draws(probe, SAMPLE, "target=8 draw")
    expect(found, "DB_DFSM_CONTROL.POPS_DRAIN_PS_ON_OVERLAP", 0)


def blending_order(probe: Probe) -> None:
    """STATE-11"""
    found = draws(probe, "target=0", PLAIN, "draw", PIXEL, "draw", PLAIN, "draw")
    expect(found, "DB_RENDER_CONTROL.OREO_MODE", "OMODE_O_THEN_B", "OMODE_BLEND", "OMODE_O_THEN_B")


def flush_between_granularities(probe: Probe) -> None:
    """STATE-9: only where the count changes, even with a plain draw in between"""
    found = draws(
        probe,
        *("target=4", SAMPLE, "draw draw", PIXEL, "draw", BARE, "draw", PLAIN, "draw"),
        *(SAMPLE, "draw off=multisample draw", PIXEL, "draw"),
    )
    expect(found[1:], "PS_PARTIAL_FLUSH", 0, 1, 0, 0, 1, 1, 0, unwritten=0)


def blend_workaround(probe: Probe) -> None:
    """WA-3"""
    found = draws(probe, "target=0 on=blend", PLAIN, "draw", PIXEL, "draw", PLAIN, "draw")
    rate = 2 if probe.generation == 11 else 0
    expect_granularity(probe, found, rate, 0, rate)


def no_coarse_shading(probe: Probe) -> None:
    """VRS-2"""
    register = "DB_VRS_OVERRIDE_CNTL" if probe.generation < 11 else "PA_SC_VRS_OVERRIDE_CNTL"
    body = "color = imageLoad(image, ivec2(0));"
    flat, ordered = (
        shader(body, "out vec4 color;"),
        shader(f"BEGIN; {body} END;", "out vec4 color;"),
    )

    for option, mode in (("false", "PASSTHRU"), ("true", "MIN")):
        coarse = replace(probe, options={"radeonsi_vrs2x2": option})
        found = draws(coarse, "target=0", flat, "draw", ordered, "draw")
        modes = [draw[f"{register}.VRS_OVERRIDE_RATE_COMBINER_MODE"] for draw in found]
        check([m.rpartition("_")[2] for m in modes] == ["OVERRIDE", mode], f"modes are {modes}")


def intrawave_bits(probe: Probe) -> None:
    """WAVE-1: a shader with a vote falls back to separate waves"""
    voting = shader(
        "BEGIN; if (anyInvocationARB(P.x > 1)) UPDATE; END;", extension="ARB_shader_group_vote"
    )
    for option, bit in (("false", 0), ("true", int(probe.generation < 11))):
        chosen = replace(probe, options={"radeonsi_pops_intrawave": option})
        found = draws(chosen, "target=0", BARE, "draw", voting, "draw", BARE, "draw", PLAIN, "draw")
        if bit:
            expect(found, "PA_SC_SHADER_CONTROL.LOAD_INTRAWAVE_COLLISION", bit, 0, bit, 0)
        else:
            expect_never_set(found, "PA_SC_SHADER_CONTROL", "LOAD_INTRAWAVE_COLLISION")
        expect(found, "SPI_SHADER_PGM_RSRC2_PS.LOAD_INTRAWAVE_COLLISION", bit, 0, bit, 0)


def in_order_after_plain_draw(probe: Probe) -> None:
    """OOO-1, on the simulator: only the change of shader turns the reordering off."""
    declarations = """layout(location = 1) flat in uint instance;
        layout(binding = 0) buffer data { uint words[]; };"""
    plain = shader("if (instance == 1000u) words[0] = 1u;", declarations)
    fold = "words[P.y * 64 + P.x] = words[P.y * 64 + P.x] * 3u + instance;"
    ordered = shader(f"BEGIN; {fold} END;", declarations)
    expected = reduce(lambda word, instance: word * 3 + instance, range(8))

    simulator = tuple(probe.ctx.pops_run(probe.gpu, probe.backend))
    simulated = replace(probe, wrapper=simulator, options={"LD_PRELOAD": None})
    log = simulated.run("empty-target=0", plain, "draw", ordered, "instances=8 values")
    values = set(re.findall(r"^value: (\d+)", log, re.MULTILINE))
    check(values == {str(expected)}, f"{len(values)} different values, expected only {expected}")


def compression_returns(probe: Probe) -> None:
    """A fetching draw takes it away only where it must, and only until the next clear."""
    body = "gl_FragDepth = color.x; color += varying_value;"
    fetching = shader(body, "inout vec4 color;", "EXT_shader_framebuffer_fetch")
    probe = replace(probe, options={"radeonsi_pops_fbfetch": "true"})
    steps = ["on=depth-test large target=0 clear", fetching, "draw", PLAIN, "draw"]
    after_fetch, after_clear = (draws(probe, *steps, *more)[-1:] for more in ([], ["clear draw"]))

    if probe.generation >= 12:
        expect(after_fetch + after_clear, "PA_SC_HIZ_INFO.SURFACE_ENABLE", 0, 1)
        return
    expect(after_fetch + after_clear, "DB_Z_INFO.TILE_SURFACE_ENABLE", 0, 1)
    if probe.generation >= 11:
        expect(after_fetch + after_clear, "CB_COLOR0_FDCC_CONTROL.FDCC_ENABLE", 1, 1)
    else:
        expect(after_fetch + after_clear, "CB_COLOR0_INFO.DCC_ENABLE", 0, 1)


TESTS: list[Callable[[Probe], None]] = [
    on_and_off,
    export_space,
    granularity_follows_state,
    ordering_follows_sample_shading,
    flush_between_granularities,
    blend_workaround,
    no_coarse_shading,
    intrawave_bits,
    compression_returns,
]
TESTS_FROM_GFX11 = [depth_samples_without_depth, blending_order]
