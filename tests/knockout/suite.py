# SPDX-License-Identifier: MIT
"""Knock-outs: break one hardware rule in the driver's output, and see a case of our suite fail."""

import re
from dataclasses import dataclass

from harness import BACKENDS, Case, check
from knockout import coherence

GFX9, GFX10, GFX10_3 = ("vega10",), ("navi10",), ("navi21",)
GFX11, GFX11_5, GFX12 = ("navi31",), ("strix1",), ("gfx1201",)
POLLING = GFX9 + GFX10 + GFX10_3
EVENT = GFX11 + GFX11_5 + GFX12
ALL = POLLING + EVENT

SSBO = "mode/pixel-ordered-1x-ssbo"
MIXED = "--size=32 state/pixel-and-sample"
NO_EXIT = "discard/between-stores"
WRONG = "wrong"  # the case sees a wrong value; any other outcome is a rule that the judge names

# Instructions
MESSAGE = ";s_sendmsg 0x7"
EXPORT = r";exp [^;]*done[^;]*"
SET_PACKER = r";s_setreg_b32 [^;]*, 0x(e01|1019)"
OVERLAP_TEST = r";(s_bitcmp[01]_b32|s_lshr_b32 s[0-9]+,) s[0-9]+, 31"
POLL = r"src_pops_exiting_wave_id[^;]*"
LOAD, STORE = r";buffer_load[^;]*", r";buffer_store[^;]*"
ANY_WAIT = r";s_wait(cnt|_storecnt|_loadcnt)[^;]*"
AFTER_END = r";s_endpgm.*"  # where a whole shader has its early exits
AFTER_JUMP = STORE + r".*;s_branch.*"  # and a main part, which jumps over them
SEND_DONE, SEND_DONE_GFX11 = 0xBF900007, 0xBFB60007
READ_EXITING_ID, WRITE_M0 = 0xBF0680EF, 0xBEFC007C  # a comparison with 0; M0 = M0
EMPTY_EXPORT_GFX11 = (0xF8000800, 0)

# Registers
RSRC2, SC_SHADER_CONTROL, SC_MODE_1 = 0xB02C, 0x28C40, 0x28A4C
VRS_OVERRIDE = 0x283D0
PS_PARTIAL_FLUSH = 0x10


def shader_control(gpu):
    return 0x2806C if gpu in GFX12 else 0x2880C


def set_bits(offset, bits, clear=0):
    return ("register", offset, ~clear & 0xFFFFFFFF, bits)


def clear_bits(offset, bits):
    return set_bits(offset, 0, clear=bits)


def order_samples_apart(gpu):
    return [set_bits(shader_control(gpu), 2 << (20 if gpu in POLLING else 26))]


def release_after(instruction):
    """Moves the release up to just after the first such instruction."""

    def edits(gpu):
        if gpu in POLLING:
            return [("after", "1" + instruction, SEND_DONE), ("drop", MESSAGE)]
        return [("after", "1" + instruction, *EMPTY_EXPORT_GFX11), ("drop", EXPORT)]

    return edits


def stale_loads(gpu):
    glc, dlc, scope = 1 << 14, 1 << 15, 2 << 18
    if gpu in GFX12:
        return [("flip", LOAD + "scope:2[^;]*", 0, scope)]
    both = gpu in GFX10 + GFX10_3
    return [("flip", LOAD + ("dlc glc" if both else "glc") + "[^;]*", glc | (dlc if both else 0))]


@dataclass(frozen=True)
class KnockOut:
    name: str
    gpus: tuple
    edits: object  # a list, or a function from the GPU to one
    outcome: str
    case: str = SSBO
    backends: tuple = BACKENDS
    env: tuple = ()


INTRAWAVE = (("radeonsi_pops_intrawave", "true"),)
WHOLE = (("AMD_DEBUG", "mono"),)
ACO = ("aco",)  # for early exits, which our LLVM code does not have in the section, and idioms

