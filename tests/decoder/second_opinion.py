# SPDX-License-Identifier: MIT
"""What LLVM's disassembler makes of an instruction, brought into the simulator's spelling."""

import ctypes
import re
import struct
from functools import cache

from harness.context import TEST_LLVM

# LLVM has each generation's names, and the simulator has ACO's.
MEMORY = r"^(?=s_load|s_buffer|t?buffer|global|scratch|image)(\w*)"
RENAMES = [
    (r"(_e32|_e64)?(_dpp|_sdwa)?$", ""),
    (r"_num(?=_)", ""),
    ("dx9_zero", "legacy"),
    (r"^(v_(dual_)?(add|sub|subrev)|s_add|s_sub)_nc_", r"\1_"),
    (r"^(v_add|s_add)_co_ci", r"\1c_co"),
    (r"^([sv]_sub)(rev)?_co_ci", r"\1b\2_co"),
    (r"^(s_\w+|v_mad)_co_", r"\1_"),
    (r"^(v_cmpx?)_ne_", r"\1_lg_"),
    (r"^(v_cmpx?)_t_", r"\1_tru_"),
    (r"^v_cvt_pk_(rtz|norm)", r"v_cvt_pk\1"),
    ("cvt_floor", "cvt_flr"),
    ("cvt_nearest", "cvt_rpi"),
    ("v_ctz_i32", "v_ffbl"),
    ("v_clz_i32", "v_ffbh"),
    ("v_cls", "v_ffbh"),
    ("s_ctz", "s_ff1"),
    ("s_clz_i32_u", "s_flbit_i32_b"),
    ("s_cls", "s_flbit"),
    ("_not0", "n1"),
    ("_not1", "n2"),
    ("s_wait_alu", "s_waitcnt_depctr"),
    ("s_set_inst_prefetch_distance", "s_inst_prefetch"),
    ("^ds_param", "lds_param"),
    ("^export", "exp"),
    ("ds_storexchg", "ds_wrxchg"),
    ("ds_cmpstore", "ds_cmpst"),
    ("ds_load", "ds_read"),
    ("ds_store", "ds_write"),
    ("_2addr_stride64", "2st64"),
    ("_2addr", "2"),
    ("(d16(_hi)?)_format", r"format_\1"),
    (MEMORY + r"_(d16(_hi)?)_(\w\d+)$", r"\1_\4_\2"),
    (MEMORY + r"atomic_(min|max)_(f32|flt)", r"\1atomic_f\2"),
    (MEMORY + r"atomic_(min|max)_i", r"\1atomic_s\2_i"),
    (MEMORY + r"atomic_(min|max)_u", r"\1atomic_u\2_u"),
    (MEMORY + r"(atomic_[a-z]+)_(u?int|[biu]32)$", r"\1\2"),
    (MEMORY + r"(atomic_[a-z]+)_[biu]64$", r"\1\2_x2"),
    *(
        (MEMORY + rf"(load|store)_{new}", rf"\1\2_{old}")
        for new, old in {
            **{"u8": "ubyte", "i8": "sbyte", "b8": "byte", "b32": "dword"},
            **{"u16": "ushort", "i16": "sshort", "b16": "short"},
            **{f"b{32 * n}": f"dwordx{n}" for n in (2, 3, 4, 8, 16)},
        }.items()
    ),
]

SELECTS = ("BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD")
DIMS = ("1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY")
ENUMS = {
    **dict.fromkeys(("dst_sel", "src0_sel", "src1_sel"), SELECTS),
    "dst_unused": ("UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"),
    "dim": [f"SQ_RSRC_IMG_{dim}" for dim in DIMS],
    "scope": ("SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"),
}
DPP = {"row_shl": 0x100, "row_shr": 0x110, "row_ror": 0x120, "wave_shl": 0x12F, "wave_rol": 0x133}
DPP |= {"wave_shr": 0x137, "wave_ror": 0x13B, "row_mirror": 0x13F, "row_half_mirror": 0x140}
DPP |= {"row_share": 0x150, "row_xmask": 0x160}
TARGETS = {"mrtz": 8, "null": 9, "prim": 20, "mrt": 0, "pos": 12, "dual_src_blend": 21, "param": 32}
TARGETS |= {"invalid_target_": 0}
FIELD_NAMES = {"wait_exp": "wait", "wait_vdst": "wait", "wait_va_vdst": "wait"}
FIELD_NAMES |= {"wait_vm_vsrc": "wait_source", "offset0": "offset"}
OPERAND = (
    r"[-\d[]|\|.|(neg|abs|sext|lit)\(|(v|s|ttmp)[\d[]|(vcc|exec|flat_scratch|m0|null|off\b|src_)"
)


