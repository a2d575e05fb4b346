/* SPDX-License-Identifier: MIT */

/* What each vector ALU instruction computes. */

#include <float.h>
#include <stdlib.h>

#include "base/numeric.h"
#include "exec/alu/valu.h"
#include "surface/format.h"

static float
legacy_mul(float a, float b)
{
   return a == 0 || b == 0 ? 0 : a * b;
}

static float
unfused_mad(float a, float b, float c)
{
   return uif(flush_denormal(fui(a * b))) + c;
}

static double
median(double a, double b, double c)
{
   if (isnan(a) || isnan(b) || isnan(c))
      return min_number(min_number(a, b), c);
   return max_number(min_number(a, b), min_number(max_number(a, b), c));
}

#define MEDIAN(a, b, c) MAX2(MIN2(a, b), MIN2(MAX2(a, b), c))

static double
fraction(double a, double below_one)
{
   const double result = a - floor(a);
   return result > below_one ? below_one : result;
}

static double
mantissa(double a)
{
   int exponent;
   return frexp(a, &exponent);
}

static int
exponent_of(double a)
{
   int exponent = 0;
   if (isfinite(a))
      frexp(a, &exponent);
   return exponent;
}

/* The argument is in turns. Reducing it first keeps the quarter turns exact. The series is good to
 * 15 digits there, and unlike sin() it vectorizes. */
ALWAYS_INLINE static double
sine(double turns)
{
   const double t = turns - rint(turns), folded = fabs(t) > 0.25 ? copysign(0.5, t) - t : t;
   const double x = 2 * M_PI * folded;
   double sum = 1;

#pragma GCC unroll 9
   for (int n = 18; n > 0; n -= 2)
      sum = 1 - sum * (x * x) * (1.0 / (n * (n + 1)));
   return turns == 0 ? turns : x * sum;
}

enum cube_output {
   CUBE_ID,
   CUBE_SC,
   CUBE_TC,
   CUBE_MA
};

static float
cube(float x, float y, float z, enum cube_output output)
{
   if (fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y))
      return (float[]){z < 0 ? 5 : 4, z < 0 ? -x : x, -y, 2 * z}[output];
   if (fabsf(y) >= fabsf(x))
      return (float[]){y < 0 ? 3 : 2, x, y < 0 ? -z : z, 2 * y}[output];
   return (float[]){x < 0 ? 1 : 0, x < 0 ? z : -z, -y, 2 * x}[output];
}

static uint32_t
permute_bytes(uint64_t bytes, uint32_t selectors)
{
   uint32_t result = 0;
   for (unsigned i = 0; i < 32; i += 8) {
      const unsigned s = (selectors >> i) & 0xff;
      const uint32_t byte = s < 8    ? (bytes >> 8 * s) & 0xff
                            : s < 12 ? ((bytes >> (16 * (s - 8) + 15)) & 1) * 0xff
                                     : (s > 12) * 0xff;
      result |= byte << i;
   }
   return result;
}

static uint32_t
byte_distance(uint32_t a, uint32_t b, bool masked)
{
   uint32_t sum = 0;
   for (; a || b; a >>= 8, b >>= 8)
      sum += masked && !(b & 0xff) ? 0 : abs(I32(a & 0xff) - I32(b & 0xff));
   return sum;
}

static uint32_t
dot(uint32_t a, uint32_t b, unsigned bits)
{
   uint32_t sum = 0;
   for (; a; a >>= bits, b >>= bits)
      sum += (a & low_bits(bits)) * (b & low_bits(bits));
   return sum;
}

static uint32_t
insert_byte(uint32_t byte, uint32_t index, uint32_t into)
{
   return (into & ~(0xffu << 8 * (index & 3))) | byte << 8 * (index & 3);
}

#define I24(x) extract_signed(x, 0, 24)
#define U24(x) U64((x)&0xffffff)
#define PACK16(a, b) ((U32(a) & 0xffff) | U32(b) << 16)
#define SAT_I32(x) CLAMP(x, INT32_MIN, INT32_MAX)
#define SAT_I16(x) CLAMP(x, INT16_MIN, INT16_MAX)
#define BELOW(lane, first) low_bits((lane) > (first) ? (lane) - (first) : 0)

