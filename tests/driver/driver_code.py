# SPDX-License-Identifier: MIT
"""Tests of the machine code: what a run cannot show, or would only show on an unlucky schedule."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from driver_probe import BARE, PIXEL, PRELUDE, Probe, shader
from driver_state import draws, expect

from harness import check

ENTER = r"s_wait_event|pops_exiting_wave_id|s_sleep"
DONE = r"s_sendmsg .*ORDERED_PS_DONE"
LAST_EXPORT = r"^exp(ort)? .*\bdone\b"
LOAD = r"^(image|buffer)_load"
STORE = r"^(image|buffer)_store"
SAMPLE = r"^image_sample"
SCALAR_LOAD = r"^s_(buffer_)?load"
INTERPOLATION = r"^v_interp|param_load"


def grep(pattern: str, lines: list[str]) -> list[int]:
    return [index for index, line in enumerate(lines) if re.search(pattern, line)]


def count(pattern: str, lines: list[str]) -> int:
    return len(grep(pattern, lines))


@dataclass(frozen=True)
class Code:
    """The instructions of a pixel shader in the order of their addresses."""

    generation: float
    log: str
    lines: list[str]

    @property
    def entry(self) -> int:
        waits = grep(ENTER, self.lines)
        check(waits, "the shader never waits for overlapped waves")
        return waits[-1]

    @property
    def exit(self) -> int:
        exits = grep(DONE if self.generation < 11 else LAST_EXPORT, self.lines[self.entry :])
        check(exits, "the shader never leaves the section")
        return self.entry + exits[0]

    @property
    def before(self) -> list[str]:
        return self.lines[: self.entry]

    @property
    def section(self) -> list[str]:
        return self.lines[self.entry + 1 : self.exit]

    @property
    def has_parts(self) -> bool:
        return "epilog disassembly" in self.log

    @property
    def early_exit(self) -> list[str]:
        """A main part jumps over it to the epilog. A whole shader has it after its end."""
        end = grep("s_endpgm", self.lines)[0]
        if self.has_parts:
            return self.lines[grep("^s_branch", self.lines[:end])[-1] + 1 : end]
        return self.lines[end + 1 :]

    @property
    def store_wait(self) -> str:
        if self.generation < 10:
            return r"vmcnt\(0\)"
        return r"s_waitcnt_vscnt null, 0x0" if self.generation < 12 else r"storecnt\S* 0x0"

    def check_coherent(self, pattern: str, lines: list[str] | None = None) -> None:
        """MEM-4, for each instruction that matches, by default in the section."""
        accesses = [line for line in lines or self.section if re.search(pattern, line)]
        check(accesses, f"the section lacks /{pattern}/")

        for line in accesses:
            if self.generation >= 12:
                needed = ["scope:SCOPE_DEV"]
            elif "_store" in line and self.generation >= 11:
                # A store always reaches L2. These would ask to keep it out of the caches.
                check(not {"slc", "dlc"} & set(line.split()), f"'{line}' has a cache hint")
                needed = []
            elif "_store" in line:
                needed = ["glc"]
            else:
                needed = ["glc", "dlc"] if 10 <= self.generation < 11 else ["glc"]
            check(set(needed) <= set(line.split()), f"'{line}' lacks {needed}")

    def check_released(self) -> None:
        """MEM-2"""
        after_stores = self.section[grep(STORE, self.section)[-1] :]
        check(count(self.store_wait, after_stores), "the section ends with a store in flight")

    def statistic(self, name: str) -> int:
        return int(re.findall(rf"^{name}: (\d+)", self.log, re.MULTILINE)[-1])


def parse(probe: Probe, log: str) -> Code:
    listing = log.rpartition("Shader main disassembly:")[2].partition("*** SHADER CONFIG")[0]
    lines = [line.partition(";")[0].strip() for line in listing.splitlines() if line[:1] == "\t"]
    check(count("s_endpgm", list(filter(None, lines))), "no pixel shader was printed")
    return Code(probe.generation, log, list(filter(None, lines)))


def compile_shader(probe: Probe, source: str, target: str = "target=0", debug: str = "") -> Code:
    return parse(probe, probe.run(target, source, "draw", debug=f"ps,asm,{debug}"))


def entry_and_exit(probe: Probe) -> None:
    """ENTER-4 to ENTER-12, EXIT-1 to EXIT-4, EXPORT-1"""
    code = compile_shader(probe, BARE, "empty-target=0")

    if probe.generation >= 11:
        event = "s_wait_event 0x2" if probe.generation >= 12 else "s_wait_event 0x0"
        check(code.lines[code.entry] == event, f"expected {event}")
        check(not count(rf"{DONE}|s_setreg", code.lines), "GFX11+ has no packer and no message")
    else:
        gfx9 = probe.generation < 10
        packer = grep(r"s_setreg_b32 .*" + ("MODE, 24, 2" if gfx9 else "PACKER, 0, 3"), code.lines)
        check(len(packer) == 1 and packer[0] < code.entry, "the packer is not set once, first")
        check(count(r"^s_cbranch", code.lines[: packer[0]]), "it polls without an overlap")
        check(count("s_sleep 3" if gfx9 else "s_sleep 0xffff", code.lines) == 1, "wrong sleep")
        check(count(DONE, code.lines) == 1, "the message is not sent exactly once")

    check(count(LAST_EXPORT, code.lines[code.exit :]) == 1, "there is no final export")
    check(code.has_parts == (probe.debug != "mono"), "the shader has the other form")
    code.check_coherent(LOAD)
    code.check_coherent(STORE)
    code.check_released()


def no_calls_cost_nothing(probe: Probe) -> None:
    def whole(source: str) -> list[str]:
        log = probe.run("empty-target=0", source, "draw", debug="ps,asm")
        return [line for line in log.splitlines() if "source_blake3" not in line]

    plain = whole(f"{PRELUDE}void main() {{ UPDATE; }}\n")
    check(count("image_store", plain), "no pixel shader was printed")
    check(whole(shader("UPDATE;")) == plain, "the directives change the shader")
    qualified = shader("UPDATE;", "layout(sample_interlock_ordered) in;")
    check(whole(qualified) == plain, "the qualifier changes the shader")


def read_only_section(probe: Probe) -> None:
    """MEM-3, MEM-6: a uniform load is neither scalar nor merged with an earlier one"""
    source = shader(
        "float early = value; BEGIN; float late = value; END; color = vec4(early, late, 0, 0);",
        "layout(binding = 0) readonly buffer data { float value; }; out vec4 color;",
    )
    code = compile_shader(probe, source)
    code.check_coherent(LOAD)
    load_wait = r"loadcnt\S* 0x0" if probe.generation >= 12 else r"vmcnt\(0\)"
    after_load = code.section[grep(LOAD, code.section)[-1] :]
    check(count(load_wait, after_load), "the section ends with a load in flight")


def bindless_store(probe: Probe) -> None:
    """MEM-2: Mesa drops the release of a shader whose only image is bindless"""
    source = shader(
        "BEGIN; imageStore(handle, P, vec4(1)); END;",
        "layout(bindless_image, rgba8) uniform image2D handle;",
        "ARB_bindless_texture",
    )
    for debug in ("", "nopopsshrink"):
        compile_shader(probe, source, debug=debug).check_released()


def load_between_fetches(probe: Probe) -> None:
    """MEM-1: grouping the two fetches must not take the load along"""
    body = """vec4 a = texture(sampler, varying_value.xy);
        BEGIN; vec4 d = imageLoad(image, P); color = a + texture(sampler, d.xy); END;"""
    for debug in ("", "nopopsshrink"):
        code = compile_shader(probe, shader(body, "out vec4 color;"), debug=debug)
        check(not count(LOAD, code.before), "the ordered load is above the wait")
        code.check_coherent(LOAD)


def discard_inside(probe: Probe) -> None:
    """KILL-1 to KILL-3, with the driver's kill for infinite interpolants on"""
    body = """BEGIN; vec4 d = imageLoad(image, P); imageStore(image, P, d + 0.5);
        if (d.x > 0.5) discard;
        imageStore(image, P, interpolateAtOffset(varying_value, d.xy)); END;"""
    killing = replace(probe, options={"radeonsi_no_infinite_interp": "true"})
    code = compile_shader(killing, shader(body))
    code.check_released()

    if probe.backend == "llvm":
        check(not count(r"s_cbranch_scc0|v_cmp_class", code.section[:-8]), "it can exit in there")
    else:
        early_exit = code.early_exit
        check(count(code.store_wait, early_exit), "the early exit has stores in flight")
        check(count(DONE, early_exit) == (probe.generation < 11), "the early exit does not leave")


