# SPDX-License-Identifier: MIT
"""Holds the simulator's reading of an instruction against LLVM's."""

import re
import struct

from second_opinion import TARGETS, disassemble, name_of, operand_of, parse

# LLVM spells the bits of these out in words, so only the name and the registers are compared.
SPELLED_OUT = r"s_(waitcnt(_depctr)?|delay_alu|sendmsg.*|[gs]etreg.*|set_gpr_idx_on|wait_event)"
REFUSED = "no instruction"

# LLVM's own errors: our text, what differs, and why ours stands.
LLVM_ERRORS = [
    (r"s\[\d+:107\]|ttmp\[12:14", REFUSED, "it has no name for such a range"),
    (r"^v_cmp.* dpp", REFUSED, "it lacks DPP on comparisons before GFX11; ACO emits it"),
    (r"^v_(swap_b16|readfirstlane)", REFUSED, "it lacks their long encoding"),
    (r"^v_fma_mix.* dpp", REFUSED, "it allows no scalar second source with DPP"),
    (r"^v_s_\w+ exec|^v_interp_p2.*omod|^v_cndmask.*sext", REFUSED, "it never selects these"),
    (r"^global_(inv|wb)", REFUSED, "it demands a value in a field that is not used"),
    (r"^v_fma_mix.* dpp", "fields", "it prints other lanes"),
    (r"dpp8.* lanes:128$", "fields", "it takes these lanes for the code of the constant 0"),
    (r"^v_fmac.*[ (]-?\d.* dpp", "operands", "it prints the code of a constant for its value"),
    (r"(mad|fma)[am]k.* 0x\w\w\b", "operands", "it takes a small literal for a constant's code"),
    (r"^v_cndmask.*abs.* dpp16", "operands", "it draws the bars around two operands"),
    (r"^v_mov_b16.*(abs|neg)", "operands", "it drops the modifier"),
    (
        r"^(v_s_|v_mov_b16|v_cndmask_b16|(?=.*dpp8)).* [^v][^, ]*\.h",
        "operands",
        "it drops the half of a scalar",
    ),
    (r"^ds_\w+_gs_reg_rtn", "operands", "it names two VGPRs for a counter of 32 bits too"),
]
NULL = ("null", set())


def as_ours(name, operands, fields):
    """Removes the differences of form."""
    if name == "exp":
        word = next((key for key in fields if key.startswith(tuple(TARGETS))), None)
        kind = next(kind for kind in TARGETS if (word or "null").startswith(kind))
        fields["target"] = TARGETS[kind] + int((word or kind).removeprefix(kind) or 0)
        fields.pop(word, None)
        del operands[:-4]
        if fields.get("compr"):
            pairs = (operands[:2], operands[2:])
            operands[:] = [*(pair[pair[0] == NULL] for pair in pairs), NULL, NULL]
    if re.match("s_(buffer_)?load", name) and isinstance(operands[2][0], int):
        fields["offset"] = (operands[2][0] ^ 1 << 31) - (1 << 31)
        operands[2] = NULL
    if name == "v_dual_cndmask_b32":
        operands.append(("vcc_lo", set()))
    if name.startswith("ds_"):
        fields["offset"] = fields.get("offset", 0) if name != "ds_swizzle_b32" else 0
        fields["offset"] += fields.pop("offset1", 0) << 8
    if name.startswith("v_pk_") and name != "v_pk_fmac_f16":
        fields.setdefault("op_sel_hi", 7)


def without_ignored(name, operands, fields):
    """Removes what neither the hardware nor LLVM looks at, or what is the same in both texts."""
    if re.fullmatch(SPELLED_OUT, name):
        operands[:] = [o for o in operands if not isinstance(o[0], int)]
        fields.clear()
    if name.startswith("v_pk_") and "op_sel_hi" in fields:
        fields["op_sel_hi"] &= (1 << len(operands) - 1) - 1
    elif name.startswith("v_dot"):
        fields.pop("op_sel_hi", None)
    if name == "ds_swizzle_b32" or name.startswith("tbuffer"):
        fields.pop("format" if name[0] == "t" else "offset", None)
    fields["th"] = fields.get("th", 0) & ("atomic" in name)


def halves(name, operands, fields):
    """LLVM names a half by op_sel, by a suffix, or by both."""
    if re.match(r"v_(pk_|permlane|\w+_mix)", name) or "op_sel" not in fields:
        return
    sources = len(operands) - 1 + ("mac_" in name)
    order = [*range(sources + 1)] if name.startswith("v_cmpx") else [sources, *range(sources)]
    select = fields.pop("op_sel")
    for i, (value, modifiers) in enumerate(operands):
        if select >> order[i] & 1 and not str(value).endswith(".h"):
            operands[i] = (f"{value}.h", modifiers)


def halved(value):
    """A constant as LLVM prints it for most operands of 16 bits."""
    if isinstance(value, str) and re.fullmatch(r"-?\d\.\d+", value):
        return int.from_bytes(struct.pack("<e", float(value)), "little")
    if isinstance(value, str) and re.fullmatch(r"(-?[\d.]+|0x\w+)\.h", value):
        return f"{halved(operand_of(value[:-2])[0])}.h"
    return value & 0xFFFF if isinstance(value, int) else value


def difference(text, their_text, gfx9):
    ours, theirs = parse(text), parse(their_text)
    theirs = (name_of(theirs[0]), *theirs[1:])
    as_ours(*theirs)
    halves(*theirs)
    for name, operands, fields in (ours, theirs):
        without_ignored(name, operands, fields)
        if re.search("16|mix|align", name):
            operands[:] = [(halved(value), modifiers) for value, modifiers in operands]
        if name.startswith("image") and gfx9:  # there the descriptor says how many
            operands[1] = re.search(r"\d+", operands[1][0])[0]
        for key in [key for key, value in fields.items() if not value]:
            del fields[key]
    parts = zip(("name", "operands", "fields"), ours, theirs, strict=True)
    return next((part for part, a, b in parts if a != b), None)


def any_disagreement(processor, lanes, dwords, size, text):
    their_size, their_text = disassemble(processor, lanes, dwords)
    if not their_size or "/*Invalid" in their_text:
        return REFUSED, their_text
    if size != their_size:
        return "size", their_text
    pairs = zip(text.split(" :: "), their_text.split(" :: "), strict=True)
    return next(
        filter(None, (difference(*pair, processor.startswith("gfx9")) for pair in pairs)), None
    ), their_text


def disagreement(processor, lanes, dwords, size, text):
    """What differs, if that is no known error of LLVM's; and LLVM's text."""
    what, their_text = any_disagreement(processor, lanes, dwords, size, text)
    known = any(what == kind and re.search(pattern, text) for pattern, kind, _ in LLVM_ERRORS)
    return None if known else what, their_text