/* OP(id, lane type, result from the sources a, b and c in lane i, then ROWs of mnemonics,
 * signature and flags). "_sat" names an integer operation with its clamp bit set. */
/* clang-format off */
#define F(n)  "f:" SOURCES_##n("f")
#define H(n)  "h:" SOURCES_##n("h")
#define D(n)  "d:" SOURCES_##n("d")
#define U(n)  "u:" SOURCES_##n("u")
#define W(n)  "w:" SOURCES_##n("w")
#define S(n)  "s:" SOURCES_##n("s")
#define SOURCES_1(t) t
#define SOURCES_2(t) t t
#define SOURCES_3(t) t t t
#define ACC   VALU_ACCUMULATES
#define SLOW  VALU_QUARTER
#define DBL   VALU_DOUBLE
#define EXACT (VALU_DOUBLE | VALU_EXACT)

/* An operation on floats and on halves. */
#define FLOAT(OP, id, name, n, flags, result) \
   OP(id, f, result, ROW(id, f, name "_f32", F(n), flags) ROW(id, f, name "_f16", H(n), flags))
#define ONE(OP, id, lane, names, signature, flags, result) \
   OP(id, lane, result, ROW(id, lane, names, signature, flags))
#define TWO(OP, id, lane, names, signature, names2, signature2, result) \
   OP(id, lane, result, ROW(id, lane, names, signature, 0) ROW(id, lane, names2, signature2, 0))

#define FLOAT_OPS(OP) \
   FLOAT(OP, fadd, "add", 2, 0, a + b) \
   FLOAT(OP, fsub, "sub", 2, 0, a - b) \
   FLOAT(OP, fsubrev, "subrev", 2, 0, b - a) \
   FLOAT(OP, fmul, "mul", 2, 0, a * b) \
   OP(ffma, f, fmaf(a, b, c), \
      ROW(ffma, f, "fma_f32 fmaak_f32 fmamk_f32 div_fmas_f32", F(3), 0) \
      ROW(ffma, f, "fma_f16 fmaak_f16 fmamk_f16 fma_legacy_f16", H(3), 0) \
      ROW(ffma, f, "fmac_f32", F(3), ACC) ROW(ffma, f, "fmac_f16", H(3), ACC)) \
   OP(fmad, f, unfused_mad(a, b, c), \
      ROW(fmad, f, "mad_f32 madak_f32 madmk_f32", F(3), 0) \
      ROW(fmad, f, "mad_f16 madak_f16 madmk_f16 mad_legacy_f16", H(3), 0) \
      ROW(fmad, f, "mac_f32", F(3), ACC) ROW(fmad, f, "mac_f16", H(3), ACC)) \
   ONE(OP, mulz, f, "mul_legacy_f32", F(2), 0, legacy_mul(a, b)) \
   OP(madz, f, legacy_mul(a, b) + c, \
      ROW(madz, f, "mad_legacy_f32", F(3), 0) ROW(madz, f, "mac_legacy_f32", F(3), ACC)) \
   OP(fmaz, f, a == 0 || b == 0 ? 0 + c : fmaf(a, b, c), \
      ROW(fmaz, f, "fma_legacy_f32", F(3), 0) \
      ROW(fmaz, f, "fmac_legacy_f32", F(3), ACC)) \
   FLOAT(OP, fmin, "min", 2, 0, min_number(a, b)) \
   FLOAT(OP, fmax, "max", 2, 0, max_number(a, b)) \
   FLOAT(OP, fmin3, "min3", 3, 0, min_number(min_number(a, b), c)) \
   FLOAT(OP, fmax3, "max3", 3, 0, max_number(max_number(a, b), c)) \
   FLOAT(OP, fmed3, "med3", 3, 0, median(a, b, c)) \
   FLOAT(OP, fminmax, "minmax", 3, 0, max_number(min_number(a, b), c)) \
   FLOAT(OP, fmaxmin, "maxmin", 3, 0, min_number(max_number(a, b), c)) \
   FLOAT(OP, fminimum, "minimum", 2, 0, minimum(a, b)) \
   FLOAT(OP, fmaximum, "maximum", 2, 0, maximum(a, b)) \
   FLOAT(OP, fminimum3, "minimum3", 3, 0, minimum(minimum(a, b), c)) \
   FLOAT(OP, fmaximum3, "maximum3", 3, 0, maximum(maximum(a, b), c)) \
   FLOAT(OP, fract, "fract", 1, 0, fraction(a, 1 - FLT_EPSILON / 2)) \
   FLOAT(OP, trunc, "trunc", 1, 0, truncf(a)) \
   FLOAT(OP, ceil, "ceil", 1, 0, ceilf(a)) \
   FLOAT(OP, floor, "floor", 1, 0, floorf(a)) \
   FLOAT(OP, rndne, "rndne", 1, 0, rintf(a)) \
   FLOAT(OP, exp, "exp", 1, SLOW, exp2f(a)) \
   FLOAT(OP, log, "log", 1, SLOW, log2f(a)) \
   OP(rcp, f, 1 / a, \
      ROW(rcp, f, "rcp_f32 rcp_iflag_f32", F(1), SLOW) ROW(rcp, f, "rcp_f16", H(1), SLOW)) \
   FLOAT(OP, rsq, "rsq", 1, SLOW, 1 / sqrt((double)a)) \
   FLOAT(OP, sqrt, "sqrt", 1, SLOW, sqrtf(a)) \
   FLOAT(OP, sin, "sin", 1, SLOW, sine(a)) \
   FLOAT(OP, cos, "cos", 1, SLOW, sine((a - rintf(a)) + 0.25)) \
   FLOAT(OP, mant, "frexp_mant", 1, 0, mantissa(a)) \
   FLOAT(OP, fixup, "div_fixup", 3, 0, c / b) \
   ONE(OP, cubeid, f, "cubeid_f32", F(3), 0, cube(a, b, c, CUBE_ID)) \
   ONE(OP, cubesc, f, "cubesc_f32", F(3), 0, cube(a, b, c, CUBE_SC)) \
   ONE(OP, cubetc, f, "cubetc_f32", F(3), 0, cube(a, b, c, CUBE_TC)) \
   ONE(OP, cubema, f, "cubema_f32", F(3), 0, cube(a, b, c, CUBE_MA)) \
   TWO(OP, ldexp, u, "ldexp_f32", "f:fu", "ldexp_f16", "h:hs", fui(ldexpf(uif(a), I32(b)))) \
   TWO(OP, frexp, u, "frexp_exp_i32_f32", "u:f", "frexp_exp_i16_f16", "s:h", exponent_of(uif(a)))

