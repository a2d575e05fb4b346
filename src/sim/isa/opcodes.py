# SPDX-License-Identifier: MIT
"""Mesa's list of opcodes, for each instruction set, with the fields of an ALU opcode's operands.

An instruction set has the number of its first processor. The names are ACO's on every one.
"""

import re
import runpy
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

SETS = (900, 906, 1010, 1012, 1030, 1100, 1150, 1200)
ALL = range(1201)

# Mesa has one column for several sets. These exist only in some of them.
ONLY_IN = {
    r"v_(mad|madak|madmk|mac|mad_legacy|mac_legacy)_f32": range(1013),
    r"v_fmac?_legacy_f32|s_ttracedata_imm": range(1030, 1201),
    r"image_msaa_load": range(1100, 1201),
    r"v_dot.*": (906, *range(1012, 1201)),
    r"s_(?!cmpk).*_f(16|32).*": range(1150, 1201),
    r"s_barrier|s_inst_prefetch|v_cmpx?_(f|tru)_.*": range(1200),
    r"s_gl1_inv": range(1010, 1200),
    r"v_mul_lo_i32|v_interp_p2_hi_f16": (),  # other names for one opcode
}
# Vega 20 has these as Navi has, with other numbers.
IN_906 = {"v_fmac_f32": 0x3B, "v_xnor_b32": 0x3D}
# The halves of a pair, under the names that they have alone.
ALONE = {"v_dual_add_nc_u32": "v_dual_add_u32", "v_dual_mul_dx9_zero_f32": "v_dual_mul_legacy_f32"}
# Mesa's operands for these are missing or too wide.
OPERANDS_AS = {
    "v_add_i16": "v_add_u16",
    "v_sub_i16": "v_add_u16",
    "lds_param_load": "s_movk_i32",
    "s_sendmsg_rtn_b64": "s_getpc_b64",
    "s_sendmsg_rtn_b32": "s_movk_i32",
}

# The forms of a format that have other fields.
FORMS = {
    "short": r"v_(mad|fma)[am]k_.*|v_swap_b32|v_permlane64_b32|v_pk_fmac_f16",
    "legacy": r"v_(mad|fma|div_fixup)_legacy_.16",
    "bare": r"s_mem.*time|s_dcache_inv",
    "interp": r"v_interp_p.*_f16",
    "mov": r"v_interp_mov_f32",
    "mix": r"v_fma_mix.*",
    "sample": r"image_(sample|gather|get_lod|msaa_load).*",
}
LAST_SOURCE_IS_RESULT = r"[sv]_(dual_)?f?mac_.*|v_pk_fmac.*|v_dot.c_.*|v_writelane.*|v_swap.*"
SCALAR_RESULT = r"v_s_.*|v_read(first)?lane.*"
NO_EXTENSION = r"v_(div_|dot|mul_(hi|lo)_.32$|(fma|mac|fmac)_legacy).*"
NO_NUMBER = r"s_(barrier|endpgm.*|wait_idle|set_gpr_idx_off)"
# What each source may be, where not everything: a VGPR, no VGPR, or an SGPR.
SOURCE_KINDS = {
    r"v_(read|permlane|swap|movrels).*": ("VGPR", "NO_VGPR", "NO_VGPR"),
    r"v_(writelane|s_).*": ("NO_VGPR", "NO_VGPR"),
    r"v_interp.*": ("VGPR", "VGPR", "VGPR"),
    r"s_(movrels|setpc).*": ("SGPR",),
}
NUMBER_IN = {"s_sendmsg_rtn_b32": "src0", "s_sendmsg_rtn_b64": "src0", "s_set_gpr_idx_on": "src1"}


class Operand(NamedTuple):
    """As struct isa_operand."""

    field: str
    role: str
    bits: int = 0
    kinds: str = "ANY"


class Opcode(NamedTuple):
    form: str
    number: int
    name: str
    operands: tuple[Operand, ...]

    @property
    def is_extensible(self) -> bool:
        narrow = all(o.bits <= 32 and o.role != "SCALAR" for o in self.operands)
        return narrow and not re.fullmatch(NO_EXTENSION, self.name)


def operand(field: str, value: Any, role: str = "PLAIN") -> Operand:
    if value.fixed_reg.name == "fixed_imm":
        return Operand(field, "LITERAL")
    if value.bit_size == 1:
        return Operand(field, "MASK", kinds="SGPR")
    return Operand(field, role, value.bit_size * value.num_components)


def source_role(value: Any) -> str:
    return "PLAIN" if not value.mods else "FLOAT" if "float" in value.base_type.name else "EITHER"


def operands_of(name: str, form: str, types: Any, isa: int) -> Iterator[Operand]:
    results = [value for value in types.definitions if not value.fixed_reg]
    sources = [v for v in types.operands if not v.fixed_reg or v.fixed_reg.name == "fixed_imm"]

    if form == "SOPK":
        for value in (results or sources)[:1]:
            yield operand("dst", value)
    elif name.startswith("v_cmpx"):
        yield Operand("dst", "MASK" if isa < 1010 else "EXEC", kinds="SGPR")
    elif results:
        role = "SCALAR" if re.fullmatch(SCALAR_RESULT, name) else "PLAIN"
        yield operand("dst", results[0], role)._replace(kinds="REGISTER")
    if form.endswith(".carry"):
        yield Operand("carry", "MASK", kinds="SGPR")
    if form in ("SOPK", "SOPP"):
        if not re.fullmatch(NO_NUMBER, name):
            yield Operand("imm", "NUMBER")
        return

    fields = ["src0", "src1", "src2"][form == "VOP3.interp" :]
    read = [
        operand(field, value, source_role(value))
        for field, value in zip(fields, sources, strict=False)
    ]
    for names, kinds in SOURCE_KINDS.items():
        if re.fullmatch(names, name):
            read[: len(kinds)] = (o._replace(kinds=k) for o, k in zip(read, kinds, strict=False))
    if re.fullmatch(LAST_SOURCE_IS_RESULT, name) and read:
        read[-1] = Operand(read[-1].field, "IGNORED")
    if name in NUMBER_IN:
        read = [*read[:-1], Operand(NUMBER_IN[name], "NUMBER")]
    if re.search("(mad|fma)mk_", name):
        read[1:] = read[:0:-1]
    yield from read


def opcodes_by_set(mesa: Path) -> dict[int, list[Opcode]]:
    listed = runpy.run_path(str(mesa / "src/amd/compiler/aco_opcodes.py"))["instructions"]
    sets: dict[int, list[Opcode]] = {isa: [] for isa in SETS}

    for listed_name, entry in sorted(listed.items()):
        full_name = ALONE.get(listed_name, listed_name)
        name = re.sub("_(e64|inreg)$", "", full_name)
        types = listed.get(OPERANDS_AS.get(name, full_name.replace("v_dual_", "v_")), entry)
        only_in = next((s for names, s in ONLY_IN.items() if re.fullmatch(names, name)), ALL)

        form = entry.format.name
        if [value.bit_size for value in types.definitions[1:]] == [1] and form[0] == "V":
            form += ".carry"
        form += "".join(f".{key}" for key, names in FORMS.items() if re.fullmatch(names, name))

        for isa, opcodes in sets.items():
            number = getattr(entry.op, f"gfx{isa // 100}")
            number = IN_906.get(name, number) if isa == 906 else number
            if number >= 0 and isa in only_in and not form.startswith("PSEUDO"):
                own = name.replace("fma_mix", "mad_mix") if isa == 900 else name
                opcodes.append(Opcode(form, number, own, (*operands_of(name, form, types, isa),)))
    return sets