def early_exit_target(probe: Probe) -> None:
    """EXPORT-1: with an unused colour output, only the depth export has space"""
    body = """if (varying_value.x > 0.5) discard;
        BEGIN; UPDATE; END; color = vec4(1); gl_SampleMask[0] = 1;"""
    source = shader(body, "out vec4 color;")
    code = compile_shader(probe, source, "empty-target=4")
    exports = [code.lines[index] for index in grep(LAST_EXPORT, code.lines)]
    check(len(exports) == 2, "expected one export for each exit")
    if code.has_parts and probe.generation >= 11:
        found = draws(probe, "empty-target=4", source, "draw")
        expect(found, "SPI_SHADER_COL_FORMAT.COL0_EXPORT_FORMAT", "SPI_SHADER_32_R")
    else:
        check(not count("mrt0", exports), "an exit exports to a target without space")


def stipple_exit(probe: Probe) -> None:
    """EXPORT-1: the prolog's exit, too, exports to a target that has space"""
    log = probe.run("compat empty-target=0 on=stipple", BARE, "draw", debug="ps,asm")
    listing = log.rpartition("Pixel Shader:")[2]
    targets = re.findall(r"^\s*exp(?:ort)? (\w+).*\bdone\b", listing, re.MULTILINE)
    wanted = "mrt0" if probe.generation >= 11 else "null"
    check(targets == [wanted] * 2, f"the exits export to {targets}")