#define CONVERSION_OPS(OP) \
   OP(mov, u, a, \
      ROW(mov, u, "mov_b32", "b:b", 0) ROW(mov, u, "mov_b16", "w:w", 0) \
      ROW(mov, u, "cvt_f16_f32", "h:f", 0) ROW(mov, u, "cvt_f32_f16", "f:h", 0) \
      ROW(mov, u, "cvt_u32_u16", "u:w", 0) ROW(mov, u, "cvt_i32_i16", "u:s", 0) \
      ROW(mov, u, "div_scale_f32", F(3), VALU_NO_CARRY)) \
   TWO(OP, i2f, u, "cvt_f32_i32", "f:u", "cvt_f16_i16", "h:s", fui((float)I32(a))) \
   TWO(OP, u2f, u, "cvt_f32_u32", "f:u", "cvt_f16_u16", "h:w", fui((float)a)) \
   ONE(OP, f2i, u, "cvt_i32_f32", "u:f", 0, TO_I32(uif(a))) \
   ONE(OP, f2u, u, "cvt_u32_f32", "u:f", 0, TO_U32(uif(a))) \
   ONE(OP, h2i, u, "cvt_i16_f16", "s:h", 0, to_integer(uif(a), INT16_MIN, INT16_MAX)) \
   ONE(OP, h2u, u, "cvt_u16_f16", "w:h", 0, to_integer(uif(a), 0, UINT16_MAX)) \
   ONE(OP, flr, u, "cvt_flr_i32_f32", "u:f", 0, TO_I32(floorf(uif(a)))) \
   ONE(OP, rpi, u, "cvt_rpi_i32_f32", "u:f", 0, TO_I32(floor(uif(a) + 0.5))) \
   ONE(OP, ubyte0, u, "cvt_f32_ubyte0", "f:u", 0, fui((float)(a & 0xff))) \
   ONE(OP, ubyte1, u, "cvt_f32_ubyte1", "f:u", 0, fui((float)(a >> 8 & 0xff))) \
   ONE(OP, ubyte2, u, "cvt_f32_ubyte2", "f:u", 0, fui((float)(a >> 16 & 0xff))) \
   ONE(OP, ubyte3, u, "cvt_f32_ubyte3", "f:u", 0, fui((float)(a >> 24))) \
   ONE(OP, off, u, "cvt_off_f32_i4", "f:u", 0, fui((float)extract_signed(a, 0, 4) / 16)) \
   ONE(OP, pkrtz, u, "cvt_pkrtz_f16_f32", "u:ff", 0, \
       pack_halves_rtz(uif(a), uif(b))) \
   ONE(OP, pack, u, "pack_b32_f16", "u:hh", 0, pack_halves_rtz(uif(a), uif(b))) \
   TWO(OP, pkunorm, u, "cvt_pknorm_u16_f32", "u:ff", \
       "cvt_pknorm_u16_f16", "u:hh", \
       PACK16(float_to_unorm(uif(a), 16), float_to_unorm(uif(b), 16))) \
   TWO(OP, pksnorm, u, "cvt_pknorm_i16_f32", "u:ff", \
       "cvt_pknorm_i16_f16", "u:hh", \
       PACK16(float_to_snorm(uif(a), 16), float_to_snorm(uif(b), 16))) \
   ONE(OP, pku16, u, "cvt_pk_u16_u32", U(2), 0, PACK16(MIN2(a, 0xffff), MIN2(b, 0xffff))) \
   ONE(OP, pki16, u, "cvt_pk_i16_i32", U(2), 0, PACK16(SAT_I16(I32(a)), SAT_I16(I32(b)))) \
   ONE(OP, pku8, u, "cvt_pk_u8_f32", "u:fuu", 0, \
       insert_byte(to_integer(rintf(uif(a)), 0, 255), b, c))