# fmt: off
KNOCK_OUTS = [
    KnockOut("ENTER-1/second-section", POLLING, [("before", SET_PACKER, SEND_DONE)], "ENTER-13"),
    KnockOut("ENTER-2/field-position", POLLING, [("flip", r";s_bfe_u32 [^;]*0xa0010", 0, 1)],
             "ENTER-7|DEADLOCK"),
    KnockOut("ENTER-3/sgpr-position", POLLING, [set_bits(RSRC2, 12 << 1, clear=31 << 1)],
             "PRIM-MASK|ENTER-[4-7]"),
    KnockOut("ENTER-4/poll-without-overlap", POLLING,
             [("drop", "1" + OVERLAP_TEST + r".*;s_cbranch_scc[01] [^;]*")], "ENTER-4"),
    KnockOut("ENTER-5/no-packer", GFX9, [("drop", SET_PACKER)], "ENTER-5"),
    KnockOut("ENTER-6/no-packer", GFX10 + GFX10_3, [("drop", SET_PACKER)], "ENTER-6"),
    KnockOut("ENTER-6/shifted-packer", GFX10 + GFX10_3, [("flip", SET_PACKER, 1 << 6)], "ENTER-6"),
    KnockOut("ENTER-7/not-strict", POLLING,
             [("flip", POLL + r"(;s_add_i32[^;]*)*;s_cmp_[lg][te]_u32 [^;]*", 1 << 16)], "ENTER-7"),
    KnockOut("ENTER-7/no-wrap", POLLING,
             [("flip", r";s_nand_b32 [^;]*0x3ff", 0, 0x3FF)],
             "ENTER-7|DEADLOCK", "waves/one-pixel-ssbo", ACO),
    KnockOut("ENTER-8/no-correction", GFX9,
             [("after", "1" + SET_PACKER + r".*;s_cmp_[gl]t_u32 [^;]*", 0xBF078080)], "ENTER-7",
             "waves/one-pixel-ssbo"),
    KnockOut("ENTER-9/id-not-read", POLLING, [("flip", POLL, 239 ^ 128)], WRONG + "|HANG"),
    KnockOut("ENTER-10/no-sleep", POLLING, [("drop", ";s_sleep [^;]*")], "ENTER-10"),
    KnockOut("ENTER-11/do-not-wait", GFX11 + GFX11_5, [("flip", ";s_wait_event [^;]*", 1)], WRONG),
    KnockOut("ENTER-12/gfx11-operand", GFX12, [("flip", ";s_wait_event [^;]*", 2)], WRONG),
    KnockOut("ENTER-13/enter-after-exit", EVENT,
             [("before", ";s_wait_event [^;]*", *EMPTY_EXPORT_GFX11)], "EXIT-4"),
    KnockOut("ENTER-15/poll-at-once", POLLING, [("after", SET_PACKER, READ_EXITING_ID)],
             "ENTER-15"),
    KnockOut("EXIT-1/no-message", POLLING, [("drop", MESSAGE)], "EXIT-1"),
    KnockOut("EXIT-2/two-messages", POLLING, [("repeat", MESSAGE)], "EXIT-2"),
    KnockOut("EXIT-4/message", EVENT, [("before", EXPORT, SEND_DONE_GFX11)], "EXIT-4"),
    KnockOut("EXIT-5/no-end", ALL, release_after(LOAD), "EXIT-[12]|EXPORT-1|MEM-2",
             "spelling/intel-4x-ssbo"),
    KnockOut("EXIT-6/m0-just-before", GFX9, [("before", MESSAGE, WRITE_M0)], "EXIT-6"),
    KnockOut("KILL-1/early-exit-without-message", POLLING, [("drop", AFTER_END + MESSAGE)],
             "EXIT-1", "discard/between-stores", ACO, WHOLE),
    KnockOut("KILL-1/part-without-message", POLLING, [("drop", AFTER_JUMP + MESSAGE)],
             "EXIT-1", "discard/between-stores", ACO),
    KnockOut("KILL-2/early-exit-without-wait", ALL, [("drop", AFTER_END + ANY_WAIT)], "MEM-2",
             "discard/between-stores", ACO, WHOLE),
    KnockOut("KILL-2/part-without-wait", ALL, [("drop", AFTER_JUMP + ANY_WAIT)], "MEM-2",
             "discard/between-stores", ACO),
    KnockOut("KILL-3/alpha-test-exit-without-export", ALL, [("drop", AFTER_END + EXPORT)],
             "EXPORT-1", "raster/alpha-test", ACO, WHOLE),
    KnockOut("KILL-4/early-exit-without-export", ALL, [("drop", AFTER_END + EXPORT)], "EXPORT-1",
             "discard/before-waves", env=WHOLE),
    # No wave takes these exits, so only the walk over all paths can tell.
    KnockOut("EXIT-1/path-not-taken", POLLING, [("drop", AFTER_END + MESSAGE)], "EXIT-1", NO_EXIT,
             ACO, WHOLE),
    KnockOut("EXIT-2/path-not-taken", POLLING, [("repeat", AFTER_END + MESSAGE)], "EXIT-2", NO_EXIT,
             ACO, WHOLE),
    KnockOut("MEM-2/path-not-taken", ALL, [("drop", AFTER_END + ANY_WAIT)], "MEM-2", NO_EXIT, ACO,
             WHOLE),
    KnockOut("EXPORT-1/path-not-taken", ALL, [("drop", AFTER_END + EXPORT)], "EXPORT-1", NO_EXIT,
             ACO, WHOLE),
    KnockOut("EXPORT-1/two-final-exports", ALL, [("repeat", EXPORT)], "EXPORT-1"),
    KnockOut("MEM-1/store-after-release", ALL, release_after(LOAD), WRONG),
    KnockOut("MEM-2/store-in-flight", ALL, [("drop", STORE + ".*" + ANY_WAIT)], WRONG),
    KnockOut("MEM-2/store-in-flight-strict", ALL, [("drop", STORE + ".*" + ANY_WAIT)], "MEM-2"),
    KnockOut("MEM-2/load-in-flight", POLLING, release_after(LOAD), WRONG, "read/ssbo"),
    KnockOut("MEM-2/other-counter", GFX12, [("flip", r";s_wait_storecnt 0x0", 1 << 16)], WRONG),
    KnockOut("MEM-4/cached-load", ALL, stale_loads, WRONG),
    KnockOut("MEM-4/no-dlc", GFX10 + GFX10_3, [("flip", LOAD + "dlc[^;]*", 1 << 15)], WRONG,
             "read/ssbo"),
    KnockOut("MEM-4/store-scope", GFX12, [("flip", STORE + "scope:2[^;]*", 0, 2 << 18)], WRONG),
    KnockOut("MEM-5/incoherent-as-written", ALL, stale_loads, WRONG, "storage/incoherent-ssbo"),
    KnockOut("MEM-6/reader-with-cached-load", ALL, stale_loads, WRONG, "read/uniform-address"),
    KnockOut("MEM-7/store-in-flight-at-colour-export", EVENT, [("drop", STORE + ".*" + ANY_WAIT)],
             WRONG, "basic/ssbo"),
    KnockOut("EXPORT-1/no-export", ALL, [("drop", EXPORT)], "EXPORT-1"),
    KnockOut("EXPORT-2/no-space", ALL,
             lambda gpu: [clear_bits(0x28654 if gpu in GFX12 else 0x28714, 15)], "EXPORT-2"),
    KnockOut("EXPORT-3/masked-colour", ALL, [("drop", EXPORT)], "EXPORT-1", "output/masked"),
    KnockOut("EXPORT-4/no-qualifier", ALL, [("drop", EXPORT)], "EXPORT-1", "mode/default-1x-ssbo"),
    KnockOut("WAVE-1/collisions-ignored", POLLING,
             [set_bits(RSRC2, 1 << 26), set_bits(SC_SHADER_CONTROL, 1 << 3)], WRONG),
    KnockOut("WAVE-2/layers-not-reported", POLLING, [clear_bits(SC_SHADER_CONTROL, 1 << 3)],
             "WAVE-1", env=INTRAWAVE),
    KnockOut("STATE-1/pops-off", ALL, lambda gpu: [clear_bits(shader_control(gpu), 1 << 16)],
             WRONG + "|STATE-1"),
    KnockOut("STATE-2/shader-bit", POLLING, [clear_bits(RSRC2, 1 << 25)], "STATE-2"),
    KnockOut("STATE-2/scanner-bit", POLLING, [clear_bits(SC_SHADER_CONTROL, 1 << 2)], "STATE-2"),
    KnockOut("STATE-3/collision-sgpr", EVENT, [set_bits(RSRC2, 1 << 25)], "STATE-3"),
    KnockOut("STATE-4/per-sample", ALL, order_samples_apart, WRONG, "mode/pixel-ordered-4x-ssbo"),
    KnockOut("STATE-5/no-override", EVENT, lambda gpu: [clear_bits(shader_control(gpu), 1 << 25)],
             "STATE-5"),
    KnockOut("STATE-6/smoothing-samples", ALL, order_samples_apart, WRONG + "|STATE-8",
             "raster/smooth-diagonal"),
    KnockOut("STATE-7/intel-per-sample", ALL, order_samples_apart, WRONG, "spelling/intel-4x-ssbo"),
    KnockOut("STATE-8/depth-samples", EVENT,
             lambda gpu: [clear_bits(0x28018 if gpu in GFX12 else 0x28040, 3 << 2)], "STATE-8",
             "mode/sample-ordered-8x-ssbo"),
    KnockOut("STATE-9/no-flush", ALL, [("event", PS_PARTIAL_FLUSH)], WRONG, MIXED),
    KnockOut("STATE-10/exec-if-overlapped", POLLING, [set_bits(0x2880C, 1 << 17)], "STATE-10"),
    KnockOut("STATE-11/opaque-order", EVENT, [set_bits(0x28000, 1 << 16)], "STATE-11"),
    KnockOut("WA-1/raster-samples", ("vega10", "raven"), [clear_bits(0x28060, 1 << 2)], "WA-1",
             "mode/pixel-ordered-8x-ssbo"),
    KnockOut("WA-1/depth-samples", ("vega10", "raven"), [clear_bits(0x28060, 1 << 2)], "WA-1",
             "state/8x-depth-multisample-off"),
    KnockOut("WA-2/drain", GFX10, [set_bits(0x28038, 1 << 2)], "WA-2"),
    KnockOut("WA-3/blend-workaround", GFX11, order_samples_apart, "WA-3", "state/blending"),
    KnockOut("OOO-1/out-of-order", GFX9, [set_bits(SC_MODE_1, 1 << 27)], WRONG),
    KnockOut("VRS-2/coarse", EVENT, [set_bits(VRS_OVERRIDE, 1 | 5 << 4, clear=0xF7)], "VRS-2"),
]
# fmt: on