def scratch(probe: Probe) -> None:
    """ENTER-3: seven user SGPRs and PRIM_MASK come first, the scratch offset last"""
    body = """float big[300]; for (int i = 0; i < P.x; i++) big[i] = float(i);
        BEGIN; imageStore(image, P, vec4(big[int(imageLoad(image, P).x)])); END;"""
    code = compile_shader(probe, shader(body))
    check(code.statistic("Scratch") > 0, "the shader has no scratch")
    code.check_released()
    if probe.generation < 11:
        check(count(r"^s_(bitcmp1_b32|lshr_b32 s\d+,) s8, 31", code.before), "s8 is not tested")
        check(count(r"^s_add_u32 \w+, \w+, s9$", code.before), "s9 is not the scratch offset")


def ordering(probe: Probe) -> None:
    """EXIT-5: one wait for all calls, and the end after the last access"""
    body = """imageStore(image, P + 1, vec4(1));
        for (int i = 0; i < P.x; i++) ORDER;
        ORDER; imageStore(image, P, texelFetch(sampler, P, 0) + texture(sampler, vec2(P)));"""
    code = compile_shader(probe, shader(body))
    check(count(r"s_wait_event|s_sleep", code.lines) == 1, "expected one wait")
    code.check_coherent(LOAD)
    code.check_coherent(SAMPLE)
    code.check_released()
    code.check_coherent(STORE, code.before)


def ordered_buffer_texture(probe: Probe) -> None:
    """The fetch becomes a buffer load, which must still be ordered."""
    body = "ORDER; imageStore(image, P, texelFetch(texels, P.x));"
    code = compile_shader(probe, shader(body, "layout(binding = 1) uniform samplerBuffer texels;"))
    code.check_coherent("^buffer_load_format")


def dual_source(probe: Probe) -> None:
    """MEM-7"""
    outputs = (
        "layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;"
    )
    source = shader("BEGIN; UPDATE; END; a = b = varying_value;", outputs)
    code = compile_shader(probe, source, "target=0 on=blend dual-source")
    exports = grep("^exp", code.lines)
    check(len(exports) == 2, "expected two exports")
    after_store = code.lines[grep(STORE, code.lines)[-1] : exports[0]]
    check(count(code.store_wait, after_store), "the first export finds a store in flight")