#define INTEGER_OPS(OP) \
   TWO(OP, select, u, "cndmask_b32", "b:bbm", "cndmask_b16", "w:wwm", c ? b : a) \
   TWO(OP, not, u, "not_b32", U(1), "not_b16", W(1), ~a) \
   TWO(OP, and, u, "and_b32", U(2), "and_b16", W(2), a & b) \
   TWO(OP, or, u, "or_b32", U(2), "or_b16", W(2), a | b) \
   TWO(OP, xor, u, "xor_b32", U(2), "xor_b16", W(2), a ^ b) \
   ONE(OP, xnor, u, "xnor_b32", U(2), 0, ~(a ^ b)) \
   ONE(OP, or3, u, "or3_b32", U(3), 0, a | b | c) \
   ONE(OP, xor3, u, "xor3_b32", U(3), 0, a ^ b ^ c) \
   ONE(OP, and_or, u, "and_or_b32", U(3), 0, (a & b) | c) \
   ONE(OP, xad, u, "xad_u32", U(3), 0, (a ^ b) + c) \
   OP(add, u, a + b, ROW(add, u, "add_u32 add_i32", U(2), 0) \
      ROW(add, u, "add_u16", W(2), 0) ROW(add, u, "add_i16", S(2), 0)) \
   OP(sub, u, a - b, ROW(sub, u, "sub_u32 sub_i32", U(2), 0) \
      ROW(sub, u, "sub_u16", W(2), 0) ROW(sub, u, "sub_i16", S(2), 0)) \
   TWO(OP, subrev, u, "subrev_u32", U(2), "subrev_u16", W(2), b - a) \
   ONE(OP, addus, u, "add_u32_sat", U(2), 0, MIN2(U64(a) + b, UINT32_MAX)) \
   ONE(OP, subus, u, "sub_u32_sat", U(2), 0, a > b ? a - b : 0) \
   ONE(OP, subrevus, u, "subrev_u32_sat", U(2), 0, b > a ? b - a : 0) \
   ONE(OP, addis, u, "add_i32_sat", U(2), 0, SAT_I32(I64(I32(a)) + I32(b))) \
   ONE(OP, subis, u, "sub_i32_sat", U(2), 0, SAT_I32(I64(I32(a)) - I32(b))) \
   ONE(OP, add3, u, "add3_u32", U(3), 0, a + b + c) \
   OP(addc, q, a + b + c, ROW(addc, q, "addc_co_u32", "u:uum", VALU_CARRY)) \
   OP(subb, q, a - b - c, ROW(subb, q, "subb_co_u32", "u:uum", VALU_CARRY)) \
   OP(subbrev, q, b - a - c, \
      ROW(subbrev, q, "subbrev_co_u32", "u:uum", VALU_CARRY)) \
   ONE(OP, addco, q, "add_co_u32", U(2), VALU_CARRY, a + b) \
   ONE(OP, subco, q, "sub_co_u32", U(2), VALU_CARRY, a - b) \
   ONE(OP, subrevco, q, "subrev_co_u32", U(2), VALU_CARRY, b - a) \
   ONE(OP, addcos, q, "add_co_u32_sat", U(2), VALU_CARRY, (a + b) >> 32 ? UINT64_MAX : a + b) \
   ONE(OP, subcos, q, "sub_co_u32_sat", U(2), VALU_CARRY, b > a ? 1ull << 32 : a - b) \
   OP(mul, u, a * b, ROW(mul, u, "mul_lo_u32", U(2), SLOW) ROW(mul, u, "mul_lo_u16", W(2), 0)) \
   ONE(OP, mulhi, u, "mul_hi_u32", U(2), SLOW, U64(a) * b >> 32) \
   ONE(OP, mulhii, u, "mul_hi_i32", U(2), SLOW, I64(I32(a)) * I32(b) >> 32) \
   ONE(OP, mulu24, u, "mul_u32_u24", U(2), 0, U24(a) * U24(b)) \
   ONE(OP, muli24, u, "mul_i32_i24", U(2), 0, I24(a) * I24(b)) \
   ONE(OP, mulhiu24, u, "mul_hi_u32_u24", U(2), 0, U24(a) * U24(b) >> 32) \
   ONE(OP, mulhii24, u, "mul_hi_i32_i24", U(2), 0, I24(a) * I24(b) >> 32) \
   ONE(OP, madu24, u, "mad_u32_u24", U(3), 0, U24(a) * U24(b) + c) \
   ONE(OP, madi24, u, "mad_i32_i24", U(3), 0, I24(a) * I24(b) + c) \
   OP(mad, u, a * b + c, \
      ROW(mad, u, "mad_u16 mad_legacy_u16", W(3), 0) ROW(mad, u, "mad_i16 mad_legacy_i16", S(3), 0) \
      ROW(mad, u, "mad_u32_u16", "u:wwu", 0) ROW(mad, u, "mad_i32_i16", "u:ssu", 0)) \
   ONE(OP, mad64, q, "mad_u64_u32", "q:uuq", SLOW | VALU_CARRY_64, a * b + c) \
   ONE(OP, madi64, q, "mad_i64_i32", "q:uul", SLOW | VALU_CARRY_64, \
       U64(I64(I32(a)) * I32(b)) + c) \
   ONE(OP, shl, u, "lshlrev_b32", U(2), 0, b << (a & 31)) \
   ONE(OP, shr, u, "lshrrev_b32", U(2), 0, b >> (a & 31)) \
   ONE(OP, sar, u, "ashrrev_i32", U(2), 0, I32(b) >> (a & 31)) \
   ONE(OP, shl16, u, "lshlrev_b16", W(2), 0, b << (a & 15)) \
   TWO(OP, shr16, u, "lshrrev_b16", W(2), "ashrrev_i16", S(2), I32(b) >> (a & 15)) \
   ONE(OP, shl64, q, "lshlrev_b64", "q:uq", 0, b << (a & 63)) \
   ONE(OP, shr64, q, "lshrrev_b64", "q:uq", 0, b >> (a & 63)) \
   ONE(OP, sar64, q, "ashrrev_i64", "q:ul", 0, I64(b) >> (a & 63)) \
   ONE(OP, shl_add, u, "lshl_add_u32", U(3), 0, (a << (b & 31)) + c) \
   ONE(OP, add_shl, u, "add_lshl_u32", U(3), 0, (a + b) << (c & 31)) \
   ONE(OP, shl_or, u, "lshl_or_b32", U(3), 0, (a << (b & 31)) | c) \
   TWO(OP, minu, u, "min_u32", U(2), "min_u16", W(2), MIN2(a, b)) \
   TWO(OP, maxu, u, "max_u32", U(2), "max_u16", W(2), MAX2(a, b)) \
   TWO(OP, mini, u, "min_i32", U(2), "min_i16", S(2), MIN2(I32(a), I32(b))) \
   TWO(OP, maxi, u, "max_i32", U(2), "max_i16", S(2), MAX2(I32(a), I32(b))) \
   TWO(OP, min3u, u, "min3_u32", U(3), "min3_u16", W(3), MIN3(a, b, c)) \
   TWO(OP, max3u, u, "max3_u32", U(3), "max3_u16", W(3), MAX3(a, b, c)) \
   TWO(OP, med3u, u, "med3_u32", U(3), "med3_u16", W(3), MEDIAN(a, b, c)) \
   TWO(OP, min3i, u, "min3_i32", U(3), "min3_i16", S(3), MIN3(I32(a), I32(b), I32(c))) \
   TWO(OP, max3i, u, "max3_i32", U(3), "max3_i16", S(3), MAX3(I32(a), I32(b), I32(c))) \
   TWO(OP, med3i, u, "med3_i32", U(3), "med3_i16", S(3), MEDIAN(I32(a), I32(b), I32(c))) \
   ONE(OP, minmaxu, u, "minmax_u32", U(3), 0, MAX2(MIN2(a, b), c)) \
   ONE(OP, maxminu, u, "maxmin_u32", U(3), 0, MIN2(MAX2(a, b), c)) \
   ONE(OP, minmaxi, u, "minmax_i32", U(3), 0, MAX2(MIN2(I32(a), I32(b)), I32(c))) \
   ONE(OP, maxmini, u, "maxmin_i32", U(3), 0, MIN2(MAX2(I32(a), I32(b)), I32(c))) \
   ONE(OP, bfeu, u, "bfe_u32", U(3), 0, extract_unsigned(a, b & 31, c & 31)) \
   ONE(OP, bfei, u, "bfe_i32", U(3), 0, extract_signed(I32(a), b & 31, c & 31)) \
   ONE(OP, bfi, u, "bfi_b32", U(3), 0, (a & b) | (~a & c)) \
   ONE(OP, bfm, u, "bfm_b32", U(2), 0, low_bits(a & 31) << (b & 31)) \
   ONE(OP, brev, u, "bfrev_b32", U(1), 0, util_bitreverse(a)) \
   ONE(OP, bcnt, u, "bcnt_u32_b32", U(2), 0, util_bitcount(a) + b) \
   ONE(OP, ctz, u, "ffbl_b32", U(1), 0, first_one(a)) \
   ONE(OP, clz, u, "ffbh_u32", U(1), 0, leading_zeros(a, 32)) \
   ONE(OP, cls, u, "ffbh_i32", U(1), 0, leading_signs(I32(a), 32)) \
   ONE(OP, mbcntlo, u, "mbcnt_lo_u32_b32", U(2), 0, util_bitcount(a & BELOW(i, 0)) + b) \
   ONE(OP, mbcnthi, u, "mbcnt_hi_u32_b32", U(2), 0, util_bitcount(a & BELOW(i, 32)) + b) \
   ONE(OP, alignbit, u, "alignbit_b32", U(3), 0, make_u64(b, a) >> (c & 31)) \
   ONE(OP, alignbyte, u, "alignbyte_b32", U(3), 0, make_u64(b, a) >> 8 * (c & 3)) \
   ONE(OP, perm, u, "perm_b32", U(3), 0, permute_bytes(make_u64(b, a), c)) \
   ONE(OP, sad, u, "sad_u32", U(3), 0, (a > b ? a - b : b - a) + c) \
   ONE(OP, dot4, u, "dot4_u32_u8", U(3), 0, dot(a, b, 8) + c) \
   ONE(OP, dot8, u, "dot8_u32_u4", U(3), 0, dot(a, b, 4) + c) \
   ONE(OP, sad8, u, "sad_u8", U(3), 0, byte_distance(a, b, false) + c) \
   ONE(OP, msad8, u, "msad_u8", U(3), 0, byte_distance(a, b, true) + c)