def run_damaged(ctx, session, gpu, backend, edits, case, env=(), **options):
    library = ctx.build / "tests/knockout/libpops_sim_damaged.so"
    damage = "\n".join("\t".join(map(str, edit)) for edit in edits)
    argv = [*ctx.pops_run(gpu, backend, **options), *ctx.simulator_variant(library)]
    argv += [ctx.build / "piglit_tests/interlock", *case.split()]
    output = session.run(argv, status=None, env={"POPS_DAMAGE": damage, **dict(env)})
    check(output.text.count("damage: edit") == len(edits), "an edit found nothing to damage")
    return output


def knock_out_case(ctx, knock, gpu, backend):
    def body(session):
        edits = knock.edits(gpu) if callable(knock.edits) else knock.edits
        strict = WRONG not in knock.outcome  # or the run would stop before any value is wrong
        output = run_damaged(
            ctx, session, gpu, backend, edits, knock.case, knock.env, strict=strict
        )
        check(output.status != 0, "the knock-out survived")
        status, cause = (1, ": ") if ": wrong: " in output.text else (70, "pops-sim: ")
        found = output.status == status and re.search(f"{cause}({knock.outcome}): ", output.text)
        check(found, f"it failed, but not as {knock.outcome}")

    return Case(f"{knock.name}/{gpu}-{backend}", body)