def barriers(probe: Probe) -> None:
    """One stays if another pixel, sample or layer could tell, and costs nothing otherwise."""

    def waits(at: str, state: str, declarations: str = "") -> bool:
        body = f"imageStore(image, P, vec4(1)); memoryBarrier(); imageStore(other, {at}, vec4(1));"
        declarations += "layout(binding = 1, rgba8) coherent uniform image2D other;"
        code = compile_shader(probe, shader(f"BEGIN; {body} END;", declarations), state, "mono")
        first, second = grep(STORE, code.section)
        return count(code.store_wait, code.section[first:second]) > 0

    own = "ivec2(floor(gl_FragCoord.xy))"
    check(not waits(own, "target=0") and not waits("P", "target=4"), "a needless barrier stays")
    check(waits("P + 1", "target=0"), "the barrier is gone, though another pixel could tell")
    check(waits("P.yx", "target=0"), "the barrier is gone, though another pixel could tell")
    check(waits("P", "target=4 on=sample-shading"), "the barrier is gone under sample shading")
    check(waits("P", "target=4", "layout(sample_interlock_ordered) in;"), "it is gone per sample")
    check(waits("P", "empty-target=0 layers=2"), "the barrier is gone with layers")


def clock(probe: Probe) -> None:
    """ARB_shader_clock: no code moves across it."""
    body = """BEGIN; vec4 d = imageLoad(image, P); uint now = clock2x32ARB().x;
        imageStore(image, P, d + float(now) + texture(sampler, varying_value.xy)); END;"""
    code = compile_shader(probe, shader(body, extension="ARB_shader_clock"))
    order = [grep(step, code.section)[:1] for step in (LOAD, "s_memtime|s_getreg|rtn_b64", SAMPLE)]
    check(all(order) and order == sorted(order), f"load, clock and sample are at {order}")


def atomics(probe: Probe) -> None:
    """MEM-4"""
    source = shader("BEGIN; atomicAdd(v[P.x], 1); END;", "buffer data { int v[]; };")
    code = compile_shader(probe, source)
    check(count(code.store_wait, code.section), "the section ends with an atomic in flight")
    if probe.generation >= 12:
        code.check_coherent("^buffer_atomic")


def spirv(probe: Probe) -> None:
    """ENTER-1: sections in both sides of a branch become one"""
    script = probe.ctx.root / "glsl_tests/spirv/sections-in-both-branches.shader_test"
    log = probe.session.run(probe.ctx.shader_runner(script), env=probe.environment("ps,asm")).text
    code = parse(probe, log)
    check(count(r"s_wait_event|s_sleep", code.lines) == 1, "expected one wait")
    check(count(STORE, code.section) == count(STORE, code.lines), "a store is outside")
    code.check_released()


WRAPPED = shader(
    """BEGIN;
    vec4 d = imageLoad(image, P);
    vec4 c = texture(sampler, varying_value.xy) * scale;
    for (int i = 0; i < rounds; i++) c = sin(c);
    color = sqrt(d);
    if (d.a < 1.0) { memoryBarrier(); imageStore(image, P, d + exp(c)); memoryBarrier(); }
    END;""",
    "uniform float scale; uniform int rounds; out vec4 color;",
)


def shrinking(probe: Probe) -> None:
    """ENTER-14: neither back end moves work back in, and the debug switch leaves it there"""
    code = compile_shader(probe, WRAPPED)
    as_written = compile_shader(probe, WRAPPED, debug="nopopsshrink")

    for work in (SAMPLE, "^v_sin", "^v_exp", SCALAR_LOAD):
        check(not count(work, code.section), f"/{work}/ is in the section")
        check(count(work, as_written.section), f"/{work}/ leaves without the pass")
    check(not count(INTERPOLATION, code.section), "the section interpolates")
    check(not count("v_readfirstlane", code.section), "a descriptor is in VGPRs")
    check(not count("^v_sqrt", code.section[: grep(STORE, code.section)[0]]), "the store is late")
    if probe.generation < 11:
        check(not count("^v_sqrt", code.section), "output work is in the section")
    code.check_released()


