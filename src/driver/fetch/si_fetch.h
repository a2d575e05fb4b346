/* SPDX-License-Identifier: MIT */

/* Coherent framebuffer fetch.
 *
 * Exports pass through the colour caches, which shader loads do not see, and they leave after the
 * ordered section. So a fetching shader loads its targets as images inside a section, does the work
 * of the colour block itself, and stores them there. Where a late depth or stencil test would have
 * to hold that store back, it does the work of the depth block too.
 */

#ifndef SI_FETCH_H
#define SI_FETCH_H

#include "si_fetch_block.h"

#ifdef __cplusplus
extern "C" {
#endif

struct nir_shader;
struct pipe_context;
struct set;
struct si_context;
struct si_screen;
struct si_shader;
struct si_shader_args;
struct si_shader_key_ps;
struct si_shader_part;
struct si_shader_selector;
struct si_texture;

/* The vectors that the operations after the shader start from. */
enum si_fetch_slot {
   SI_FETCH_PLACE,
   SI_FETCH_RASTER,
   SI_FETCH_SCALARS,
   SI_FETCH_SECOND_SOURCE,
   SI_FETCH_COLOR,
   SI_FETCH_SLOTS = SI_FETCH_COLOR + PIPE_MAX_COLOR_BUFS,
};

struct si_fetch_selector {
   bool enabled;

   /* The shader as its author wrote it. si_shader_info describes it as it is lowered. */
   bool discards, writes_memory, writes_depth, writes_stencil, writes_sample_mask;
   bool broadcasts, early_tests;
   uint16_t reads;    /* surfaces */
   uint16_t slots;    /* that it writes */
   uint8_t unchanged; /* targets whose output is what it read of them */

   bool reads_viewport; /* an input was free for the viewport index */
   struct set *states;  /* that its variants' keys point to */

   /* Of a shader that only some states send down fetch's path: the one for those. */
   struct si_shader_selector *twin;

   /* Only in the selector that an epilog is compiled with. */
   uint16_t epilog_slots;
};

/* From the main part to the epilog, in four VGPRs each. */
static inline unsigned
si_fetch_handed_slots(const struct si_fetch_selector *shader)
{
   return BITFIELD_BIT(SI_FETCH_PLACE) | BITFIELD_BIT(SI_FETCH_RASTER) |
          (shader->slots & ~(shader->unchanged << SI_FETCH_COLOR));
}

struct si_fetch_context {
   /* Whether the bound shader does the work of the colour block, and of the depth block. Those get
    * a state that does nothing.
    */
   bool blends, tests;

   /* The shader asks for early tests and does not fetch; its twin does them in this state. */
   bool may_take_tests, takes_tests;

   /* Which surfaces the shaders have, and since when. A run of fetching draws holds them. */
   bool has_colors, has_depth;
   unsigned flushes, texture_changes;

   bool position_at_sample; /* as last emitted */
   const char *reported;
   struct si_fetch_state state;
   struct si_fetch_block block;
};

struct si_fetch_texture {
   bool dcc_suspended;
   bool hiz_was_suspended;
   uint8_t suspended_hiz_levels;
};

/* si_fetch_shader.c */

/* Lowers a shader that fetches, or gives one with blend_support its twin. */
void si_fetch_init_selector(struct pipe_context *ctx, struct si_shader_selector *sel, bool forced);

/* Gives it a twin, unless it has one. */
void si_fetch_require_twin(struct pipe_context *ctx, struct si_shader_selector *sel);

/* For the stage before the rasterizer, where the linker has taken that parameter away. */
bool si_fetch_export_viewport(struct nir_shader *nir);

/* si_fetch_variant.c */

/* Whether the main part and an epilog cannot serve. */
bool si_fetch_needs_whole_variant(const struct si_shader_selector *sel,
                                  const struct si_shader_key_ps *key);

/* To be run after ac_nir_lower_ps_early. */
bool si_fetch_specialize(struct nir_shader *nir, const struct si_shader *shader);

/* si_fetch_epilog.c */

void si_fetch_declare_epilog_args(const struct si_shader *shader, struct si_shader_args *args);
struct si_shader_part *si_fetch_create_epilog(struct si_shader *shader);
void si_fetch_destroy_epilog(struct si_shader *shader);

/* si_fetch_draw.c */

bool si_fetch_is_enabled(const struct si_screen *sscreen);

/* The bound fragment shader, or its twin. */
struct si_shader_selector *si_fetch_choose_shader(struct si_context *sctx);

void si_fetch_bind_shader(struct si_context *sctx);

/* Follows the key's bits for smoothing, which change with the kind of primitive. */
void si_fetch_update_smoothing(struct si_context *sctx);

/* For a draw that may fetch or follows one that did, once its textures are decompressed. */
void si_fetch_prepare_draw(struct si_context *sctx, enum mesa_prim mode);

/* Makes what fetching draws have stored visible to all else. */
void si_fetch_end_run(struct si_context *sctx);

void si_fetch_emit_state(struct si_context *sctx, unsigned index);

/* Gives it the order of tests and shader that the fetching draw needs. */
uint32_t si_fetch_db_shader_control(const struct si_context *sctx, uint32_t db_shader_control);

/* Says why the bound state takes the slower way, if it does. */
void si_fetch_report_bound_state(struct si_context *sctx);

/* si_fetch_compression.c */

void si_fetch_before_clear(struct si_context *sctx, unsigned buffers);

/* Some context may have suspended or resumed the hierarchical depth of the bound buffer. */
void si_fetch_update_depth_surface(struct si_context *sctx);

/* si_force.c */

/* Applies AMD_DEBUG=forcepops, and returns whether forcefetch applies. */
bool si_force_prepare_nir(const struct si_screen *sscreen, struct nir_shader *nir);

/* si_blit.c and si_state.c */

void si_init_depth_surface(struct si_context *sctx);
void si_blit_decompress_zs_in_place(struct si_context *sctx, struct si_texture *texture,
                                    unsigned levels_z, unsigned levels_s, unsigned first_layer,
                                    unsigned last_layer);

#ifdef __cplusplus
}
#endif

#endif
