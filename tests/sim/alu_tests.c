/* SPDX-License-Identifier: MIT */

/* Instructions against values worked out from the ISA manuals. */

#include <string.h>

#include "unit.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "exec/decode.h"

#define ONE 0x3f800000
#define TWO 0x40000000
#define MINUS 0x80000000
#define QNAN 0x7fc00000
#define OLD 0xdeadbeef /* in the destination beforehand */

struct vector {
   const char *text;
   uint32_t a, b, c, expected;
};

/* For what LLVM cannot assemble. */
static void
execute_code(struct wave *w, const uint32_t code[3])
{
   struct inst inst;

   isa_decode(&inst, code, 3 * sizeof(*code), 0, w->lanes == 64);
   inst.execute(w, &inst);
   isa_release(&inst);
}

static void
check_vector_alu(const struct vector *vectors, unsigned count, unsigned lanes)
{
   for (const struct vector *v = vectors; v < vectors + count; v++) {
      struct wave *w = unit_wave(lanes, 0);
      for (unsigned i = 0; i < lanes; i++) {
         w->vgprs[0][i] = OLD;
         w->vgprs[1][i] = v->a;
         w->vgprs[2][i] = v->b;
         w->vgprs[3][i] = v->c;
      }
      wave_set_mask(w, SGPR_EXEC, wave_all_lanes(w) & ~2ull);
      unit_execute(w, v->text);
      CHECK(w->vgprs[0][lanes - 1] == v->expected, "%s gave 0x%x", v->text, w->vgprs[0][lanes - 1]);
      CHECK(w->vgprs[0][1] == OLD, "%s wrote an inactive lane", v->text);
   }
}

static void
vector_alu(void)
{
   static const struct vector vectors[] = {
      {"v_add_f32_e32 v0, v1, v2", ONE, ONE, 0, TWO},
      {"v_add_f32_e64 v0, -|v1|, 0.5 mul:4", ONE | MINUS, 0, 0, TWO | MINUS},
      {"v_mul_f32_e64 v0, v1, v2 clamp", TWO, TWO, 0, ONE},
      {"v_mul_f32_e64 v0, v1, v2 clamp", QNAN, TWO, 0, 0},
      {"v_mul_f32_e32 v0, 2.0, v1", 0x00400000, 0, 0, 0}, /* a flushed denormal */
      {"v_mul_legacy_f32_e32 v0, v1, v2", 0, 0x7f800000, 0, 0},
      {"v_fma_f32 v0, v1, v1, v2", ONE + 1, (ONE + 2) | MINUS, 0, 0x28800000},
      {"v_max_f32_e32 v0, v1, v2", QNAN, ONE, 0, ONE},
      {"v_min_f32_e32 v0, v1, v2", 0, MINUS, 0, MINUS},
      {"v_med3_f32 v0, v1, v2, v3", TWO, 0, ONE, ONE},
      {"v_fract_f32_e32 v0, v1", 0xb0000000, 0, 0, ONE - 1},
      {"v_sin_f32_e32 v0, 0.5", 0, 0, 0, 0},
      {"v_cos_f32_e32 v0, 0.5", 0, 0, 0, ONE | MINUS},
      {"v_cvt_i32_f32_e32 v0, v1", 0x7f000000, 0, 0, INT32_MAX},
      {"v_cvt_u32_f32_e32 v0, v1", ONE | MINUS, 0, 0, 0},
      {"v_cvt_pkrtz_f16_f32_e32 v0, v1, v2", TWO - 1, TWO, 0, 0x40003fff},
      {"v_cubeid_f32 v0, v1, v2, v3", ONE, TWO | MINUS, ONE, 0x40400000},
      {"v_bfe_i32 v0, v1, 4, 4", 0xf0, 0, 0, UINT32_MAX},
      {"v_perm_b32 v0, v1, v2, v3", 0x11223344, 0x8899aabb, 0x0c0d0904, 0x00ffff44},
      {"v_alignbit_b32 v0, v1, v2, 8", 0x11223344, 0x55667788, 0, 0x44556677},
      {"v_mul_hi_i32 v0, v1, v2", -2, 3, 0, UINT32_MAX},
      {"v_mad_i32_i24 v0, v1, v2, v3", 0xffffff, 5, 7, 2},
      {"v_ffbh_u32_e32 v0, v1", 0, 0, 0, UINT32_MAX},
      {"v_sub_nc_u32_e64 v0, v1, v2 clamp", 1, 2, 0, 0},
      {"v_dot4_u32_u8 v0, v1, v2, v3", 0x01020304, 0x01000101, 10, 18},
      {"v_add_nc_u16 v0, v1, v2 op_sel:[1,0,1]", 0x00050000, 2, 0, 0x0007beef},
      {"v_add_f16_e32 v0, 1.0, v1", 0x3c00, 0, 0, 0xdead4000},
      {"v_pk_add_u16 v0, v1, v2 op_sel:[0,1] op_sel_hi:[1,0]", 0x00100001, 0x00020030, 0,
       0x00400003},
      {"v_fma_mix_f32 v0, v1, v2, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]", 0x3c000000, ONE, 0, TWO},
      {"v_mov_b32_sdwa v0, sext(v1) dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1",
       0x8000, 0, 0, 0xff80beef},
      {"v_mov_b32_e32 v0, lit(0x0)", 0, 0, 0, 0},
   };
   check_vector_alu(vectors, ARRAY_SIZE(vectors), 32);
   check_vector_alu(vectors, ARRAY_SIZE(vectors), 64);
}

