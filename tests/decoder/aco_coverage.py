# SPDX-License-Identifier: MIT
"""What ACO can emit for OpenGL, and the simulator cannot run."""

import re
from functools import cache

from encodings_random import dwords_of, encode, instructions

# These files of ACO only look at instructions.
READERS = r"aco_(validate|print|assembler|statistics|scheduler|form_hard|insert_delay|opcodes|ir\.)"

# Opcodes, and modifiers as "NAME of ENCODING", that ACO names and radeonsi never gets from it.
NOT_FOR_OPENGL = {
    "other generations": r"flat_.*|\w+ of FLAT|image_get_resinfo|v_interp_p1lv_f16|r128 of .*",
    "ray tracing, matrices and mesh shaders": r".*_bvh.*|v_wmma.*|row_en of EXP",
    "operations that only SPIR-V for Vulkan has": (
        r"v_dot(2|4_f|4_i|4c|8_i).*|v_mqsad.*|v_cvt.*[fb][pf]8.*|.*_pk_add_(rtn_)?b?f16"
        r"|.*atomic_f(cmpswap.*|m.._x2)|ds_(cmpst.*_f\d+|m.._(rtn_)?f64)"
    ),
    "traps and debugging": r"s_(trap|ttracedata|sendmsghalt|cbranch_cdbg.*|buffer_store.*)",
    "named only to be recognised": (
        r"ds_permute_b32|.*_src2_.*|buffer_store_lds_dword|s_call_b64|s_subvector.*|v_clrexcp"
        r"|image_sample(_c)?_cd.*|v_permlanex?16_var_b32|v_m..imum(_f64|m..imum.*)"
    ),
    "bits that it never sets": r"(lds|nv|lwe) of .*",
    "sparse textures, at whose creation the simulator stops": r"tfe of .*",
}
NOT_BEFORE_GFX11 = r"ds_ordered_count|gds of DS"  # transform feedback

OPERANDS = r"op|ignored|dst|carry|src\d|addr\d*|data1?|base|soffset|sampler|nsa|sve"


@cache
def named_by_aco(root):
    paths = (root / "subprojects/mesa/src/amd/compiler").rglob("aco_*.[ch]*")
    text = "".join(path.read_text() for path in paths if not re.match(READERS, path.name))
    names = set(re.findall(r"aco_opcode::(\w+?)(?:_e64|_inreg)?\b", text))
    for name in re.findall(r"Builder::(s_\w+)", text):
        names |= {f"{name}_{suffix}" for suffix in ("b32", "b64", "u32", "u64")}
    # It derives the opcodes of comparisons and samples from others.
    return re.compile("|".join([*names, r"v_cmpx?_(?!f_|tru_).*", "image_(sample|gather4).*"]))


def plainest(opcode, isa):
    values = {"enable": 15, "dst_sel": 6, "src0_sel": 6, "src1_sel": 6}
    for operand in opcode.operands:
        values[operand.field] = 126 if operand.role == "EXEC" else 256 * (operand.kinds == "VGPR")
    values["dmask"] = 3 if "cmpswap" in opcode.name else 1
    values["dim"] = 6 * ("msaa" in opcode.name)
    values["gds"] = bool(re.search("ordered_count|gs_reg", opcode.name))
    if opcode.name.startswith("s_waitcnt_"):
        values["dst"] = 125 if isa < 1100 else 124  # null
    return values


def variants(encoding, opcode, extensions, isa):
    """Yields the opcode's name, or a modifier's, and the code that has it."""
    values = plainest(opcode, isa)
    yield opcode.name, encode(encoding, opcode, None, values)
    for extension in [None, *extensions * opcode.is_extensible]:
        for name in (extension or encoding).fields:
            if not re.fullmatch(OPERANDS, name):
                for bit in (1, 2, 8):
                    code = encode(encoding, opcode, extension, values | {name: bit})
                    if code != encode(encoding, opcode, extension, values | {name: 0}):
                        yield f"{name} of {(extension or encoding).name}", code


def lacking(root, isa, decode):
    """Few modifiers apply to every opcode, so one is lacking if none of its encoding takes it."""
    tried = [
        variant
        for encoding, opcode, extensions in instructions(root, isa)
        if named_by_aco(root).fullmatch(opcode.name)
        for variant in variants(encoding, opcode, extensions, isa)
    ]
    results = decode([(64 if isa < 1010 else 32, dwords_of(bits)) for _, bits in tried])
    running = {
        name
        for (name, _), (_, unsupported, text) in zip(tried, results, strict=True)
        if not unsupported and text != "(illegal)"
    }
    excused = "|".join([*NOT_FOR_OPENGL.values(), *[NOT_BEFORE_GFX11] * (isa < 1100)])
    return sorted({name for name, _ in tried if not re.fullmatch(excused, name)} - running)