def control_case(ctx, gpu, backend):
    """Moving the code and inserting an s_nop before every scalar instruction is harmless."""

    def body(session):
        edits = [("before", ";s_[^;]*", 0xBF800000)]
        output = run_damaged(ctx, session, gpu, backend, edits, "discard/after-store-waves")
        check(output.status == 0, "a harmless edit failed the case")

    return Case(f"control/{gpu}-{backend}", body)


def other_reading_case(ctx):
    """With an even seed, a pixel owns all its samples, and STATE-9's flush is not needed."""

    def body(session):
        edits = [("event", PS_PARTIAL_FLUSH)]
        output = run_damaged(ctx, session, "navi21", "aco", edits, MIXED, seed=2)
        check(output.status == 0, "the case fails under the lenient reading too")

    return Case("control/STATE-9", body)


def hierarchical_stencil_case(ctx, gpu):
    """No driver of Mesa's turns it on, so it is not modelled."""

    def body(session):
        edits = [set_bits(0x28B98, 1) if gpu in GFX12 else set_bits(0x28AC0, 1 << 24)]
        output = run_damaged(ctx, session, gpu, "aco", edits, SSBO)
        check(output.status == 71 and "hierarchical stencil" in output.text, "it was ignored")

    return Case(f"hierarchical-stencil/{gpu}", body)


def cases(ctx):
    yield from coherence.cases(ctx)
    yield other_reading_case(ctx)
    for gpu in ALL:
        yield hierarchical_stencil_case(ctx, gpu)
        for backend in BACKENDS:
            yield control_case(ctx, gpu, backend)
    for knock in KNOCK_OUTS:
        for gpu in knock.gpus:
            for backend in knock.backends:
                yield knock_out_case(ctx, knock, gpu, backend)