static void
gfx9_halves(void)
{
   static const struct vector vectors[] = {
      {"v_add_f16_e32 v0, 1.0, v1", 0x3c00, 0, 0, 0x4000},
      {"v_mad_f32 v0, v1, v1, v2", ONE + 1, (ONE + 2) | MINUS, 0, 0},
      {"v_mad_u16 v0, v1, v2, v3", 2, 3, 4, 0xdead000a},
      {"v_mad_legacy_u16 v0, v1, v2, v3", 2, 3, 4, 10},
   };
   check_vector_alu(vectors, ARRAY_SIZE(vectors), 64);
}

/* Two sources share the literal 0x3c004900, and each has a half of it. */
static void
literal_upper_half(void)
{
   struct wave *w = unit_wave(32, 0);

   w->vgprs[1][0] = TWO;
   execute_code(w, (uint32_t[]){0xcc206000, 0x13fdff01, 0x3c004900});
   CHECK(w->vgprs[0][0] == fui(2 * 10 + 1), "v_fma_mix_f32 gave %f", uif(w->vgprs[0][0]));
}

static void
scalar_alu(void)
{
   /* c is the SCC that must result; it is 0 beforehand. */
   static const struct vector vectors[] = {
      {"s_add_u32 s0, s1, s2", UINT32_MAX, 2, 1, 1},
      {"s_add_i32 s0, s1, s2", UINT32_MAX, 2, 0, 1},
      {"s_add_i32 s0, s1, s2", INT32_MAX, 1, 1, MINUS},
      {"s_sub_u32 s0, s1, s2", 1, 2, 1, UINT32_MAX},
      {"s_min_i32 s0, s1, s2", -1, 2, 1, UINT32_MAX},
      {"s_bfe_u32 s0, s1, 0xa0010", 0x83ff0001, 0, 1, 1023},
      {"s_nand_b32 s0, s1, 0x3ff", 0x80000005, 0, 1, ~5u},
      {"s_and_not1_b32 s0, s1, s2", 3, 3, 0, 0},
      {"s_wqm_b32 s0, s1", 0x0210, 0, 1, 0x0ff0},
      {"s_movk_i32 s0, 0x8000", 0, 0, 0, 0xffff8000},
      {"s_cmpk_lt_i32 s1, 0xfffb", -6, 0, 1, OLD},
      {"s_cmp_lt_u32 s1, s2", -1, 2, 0, OLD},
      {"s_bitcmp1_b32 s1, 31", MINUS, 0, 1, OLD},
      {"s_cselect_b32 s0, s1, s2", 1, 2, 0, 2},
      {"s_mul_f32 s0, s1, 0.5", TWO, 0, 0, ONE},
   };

   for (const struct vector *v = vectors; v < vectors + ARRAY_SIZE(vectors); v++) {
      struct wave *w = unit_wave(32, 0);
      memcpy(w->sgprs, (uint32_t[]){OLD, v->a, v->b}, 12);
      unit_execute(w, v->text);
      CHECK(w->sgprs[0] == v->expected && w->scc == v->c, "%s gave 0x%x, SCC %d", v->text,
            w->sgprs[0], w->scc);
   }
}

