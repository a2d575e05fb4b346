/* SPDX-License-Identifier: MIT */

/* The scalar ALU: OP(id, mnemonics without "s_", signature, effect on SCC, result).
 *
 * A signature is "destination:sources", in the types of wave.h, with k for a sign-extended 16-bit
 * immediate. The result is computed from the sources a, b and c, the destination's old value d,
 * and scc. Halves are converted to and from floats around it.
 */

#ifndef SIM_ALU_SALU_OPS_H
#define SIM_ALU_SALU_OPS_H

/* clang-format off */
#define SALU_OPS(OP) \
   OP(mov32, "mov_b32", "u:u", KEEP, a) \
   OP(mov64, "mov_b64", "q:q", KEEP, a) \
   OP(movk, "movk_i32", "u:k", KEEP, a) \
   OP(cmov32, "cmov_b32", "u:u", KEEP, scc ? a : d) \
   OP(cmov64, "cmov_b64", "q:q", KEEP, scc ? a : d) \
   OP(cmovk, "cmovk_i32", "u:k", KEEP, scc ? a : d) \
   OP(select32, "cselect_b32", "u:uu", KEEP, scc ? a : b) \
   OP(select64, "cselect_b64", "q:qq", KEEP, scc ? a : b) \
   OP(add, "add_u32", "u:uu", CARRY, a + b) \
   OP(sub, "sub_u32", "u:uu", CARRY, a - b) \
   OP(addc, "addc_u32", "u:uu", CARRY, a + b + scc) \
   OP(subb, "subb_u32", "u:uu", CARRY, a - b - scc) \
   OP(addi, "add_i32", "u:uu", OVERFLOW, I64(I32(a)) + I32(b)) \
   OP(subi, "sub_i32", "u:uu", OVERFLOW, I64(I32(a)) - I32(b)) \
   OP(addk, "addk_i32", "u:k", OVERFLOW, I64(I32(d)) + I32(a)) \
   OP(add64, "add_u64", "q:qq", KEEP, a + b) \
   OP(sub64, "sub_u64", "q:qq", KEEP, a - b) \
   OP(lshl1_add, "lshl1_add_u32", "u:uu", CARRY, (a << 1) + b) \
   OP(lshl2_add, "lshl2_add_u32", "u:uu", CARRY, (a << 2) + b) \
   OP(lshl3_add, "lshl3_add_u32", "u:uu", CARRY, (a << 3) + b) \
   OP(lshl4_add, "lshl4_add_u32", "u:uu", CARRY, (a << 4) + b) \
   OP(mul, "mul_i32", "u:uu", KEEP, a * b) \
   OP(mulk, "mulk_i32", "u:k", KEEP, d * a) \
   OP(mul64, "mul_u64", "q:qq", KEEP, a * b) \
   OP(mul_hi, "mul_hi_u32", "u:uu", KEEP, a * b >> 32) \
   OP(mul_hii, "mul_hi_i32", "u:uu", KEEP, I64(I32(a)) * I32(b) >> 32) \
   OP(mini, "min_i32", "u:uu", FIRST, MIN2(I32(a), I32(b))) \
   OP(maxi, "max_i32", "u:uu", FIRST, MAX2(I32(a), I32(b))) \
   OP(minu, "min_u32", "u:uu", FIRST, MIN2(a, b)) \
   OP(maxu, "max_u32", "u:uu", FIRST, MAX2(a, b)) \
   OP(abs, "abs_i32", "u:u", NONZERO, llabs(I32(a))) \
   OP(absdiff, "absdiff_i32", "u:uu", NONZERO, llabs(I32(a - b))) \
   SALU_WIDTHS(OP, not, "not", 1, ~a) \
   SALU_WIDTHS(OP, wqm, "wqm", 1, whole_quads(a)) \
   SALU_WIDTHS(OP, quadmask, "quadmask", 1, quad_bits(a)) \
   SALU_WIDTHS(OP, and, "and", 2, a & b) \
   SALU_WIDTHS(OP, or, "or", 2, a | b) \
   SALU_WIDTHS(OP, xor, "xor", 2, a ^ b) \
   SALU_WIDTHS(OP, nand, "nand", 2, ~(a & b)) \
   SALU_WIDTHS(OP, nor, "nor", 2, ~(a | b)) \
   SALU_WIDTHS(OP, xnor, "xnor", 2, ~(a ^ b)) \
   SALU_WIDTHS(OP, andn1, "andn1", 2, ~a & b) \
   SALU_WIDTHS(OP, andn2, "andn2", 2, a & ~b) \
   SALU_WIDTHS(OP, orn1, "orn1", 2, ~a | b) \
   SALU_WIDTHS(OP, orn2, "orn2", 2, a | ~b) \
   OP(lshl32, "lshl_b32", "u:uu", NONZERO, a << (b & 31)) \
   OP(lshl64, "lshl_b64", "q:qu", NONZERO, a << (b & 63)) \
   OP(lshr32, "lshr_b32", "u:uu", NONZERO, a >> (b & 31)) \
   OP(lshr64, "lshr_b64", "q:qu", NONZERO, a >> (b & 63)) \
   OP(ashr32, "ashr_i32", "u:uu", NONZERO, I32(a) >> (b & 31)) \
   OP(ashr64, "ashr_i64", "q:lu", NONZERO, I64(a) >> (b & 63)) \
   OP(bfm32, "bfm_b32", "u:uu", KEEP, low_bits(a & 31) << (b & 31)) \
   OP(bfm64, "bfm_b64", "q:uu", KEEP, low_bits(a & 63) << (b & 63)) \
   OP(bfeu32, "bfe_u32", "u:uu", NONZERO, extract_unsigned(a, b & 31, (b >> 16) & 127)) \
   OP(bfei32, "bfe_i32", "u:uu", NONZERO, extract_signed(I32(a), b & 31, (b >> 16) & 127)) \
   OP(bfeu64, "bfe_u64", "q:qu", NONZERO, extract_unsigned(a, b & 63, (b >> 16) & 127)) \
   OP(bfei64, "bfe_i64", "q:lu", NONZERO, extract_signed(I64(a), b & 63, (b >> 16) & 127)) \
   OP(brev32, "brev_b32", "u:u", KEEP, util_bitreverse(a)) \
   OP(brev64, "brev_b64", "q:q", KEEP, make_u64(util_bitreverse(a >> 32), util_bitreverse(a))) \
   OP(ones32, "bcnt1_i32_b32", "u:u", NONZERO, util_bitcount64(a)) \
   OP(ones64, "bcnt1_i32_b64", "u:q", NONZERO, util_bitcount64(a)) \
   OP(zeros32, "bcnt0_i32_b32", "u:u", NONZERO, 32 - util_bitcount64(a)) \
   OP(zeros64, "bcnt0_i32_b64", "u:q", NONZERO, 64 - util_bitcount64(a)) \
   OP(ctz32, "ff1_i32_b32", "u:u", KEEP, first_one(a)) \
   OP(ctz64, "ff1_i32_b64", "u:q", KEEP, first_one(a)) \
   OP(cto32, "ff0_i32_b32", "u:u", KEEP, first_one(U32(~a))) \
   OP(cto64, "ff0_i32_b64", "u:q", KEEP, first_one(~a)) \
   OP(clz32, "flbit_i32_b32", "u:u", KEEP, leading_zeros(a, 32)) \
   OP(clz64, "flbit_i32_b64", "u:q", KEEP, leading_zeros(a, 64)) \
   OP(cls32, "flbit_i32", "u:u", KEEP, leading_signs(I32(a), 32)) \
   OP(cls64, "flbit_i32_i64", "u:l", KEEP, leading_signs(I64(a), 64)) \
   OP(sext8, "sext_i32_i8", "u:u", KEEP, extract_signed(I64(a), 0, 8)) \
   OP(sext16, "sext_i32_i16", "u:u", KEEP, extract_signed(I64(a), 0, 16)) \
   OP(clear32, "bitset0_b32", "u:u", KEEP, d & ~(1ull << (a & 31))) \
   OP(clear64, "bitset0_b64", "q:u", KEEP, d & ~(1ull << (a & 63))) \
   OP(set32, "bitset1_b32", "u:u", KEEP, d | 1ull << (a & 31)) \
   OP(set64, "bitset1_b64", "q:u", KEEP, d | 1ull << (a & 63)) \
   OP(test0_32, "bitcmp0_b32", "-:uu", NONZERO, ~a >> (b & 31) & 1) \
   OP(test0_64, "bitcmp0_b64", "-:qu", NONZERO, ~a >> (b & 63) & 1) \
   OP(test1_32, "bitcmp1_b32", "-:uu", NONZERO, a >> (b & 31) & 1) \
   OP(test1_64, "bitcmp1_b64", "-:qu", NONZERO, a >> (b & 63) & 1) \
   OP(replicate, "bitreplicate_b64_b32", "q:u", KEEP, doubled_bits(a)) \
   OP(pack_ll, "pack_ll_b32_b16", "u:uu", KEEP, (a & 0xffff) | b << 16) \
   OP(pack_lh, "pack_lh_b32_b16", "u:uu", KEEP, (a & 0xffff) | (b & 0xffff0000)) \
   OP(pack_hl, "pack_hl_b32_b16", "u:uu", KEEP, a >> 16 | b << 16) \
   OP(pack_hh, "pack_hh_b32_b16", "u:uu", KEEP, a >> 16 | (b & 0xffff0000)) \
   SALU_FLOAT(OP, fadd, "add", 2, uif(a) + uif(b)) \
   SALU_FLOAT(OP, fsub, "sub", 2, uif(a) - uif(b)) \
   SALU_FLOAT(OP, fmul, "mul", 2, uif(a) * uif(b)) \
   SALU_FLOAT(OP, fmac, "fmac", 2, fmaf(uif(a), uif(b), uif(d))) \
   SALU_FLOAT(OP, fmin, "min", 2, min_number(uif(a), uif(b))) \
   SALU_FLOAT(OP, fmax, "max", 2, max_number(uif(a), uif(b))) \
   SALU_FLOAT(OP, fminimum, "minimum", 2, minimum(uif(a), uif(b))) \
   SALU_FLOAT(OP, fmaximum, "maximum", 2, maximum(uif(a), uif(b))) \
   SALU_FLOAT(OP, ceil, "ceil", 1, ceilf(uif(a))) \
   SALU_FLOAT(OP, floor, "floor", 1, floorf(uif(a))) \
   SALU_FLOAT(OP, trunc, "trunc", 1, truncf(uif(a))) \
   SALU_FLOAT(OP, rndne, "rndne", 1, rintf(uif(a))) \
   OP(fma, "fmaak_f32 fmamk_f32", "f:fff", KEEP, fui(fmaf(uif(a), uif(b), uif(c)))) \
   OP(i2f, "cvt_f32_i32", "f:u", KEEP, fui((float)I32(a))) \
   OP(u2f, "cvt_f32_u32", "f:u", KEEP, fui((float)a)) \
   OP(f2i, "cvt_i32_f32", "u:f", KEEP, TO_I32(uif(a))) \
   OP(f2u, "cvt_u32_f32", "u:f", KEEP, TO_U32(uif(a))) \
   OP(f2h, "cvt_f16_f32", "h:f", KEEP, a) \
   OP(h2f, "cvt_f32_f16", "f:h", KEEP, a) \
   OP(hi2f, "cvt_hi_f32_f16", "f:u", KEEP, fui(half_value(a >> 16))) \
   OP(pkrtz, "cvt_pk_rtz_f16_f32", "u:ff", KEEP, pack_halves_rtz(uif(a), uif(b)))

#define SALU_SOURCES_1(t) t
#define SALU_SOURCES_2(t) t t

/* These also serve the saveexec and wrexec forms. */
#define SALU_WIDTHS(OP, id, name, n, result) \
   OP(id##32, name "_b32", "u:" SALU_SOURCES_##n("u"), NONZERO, result) \
   OP(id##64, name "_b64", "q:" SALU_SOURCES_##n("q"), NONZERO, result)

#define SALU_FLOAT(OP, id, name, n, result) \
   OP(id##32, name "_f32", "f:" SALU_SOURCES_##n("f"), KEEP, fui((float)(result))) \
   OP(id##16, name "_f16", "h:" SALU_SOURCES_##n("h"), KEEP, fui((float)(result)))
/* clang-format on */

#endif