@cache
def disassembler(processor, lanes):
    llvm = ctypes.CDLL(f"libLLVM-{TEST_LLVM}.so")
    for part in ("TargetInfo", "TargetMC", "Disassembler"):
        getattr(llvm, f"LLVMInitializeAMDGPU{part}")()
    llvm.LLVMCreateDisasmCPUFeatures.restype = ctypes.c_void_p
    features = f"+wavefrontsize{lanes}" + ",+real-true16" * processor.startswith(("gfx11", "gfx12"))
    arguments = (b"amdgcn-mesa-mesa3d", processor.encode(), features.encode(), None, 0, None, None)
    return llvm, ctypes.c_void_p(llvm.LLVMCreateDisasmCPUFeatures(*arguments))


def disassemble(processor, lanes, dwords):
    """Returns the size, which is 0 for no instruction, and the text."""
    llvm, context = disassembler(processor, lanes)
    code, text = struct.pack(f"<{len(dwords)}I", *dwords), ctypes.create_string_buffer(512)
    sizes = (ctypes.c_uint64(len(code)), ctypes.c_uint64(0))
    size = llvm.LLVMDisasmInstruction(context, code, *sizes, text, ctypes.c_size_t(len(text)))
    return size, text.value.decode().strip()


@cache
def name_of(name):
    for pattern, replacement in RENAMES:
        name = re.sub(pattern, replacement, name, count=1)
    return name


def operand_of(text):
    """A number, or a register with its half; and the modifiers."""
    modifiers = {m for m in ("neg", "abs", "sext") if f"{m}(" in text}
    modifiers |= {"abs"} if "|" in text else set()
    modifiers |= {"neg"} if re.match(r"-\D", text) else set()
    text = re.sub(r"^-(?=\D)|\w+\(|[|)]|\.l\b", "", text).replace("off", "null")
    if re.fullmatch(r"-?(\d+|0x\w+)", text):
        return int(text, 0) & 0xFFFFFFFF, modifiers
    return re.sub(r"(0\.15915494)\d+", r"\1", text), modifiers


def packed(text, bits):
    return sum(int(digit) << bits * i for i, digit in enumerate(re.findall(r"\d", text)))


def fields_of(key, value):
    if key in ENUMS and value in ENUMS[key]:
        return {key: ENUMS[key].index(value)}
    if key in ("quad_perm", "dpp8"):
        return {
            "lanes": packed(value, 2 + (key == "dpp8")),
            "dpp8" if key == "dpp8" else "dpp16": 1,
        }
    if key in DPP or key == "row_bcast":
        control = DPP[key] + int(value or 1) if key in DPP else 0x142 + (value == "31")
        return {"lanes": control, "dpp16": 1}
    if key in ("mul", "div"):
        return {"omod": 3 if key == "div" else int(value) // 2}
    if attribute := re.fullmatch(r"attr(\d+)\.(\w)", key):
        return {"attr": int(attribute[1]), "channel": "xyzw".index(attribute[2])}
    if key in ("p10", "p20", "p0"):
        return {"parameter": ("p10", "p20", "p0").index(key)}
    if key == "th" and not value.isdigit():
        return {"th": int("RETURN" in value)}
    if re.fullmatch(r"-?(\d+|0x\w+)|", value):
        return {FIELD_NAMES.get(key, key): int(value or "1", 0)}
    return {key: packed(value, 1) if re.fullmatch(r"\[[01,]+\]", value) else value}


def parse(text):
    """Serves both spellings. Returns the name, the operands and the fields."""
    name, *words = re.findall(r"(?:[^\s,([]|\([^)]*\)+|\[(?:[^][]|\[[^]]*\])*\])+", text)
    operands, fields = [], {}
    for word in words:
        if re.match(OPERAND, word):
            operands += map(operand_of, word[1:-1].split(", ") if word[0] == "[" else [word])
        else:
            key, _, value = word.partition(":")
            fields |= fields_of(key, value)
    if name.endswith("_sdwa"):
        fields["sdwa"] = 1
    return name, operands, fields
