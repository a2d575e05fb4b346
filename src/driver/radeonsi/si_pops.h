/* SPDX-License-Identifier: MIT */

/* Fragment shader interlock and ordering, through primitive ordered pixel shading (POPS). */

#ifndef SI_POPS_H
#define SI_POPS_H

#include "si_pops_regs.h"

#ifdef __cplusplus
extern "C" {
#endif

struct nir_builder;
struct nir_def;
struct nir_shader;
struct si_context;
struct si_screen;
struct si_shader;
struct si_shader_args;
struct util_debug_callback;

/* si_pops_shader.c */

struct si_pops_info si_pops_gather_info(const struct si_screen *sscreen, struct nir_shader *nir);

/* To be called after the other hardware SGPRs, and before the scratch offset. */
void si_pops_declare_args(const struct si_shader *shader, struct si_shader_args *args);

/* The passes that need resources as the source has them, and local arrays as selects. */
void si_pops_preprocess_nir(const struct si_shader *shader, struct nir_shader *nir);

/* The last thing to do to a variant's NIR. */
void si_pops_finalize_nir(struct si_shader *shader, struct nir_shader *nir,
                          const struct si_shader_args *args);

/* After LLVM's attempt: whether to compile the variant again, for which it is then ready. */
bool si_pops_falls_back_to_aco(struct si_shader *shader);

/* Whether export space for MRT0 must be there even beside that for depth. */
bool si_pops_needs_color_space(const struct si_shader *shader);

/* si_nir_resources_overlap.c */

struct nir_def *si_nir_resources_overlap(struct nir_builder *b, struct nir_def *first,
                                         struct nir_def *second);

/* si_nir_llvm_helpers.c */

enum si_llvm_fault si_nir_find_llvm_fault(struct nir_shader *shader);
bool si_nir_wake_helpers(struct nir_shader *shader, bool inputs_take_quads);

/* si_nir_pin_pops_inputs.c */

bool si_nir_pin_pops_inputs(struct nir_shader *nir, bool ends_with_shader);

/* si_pops_messages.c */

void si_pops_warn_of_msaa(struct si_context *sctx, const struct si_pops_draw *draw);

/* Reports the size of the section, and what keeps it from being shorter. */
void si_pops_report_section(const struct si_shader *shader, struct util_debug_callback *debug);

/* si_pops_caps.c */

bool si_pops_screen_is_supported(const struct si_screen *sscreen);

/* si_pops_state.c */

/* Follows a change of the fragment shader, framebuffer, multisample enable or sample shading. */
void si_pops_update_key(struct si_context *sctx);

/* Says what there is to say of the bound state, to a callback that the driver has for a moment. */
void si_pops_report_bound_state(struct si_context *sctx);

/* Emits the registers that only POPS changes, and returns the bits for DB_SHADER_CONTROL. */
uint32_t si_pops_emit_state(struct si_context *sctx);

#ifdef __cplusplus
}
#endif

#endif