/* A division is scale, refine and fix up. Leaving the operands unscaled and dividing in the last
 * step gives the sequence's result, the correctly rounded quotient. */
#define DOUBLE_OPS(OP) \
   ONE(OP, dadd, d, "add_f64", D(2), DBL, a + b) \
   ONE(OP, dmul, d, "mul_f64", D(2), DBL, a * b) \
   ONE(OP, dfma, d, "fma_f64 div_fmas_f64", D(3), DBL, fma(a, b, c)) \
   ONE(OP, dscale, d, "div_scale_f64", D(3), DBL | VALU_NO_CARRY, a) \
   ONE(OP, dfixup, d, "div_fixup_f64", D(3), DBL, c / b) \
   ONE(OP, dmin, d, "min_f64", D(2), EXACT, min_number(a, b)) \
   ONE(OP, dmax, d, "max_f64", D(2), EXACT, max_number(a, b)) \
   ONE(OP, drcp, d, "rcp_f64", D(1), DBL, 1 / a) \
   ONE(OP, drsq, d, "rsq_f64", D(1), DBL, 1 / sqrt(a)) \
   ONE(OP, dsqrt, d, "sqrt_f64", D(1), DBL, sqrt(a)) \
   ONE(OP, dfract, d, "fract_f64", D(1), DBL, fraction(a, 1 - DBL_EPSILON / 2)) \
   ONE(OP, dtrunc, d, "trunc_f64", D(1), EXACT, trunc(a)) \
   ONE(OP, dceil, d, "ceil_f64", D(1), EXACT, ceil(a)) \
   ONE(OP, dfloor, d, "floor_f64", D(1), EXACT, floor(a)) \
   ONE(OP, drndne, d, "rndne_f64", D(1), EXACT, rint(a)) \
   ONE(OP, dmant, d, "frexp_mant_f64", D(1), EXACT, mantissa(a)) \
   ONE(OP, dexp, q, "frexp_exp_i32_f64", "u:d", DBL, exponent_of(uid(a))) \
   ONE(OP, dldexp, q, "ldexp_f64", "d:du", DBL, dui(ldexp(uid(a), I32(b)))) \
   ONE(OP, f2d, q, "cvt_f64_f32", "d:f", EXACT, dui(uif(a))) \
   ONE(OP, d2f, q, "cvt_f32_f64", "f:d", DBL, fui((float)uid(a))) \
   ONE(OP, i2d, q, "cvt_f64_i32", "d:u", EXACT, dui(I32(a))) \
   ONE(OP, u2d, q, "cvt_f64_u32", "d:u", EXACT, dui(U32(a))) \
   ONE(OP, d2i, q, "cvt_i32_f64", "u:d", DBL, TO_I32(uid(a))) \
   ONE(OP, d2u, q, "cvt_u32_f64", "u:d", DBL, TO_U32(uid(a)))

