/* SPDX-License-Identifier: MIT */

/* The POPS (primitive ordered pixel shading) members of radeonsi's own structures. */

#ifndef SI_POPS_TYPES_H
#define SI_POPS_TYPES_H

#include <stdbool.h>
#include <stdint.h>

/* Which fragments wait for each other. */
enum si_pops_mode {
   SI_POPS_OFF,
   SI_POPS_PIXEL,
   SI_POPS_SAMPLE,
   SI_POPS_SAMPLE_IF_SAMPLE_SHADING, /* per pixel otherwise */
};

/* Derived once per selector. The SGPRs, the export and every register follow from it. */
struct si_pops_info {
   enum si_pops_mode mode;
   bool intrawave;          /* overlapping quads may share a wave, and the shader orders them */
   bool has_local_barriers; /* which only another invocation in the same pixel could notice */
   bool leaves_open;        /* the section of its main part goes on in the epilog */
   bool finds_open;         /* it is such an epilog */
};

/* What LLVM would miscompile. Such a variant is compiled again, with ACO. */
enum si_llvm_fault {
   SI_LLVM_FAULT_NONE,
   SI_LLVM_FAULT_SUBGROUP,
   SI_LLVM_FAULT_HELPERS,
   SI_LLVM_FAULT_SPILLS,
   SI_LLVM_FAULT_FETCH_PARTS, /* no fault, but only ACO can divide a section between parts */
};

/* The ordered section of a variant, as the back end received it. */
struct si_pops_stats {
   uint32_t instructions;
   uint32_t accesses;
   uint32_t obstacles; /* mask of enum nir_interlock_obstacle */
   enum si_llvm_fault llvm_fault;
};

struct si_pops_context {
   /* Whether the last draw left these registers different from the preamble. */
   bool pa_sc_shader_control_set;
   bool db_dfsm_control_set;

   unsigned overlap_samples; /* of the last POPS draw, or 0 */

   bool warned_pixel_msaa;
};

#endif