def loads_together(probe: Probe) -> None:
    body = """BEGIN; vec4 a = sqrt(imageLoad(image, P));
        if (a.x > 0.5) imageStore(image, P, a + imageLoad(image, P + 1));
        imageStore(other, P, imageLoad(other, P) * 0.5); END;"""
    other = "layout(binding = 1, rgba8) restrict uniform image2D other;"
    code = compile_shader(probe, shader(body, other))
    loads = grep(LOAD, code.section)
    check(len(loads) == 3, "expected three loads")
    check(
        not count("s_wait(cnt |_load)", code.section[loads[0] : loads[2]]), "one awaits the other"
    )


def stores_overlap(probe: Probe) -> None:
    """On GFX9, waiting for a load after a store would wait for that store too."""
    body = """BEGIN; vec4 a = imageLoad(image, P), b = imageLoad(image, P + 1);
        if (a.x > 0.5) imageStore(image, P, a * a);
        imageStore(image, P + 1, b * b); END;"""
    code = compile_shader(probe, shader(body))
    first, last = grep(STORE, code.section)
    between = code.section[first:last]
    check(not count(code.store_wait, between), "the second store waits for the first")


WORDS = """layout(binding = 1, r32ui) uniform uimage2D words;
    #define SCALE(at) imageStore(words, at, imageLoad(words, at) * 3u)
    layout(binding = 0) buffer first { uint a[]; };
    layout(binding = 1) buffer second { uint b[]; };"""


def one_trip(probe: Probe) -> None:
    """A load after a store goes out with the first, and again only if two bindings overlap."""
    for body, again in (
        ("a[P.x] += 1u; a[P.y] *= 3u;", 0),
        ("a[P.x] += 1u; b[P.y] *= 3u;", 1),
        (
            "SCALE(P); SCALE(P.yx);",
            0,
        ),
    ):
        section = compile_shader(probe, shader(f"BEGIN; {body} END;", WORDS)).section
        late = section[grep(STORE, section)[0] :]
        check(count(LOAD, section) - count(LOAD, late) == 2, f"a load is late in '{body}'")
        check(count(LOAD, late) == again, f"{count(LOAD, late)} loads follow a store in '{body}'")
        check(not again or count("s_cbranch", late[: grep(LOAD, late)[0]]), "it always reloads")


def loads_that_stay(probe: Probe) -> None:
    """Each may see a store of another invocation, or one that converts its value."""
    for body in (
        "a[P.x] = 1u; while (a[P.y] == 0u) {} a[0] = 2u;",
        "a[P.x] = 1u; memoryBarrier(); a[0] = a[P.y];",
        "a[P.x] = 1u; b[1] = atomicAdd(b[0], 1u); a[0] = a[P.y];",
        "imageStore(image, P, varying_value); imageStore(image, P + 1, imageLoad(image, P.yx));",
    ):
        section = compile_shader(probe, shader(f"BEGIN; {body} END;", WORDS)).section
        check(grep(STORE, section)[0] < grep(LOAD, section)[0], f"the load moved in '{body}'")


def short_loop(probe: Probe) -> None:
    def loops(limit: int, debug: str = "") -> bool:
        body = f"""BEGIN; uint v = a[P.x];
            for (uint i = 0u; i < {limit}u && v != i; i++) {{
                if (v % 7u == i) break;
                v = (v * 5u + i) >> 3;
                if (v % 3u == 0u) break;
            }}
            a[P.x] = v; END;"""
        section = compile_shader(probe, shader(body, WORDS), debug=debug).section
        return count("s_cbranch", section[grep(LOAD, section)[0] :]) > 0

    check(loops(4, "nopopsshrink"), "Mesa's own passes do it")
    check(not loops(4), "a short loop stays")
    check(loops(1000), "a long loop is written out")


def no_copies(probe: Probe) -> None:
    """Addresses, constants and the lanes are ready, and a store has only the image's channels."""
    body = """uint v = uint(texture(sampler, varying_value.xy).x);
        BEGIN; uint x = imageLoad(words, P).x, y = imageLoad(layers, ivec3(P, 1)).x;
        imageStore(words, P, uvec4(x + y + v)); END;"""
    layers = "\nlayout(binding = 2, r32ui) uniform uimage2DArray layers;"
    section = compile_shader(probe, shader(body, WORDS + layers)).section
    stores = grep(STORE, section)

    check(count(r"dmask:0x1\b", [section[stores[0]]]), "the store has spare channels")
    if probe.backend == "aco":
        copies = count(r"^v_(dual_)?mov|^v_bfe|^v_swap|^s_mov\w+ exec", section[: stores[0]])
        check(not copies, f"{copies} copies precede the store")