#define VALU_OPS(OP) FLOAT_OPS(OP) CONVERSION_OPS(OP) INTEGER_OPS(OP) DOUBLE_OPS(OP)
/* clang-format on */

typedef uint32_t lane_u;
typedef float lane_f;
typedef uint64_t lane_q;
typedef double lane_d;
enum {
   WIDTH_u = 0,
   WIDTH_f = 0,
   WIDTH_q = VALU_WIDE,
   WIDTH_d = VALU_WIDE
};

#define KERNEL(id, lane, value, rows)                                                              \
   VECTORIZED static void kernel_##id(struct valu_work *work)                                      \
   {                                                                                               \
      for (unsigned i = 0, count = work->count & ~31u; i < count; i++) {                           \
         UNUSED const lane_##lane a = work->sources[0].lane[i], b = work->sources[1].lane[i],      \
                                  c = work->sources[2].lane[i];                                    \
         work->result.lane[i] = (lane_##lane)(value);                                              \
      }                                                                                            \
   }
VALU_OPS(KERNEL)

#define ROW(id, lane, names, signature, flags)                                                     \
   {names, signature, (flags) | WIDTH_##lane, kernel_##id},
#define ROWS(id, lane, value, rows) rows
static const struct valu_op ops[] = {VALU_OPS(ROWS)};

const struct valu_op *
valu_find(const char *name)
{
   for (unsigned i = 0; i < ARRAY_SIZE(ops); i++) {
      if (isa_names_hold(ops[i].names, name))
         return &ops[i];
   }
   return NULL;
}
