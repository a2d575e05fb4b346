/* SPDX-License-Identifier: MIT */

/* LLVM packs the input VGPRs that it finds a use for, and has to find the same as the driver did.
 * With barriers gone and discards turned into branches, it can prove more code dead than NIR could.
 */

#include "ac_shader_args.h"
#include "nir_builder.h"
#include "si_pops.h"

static bool
pin_vector_arg(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   BITSET_WORD *pinned = data;

   if (intr->intrinsic != nir_intrinsic_load_vector_arg_amd ||
       BITSET_TEST(pinned, nir_intrinsic_base(intr)))
      return false;

   BITSET_SET(pinned, nir_intrinsic_base(intr));
   b->cursor = nir_before_impl(b->impl);

   nir_def *arg =
      nir_load_vector_arg_amd(b, intr->num_components, .base = nir_intrinsic_base(intr));
   nir_optimization_barrier_vgpr_amd(b, 32, nir_channel(b, arg, 0));
   return true;
}

bool
si_nir_pin_vector_args(nir_shader *nir)
{
   BITSET_DECLARE(pinned, AC_MAX_ARGS) = {0};

   return nir_shader_intrinsics_pass(nir, pin_vector_arg, nir_metadata_control_flow, pinned);
}