static void
across_lanes(void)
{
   struct wave *w = unit_wave(64, 0);

   unit_execute(w, "v_mbcnt_lo_u32_b32 v1, -1, 0");
   unit_execute(w, "v_mbcnt_hi_u32_b32 v1, -1, v1");
   unit_execute(w, "v_mov_b32_dpp v2, v1 quad_perm:[1,0,3,3]");
   CHECK(w->vgprs[2][60] == 61 && w->vgprs[2][62] == 63, "quad_perm");

   unit_execute(w, "v_mov_b32_dpp v2, v1 row_shr:2 row_mask:0xf bank_mask:0xf");
   CHECK(w->vgprs[2][18] == 16 && w->vgprs[2][16] == 17, "a lane without a source keeps its value");

   unit_execute(w, "v_permlanex16_b32 v2, v1, -1, -1");
   CHECK(w->vgprs[2][0] == 31 && w->vgprs[2][63] == 47, "permlanex16");

   unit_execute(w, "v_add_co_u32 v2, s[4:5], -4, v1");
   CHECK(wave_mask(w, 4) == ~15ull, "carries");

   unit_execute(w, "v_cmp_gt_u32_e32 vcc, 40, v1");
   unit_execute(w, "s_and_saveexec_b64 s[4:5], vcc");
   CHECK(wave_exec(w) == BITFIELD64_MASK(40) && wave_mask(w, 4) == UINT64_MAX, "saveexec");
}

static void
gfx11_halves(void)
{
   static const struct vector vectors[] = {
      {"v_add_f16_e64 v0.h, v1.l, v2.h op_sel:[0,1,1]", 0x3c00, 0x3c000000, 0, 0x4000beef},
      {"v_add_f16_e32 v0.h, v2.h, v1.l", 0x3c00, 0x3c000000, 0, 0x4000beef},
   };
   check_vector_alu(vectors, ARRAY_SIZE(vectors), 32);

   struct wave *w = unit_wave(32, 0);

   for (unsigned i = 0; i < 32; i++) {
      w->vgprs[1][i] = fui((float)i);
      w->vgprs[3][i] = ONE;
      w->vgprs[2][i] = i % 2 ? 1 << 20 : 1 << 4;
   }

   /* v_fma_mixlo_f16 v0, v1, v3, v4 quad_perm:[2,2,2,2] */
   execute_code(w, (uint32_t[]){0xcc210000, 0x041206fa, 0xff00aa01});
   CHECK(w->vgprs[0][3] == 0x4000, "the last lane of a quad has 0x%x", w->vgprs[0][3]);

   execute_code(w, (uint32_t[3]){0xd4fd107e, 0x20020481}); /* v_cmpx_class_f16 neg(1), v2.h */
   CHECK(wave_exec(w) == 0xaaaaaaaa, "a test of bit 20 gave 0x%x", (unsigned)wave_exec(w));
}

static void
dual_issue(void)
{
   struct wave *w = unit_wave(32, 0);

   w->vgprs[0][0] = 1;
   w->vgprs[1][0] = 2;
   unit_execute(w, "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0");
   CHECK(w->vgprs[0][0] == 2 && w->vgprs[1][0] == 1, "both halves read before either writes");
}

/* ACO leaves the mode of a conversion to halves on over the operations that do not round. */
static void
while_truncating(const char *text)
{
   struct wave *w = unit_wave(32, 0);

   w->mode |= 3 << 2;
   w->vgprs[2][0] = TWO;
   unit_execute(w, text);
   CHECK(w->vgprs[1][0] == TWO && !w->vgprs[0][0], "%s gave 0x%x", text, w->vgprs[1][0]);
}

static void
exact_double(void)
{
   while_truncating("v_cvt_f64_f32_e32 v[0:1], v2");
}

static void
truncated_double(void)
{
   while_truncating("v_add_f64 v[0:1], 1.0, 1.0");
}

static void
unknown_mnemonic(void)
{
   unit_execute(unit_wave(32, 0), "v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]");
}

static void
unknown_modifier(void)
{
   unit_execute(unit_wave(32, 0), "buffer_load_dword v[0:1], off, s[0:3], 0 tfe");
}

/* v_mov_b32_e64 v0, v1 with an op_sel, which its source has no halves for. */
static void
unused_modifier(void)
{
   struct inst inst;
   isa_decode(&inst, (uint32_t[]){0xd5810800, 0x00000101}, 8, 0, false);
   inst.execute(unit_wave(32, 0), &inst);
}

static void
modifier_on_integer(void)
{
   execute_code(unit_wave(32, 0),
                (uint32_t[3]){0xd7600000, 0x20010101}); /* v_readlane s0, -v1, 0 */
}

