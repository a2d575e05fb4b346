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

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nir_shader;
struct si_context;
struct si_screen;
struct si_shader;
struct si_shader_selector;
struct si_texture;

/* The shader as its author wrote it. The rest of si_shader_info describes it as it is lowered. */
struct si_fetch_info {
   bool enabled;
   bool discards, writes_memory, writes_depth, writes_stencil, writes_sample_mask;
   bool early_tests;
};

/* si_fetch_shader.c */

/* To be called once the selector's info has been gathered. */
void si_fetch_init_selector(struct si_shader_selector *sel);

/* The first goes before a variant's outputs and system values are lowered, the second after. */
bool si_fetch_lower_nir(struct nir_shader *nir, const struct si_shader *shader);
bool si_fetch_lower_coverage(struct nir_shader *nir);

/* si_fetch_draw.c; all but the first two are for contexts that have a si_context::fetch. */

bool si_fetch_is_enabled(const struct si_screen *sscreen);
bool si_fetch_init_context(struct si_context *sctx);

/* Makes what fetching draws have stored visible to all else. */
void si_fetch_end_run(struct si_context *sctx);

/* Emits the registers that only a fetching draw changes, and adjusts DB_SHADER_CONTROL. */
uint32_t si_fetch_emit_state(struct si_context *sctx, uint32_t db_shader_control);

/* Says why the bound state takes the slower way, if it does. */
void si_fetch_report_bound_state(struct si_context *sctx);

/* si_blit.c */

void si_blit_decompress_zs_in_place(struct si_context *sctx, struct si_texture *texture,
                                    unsigned levels_z, unsigned levels_s, unsigned first_layer,
                                    unsigned last_layer);

#ifdef __cplusplus
}
#endif

#endif