def no_pairs(probe: Probe) -> None:
    """ACO's dual issue saves time ahead of the section, and would cost some inside."""
    body = """vec4 c = fract(varying_value) * varying_value.wzyx + 2.0;
        BEGIN; imageStore(image, P, fract(imageLoad(image, P) * c) * c + 2.0); END;"""
    code = compile_shader(probe, shader(body))
    if probe.backend == "aco":
        paired = probe.generation >= 11 and probe.debug != "w64ps"
        check(bool(count("^v_dual", code.before)) == paired, "the pairs ahead of it have changed")
        check(not count("^v_dual", code.section[: grep(STORE, code.section)[0]]), "it has pairs")


def priority(probe: Probe) -> None:
    """Raised once the wave has its turn, and lowered where it runs on after the section."""
    code = compile_shader(probe, PIXEL)
    check(count("s_setprio 3", code.section[: grep(LOAD, code.section)[0]]), "it is not raised")
    check(not count("s_setprio 3", code.before), "the wave polls with priority")
    if probe.generation < 11:
        check(count("s_setprio 0", code.lines[code.exit :]), "it is not lowered")


def conditional_wait(probe: Probe) -> None:
    """ENTER-1"""
    code = compile_shader(probe, shader("BEGIN; if (varying_value.x > 0.5) UPDATE; END;"))
    check(count("s_cbranch_execz", code.before), "a wave without accesses waits")
    code.check_released()


def occupancy(probe: Probe) -> None:
    """Hoisting all 160 values would take as many registers."""
    steps = "".join(f"d = sin(d) * exp(varying_value * {i + 1}.0);" for i in range(40))
    source = shader(f"BEGIN; vec4 d = imageLoad(image, P); {steps} imageStore(image, P, d); END;")
    used = compile_shader(probe, source).statistic("VGPRS")
    # With 32 lanes, GFX11 and later have room for twice as many.
    limit = 96 if probe.generation >= 11 and probe.debug != "w64ps" else 64
    check(used <= limit, f"the shader takes {used} VGPRs")


def intrawave(probe: Probe) -> None:
    """WAVE-1, WAVE-2"""
    enabled = replace(probe, options={"radeonsi_pops_intrawave": "true"})
    code = compile_shader(enabled, PIXEL)
    voting = shader(
        "BEGIN; if (anyInvocationARB(imageLoad(image, P).x > 0.5)) UPDATE; END;",
        extension="ARB_shader_group_vote",
    )

    check(count("v_mbcnt", code.lines) > 0 or probe.generation >= 11, "there are no layers")
    check(not count("v_mbcnt", compile_shader(probe, PIXEL).lines), "layers without the option")
    check(not count("v_mbcnt", compile_shader(enabled, voting).lines), "layers split a vote")
    check(compile_shader(enabled, shader("BEGIN; END;")).exit, "an empty section has no exit")
    if probe.generation < 11:
        check(count(code.store_wait, code.section) <= 1 + (probe.generation < 10), "layers wait")
        fetching = compile_shader(
            enabled, shader("ORDER; imageStore(image, P, texture(sampler, vec2(P)));")
        )
        waits = count(code.store_wait, fetching.section)
        check(waits >= 2 + (probe.generation < 10), "a fetch does not wait for the layer before")
        check(count(DONE, code.lines) == 1, "the message is not sent exactly once")
    else:
        check(not count("v_mbcnt", code.lines), "GFX11+ has no intrawave collisions")


TESTS: list[Callable[[Probe], None]] = [
    entry_and_exit,
    no_calls_cost_nothing,
    read_only_section,
    bindless_store,
    load_between_fetches,
    discard_inside,
    early_exit_target,
    stipple_exit,
    scratch,
    ordering,
    ordered_buffer_texture,
    dual_source,
    barriers,
    clock,
    atomics,
    spirv,
    shrinking,
    loads_together,
    stores_overlap,
    one_trip,
    loads_that_stay,
    short_loop,
    no_copies,
    no_pairs,
    priority,
    conditional_wait,
    occupancy,
    intrawave,
]