static void
illegal_encoding(void)
{
   struct inst inst;
   isa_decode(&inst, &(uint32_t){UINT32_MAX}, 4, 0, true);
   inst.execute(unit_wave(64, 0), &inst);
}

/* An SDWA selector of 7. */
static void
reserved_encoding(void)
{
   struct inst inst;
   isa_decode(&inst, (uint32_t[]){0x07148af9, 0xe7503b69}, 8, 0, false);
   inst.execute(unit_wave(32, 0), &inst);
}

static void
ranges_that_end_with_vcc(void)
{
   static const struct {
      enum amd_gfx_level level;
      uint32_t code[3];
      const char *text;
   } vectors[] = {
      {GFX10_3, {0xf4281a34, 0xfa000000}, "dwordx4 s[104:107], s[104:107],"},
      {GFX10_3, {0xf4101701, 0xfa000000}, "dwordx16 s[92:107], s[2:3],"},
      {GFX10_3, {0xe0301000, 0x021a0100}, "v1, v0, s[104:107], s2"},
      {GFX10_3, {0xe8b01000, 0x021a0100}, "v1, v0, s[104:107], s2"},
      {GFX10_3, {0xf0800100, 0x00390100}, "s[100:107], s[4:7]"},
      {GFX10_3, {0xf0800100, 0x03420100}, "s[8:15], s[104:107]"},
      {GFX11, {0xe0500000, 0x025a0100}, "v1, v0, s[104:107], s2"},
      {GFX11, {0xf06c0100, 0x04190100}, "s[100:107], s[4:7]"},
      {GFX11, {0xf06c0100, 0x68020100}, "s[8:15], s[104:107]"},
      {GFX12, {0xf4025a34, 0xf8000000}, "dwordx4 s[104:107], s[104:107],"},
      {GFX12, {0xc4050002, 0x4080d001}, "v1, v0, s[104:107], s2"},
      {GFX12, {0xd3c00001, 0x0000c818, 0x801}, "v1, v8, s[100:107]"},
      {GFX12, {0xe446c000, 0x0200c801}, "s[100:107], s[4:7]"},
      {GFX12, {0xe446c000, 0x34001001}, "s[8:15], s[104:107]"},
      {GFX12, {0xd3c00001, 0x0000d018, 0x801}, "(illegal)"}, /* s[104:111] */
   };

   for (unsigned i = 0; i < ARRAY_SIZE(vectors); i++) {
      if (vectors[i].level != chip.level)
         continue;

      struct inst inst;
      isa_decode(&inst, vectors[i].code, sizeof(vectors[i].code), 0, true);
      CHECK(strstr(inst.text, vectors[i].text) && !inst.unsupported, "row %u is %s", i, inst.text);
      isa_release(&inst);
   }
}

const struct unit_test alu_tests[] = {
   {"alu/vector", "navi21", vector_alu},
   {"alu/gfx9-halves", "vega10", gfx9_halves},
   {"alu/literal-upper-half", "navi21", literal_upper_half},
   {"alu/scalar", "strix1", scalar_alu},
   {"alu/across-lanes", "navi21", across_lanes},
   {"alu/gfx11-halves", "navi31", gfx11_halves},
   {"alu/dual-issue", "navi31", dual_issue},
   {"alu/exact-double", "navi21", exact_double},
   {"alu/truncated-double", "navi21", truncated_double, SIM_EXIT_UNSUPPORTED},
   {"alu/unknown-mnemonic", "navi31", unknown_mnemonic, SIM_EXIT_UNSUPPORTED},
   {"alu/unknown-modifier", "navi21", unknown_modifier, SIM_EXIT_UNSUPPORTED},
   {"alu/unused-modifier", "navi21", unused_modifier, SIM_EXIT_UNSUPPORTED},
   {"alu/modifier-on-integer", "navi21", modifier_on_integer, SIM_EXIT_UNSUPPORTED},
   {"alu/illegal-encoding", NULL, illegal_encoding, SIM_EXIT_FAULT},
   {"alu/reserved-encoding", "navi21", reserved_encoding, SIM_EXIT_FAULT},
   {"alu/vcc-ranges", "navi21", ranges_that_end_with_vcc},
   {"alu/vcc-ranges-gfx11", "navi31", ranges_that_end_with_vcc},
   {"alu/vcc-ranges-gfx12", "gfx1201", ranges_that_end_with_vcc},
   {0},
};
