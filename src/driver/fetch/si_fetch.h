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
struct set;
struct si_context;
struct si_screen;
struct si_shader;
struct si_shader_selector;
struct si_texture;

struct si_fetch_selector {
   bool enabled;

   /* The shader as its author wrote it. si_shader_info describes it as it is lowered. */
   bool discards, writes_memory, writes_depth, writes_stencil, writes_sample_mask;
   bool early_tests;

   bool reads_viewport; /* an input was free for the viewport index */
   struct set *states;  /* that its variants' keys point to */
};

struct si_fetch_context {
   /* Whether the bound shader does the work of the colour block, and of the depth block. Those get
    * a state that does nothing.
    */
   bool blends, tests;

   /* Which surfaces the shaders have, and since when. A run of fetching draws holds them. */
   bool has_colors, has_depth;
   unsigned flushes, texture_changes;

   bool position_at_sample; /* as last emitted */
   const char *reported;
   struct si_fetch_block block;
};

/* si_fetch_shader.c */

/* Lowers a shader that fetches, to the general form that loads all of the draw's state. */
void si_fetch_init_selector(struct si_shader_selector *sel, bool forced);

/* si_fetch_variant.c */

/* The copy of a state that lives as long as the selector, or NULL if there is no memory. */
const struct si_fetch_state *si_fetch_keep_state(struct si_shader_selector *sel,
                                                 const struct si_fetch_state *state);

/* Puts in what the key says. To be run after ac_nir_lower_ps_early. */
bool si_fetch_specialize(struct nir_shader *nir, const struct si_shader *shader);

/* si_fetch_draw.c */

bool si_fetch_is_enabled(const struct si_screen *sscreen);

void si_fetch_bind_shader(struct si_context *sctx);

/* For a draw that fetches or follows one that did, once its textures are decompressed. */
void si_fetch_prepare_draw(struct si_context *sctx);

/* Makes what fetching draws have stored visible to all else. */
void si_fetch_end_run(struct si_context *sctx);

void si_fetch_emit_state(struct si_context *sctx, unsigned index);

/* Gives it the order of tests and shader that the fetching draw needs. */
uint32_t si_fetch_db_shader_control(const struct si_context *sctx, uint32_t db_shader_control);

/* Says why the bound state takes the slower way, if it does. */
void si_fetch_report_bound_state(struct si_context *sctx);

/* si_force.c */

/* Applies AMD_DEBUG=forcepops, and returns whether forcefetch applies. */
bool si_force_prepare_nir(const struct si_screen *sscreen, struct nir_shader *nir);

/* si_blit.c */

void si_blit_decompress_zs_in_place(struct si_context *sctx, struct si_texture *texture,
                                    unsigned levels_z, unsigned levels_s, unsigned first_layer,
                                    unsigned last_layer);

#ifdef __cplusplus
}
#endif

#endif
