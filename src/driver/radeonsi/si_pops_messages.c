/* SPDX-License-Identifier: MIT */

/* What the application is told through KHR_debug. */

#include "nir_interlock.h"
#include "si_pipe.h"
#include "si_pops.h"

static const char *
describe_obstacle(enum nir_interlock_obstacle obstacle)
{
   switch (obstacle) {
   case NIR_INTERLOCK_OBSTACLE_REGISTERS:
      return "moving all independent work out of it would take too many registers";
   case NIR_INTERLOCK_OBSTACLE_TEXTURE:
      return "a texture fetch in it depends on ordered data, is conditional, or follows "
             "beginFragmentShaderOrderingINTEL()";
   case NIR_INTERLOCK_OBSTACLE_LOOP:
      return "it accesses memory in a loop, and each pass waits for its own loads";
   case NIR_INTERLOCK_OBSTACLE_BARRIER:
      return "a memory barrier in it has to stay, because another invocation could tell";
   case NIR_INTERLOCK_OBSTACLE_UNKNOWN:
      return "no code may move past a clock function";
   }
   UNREACHABLE("invalid obstacle");
}

static const char *
describe_fault(enum si_llvm_fault fault)
{
   return fault == SI_LLVM_FAULT_SUBGROUP  ? "its subgroup operations"
          : fault == SI_LLVM_FAULT_HELPERS ? "a derivative that follows a write to memory"
                                           : "a shader that runs out of scalar registers";
}

void
si_pops_report_section(const struct si_shader *shader, struct util_debug_callback *debug)
{
   const struct si_pops_stats *stats = &shader->info.pops;

   util_debug_message(debug, SHADER_INFO,
                      "Ordered Section Stats: Instructions: %u Accesses: %u Intrawave: %u",
                      stats->instructions, stats->accesses, shader->selector->info.pops.intrawave);

   if (stats->llvm_fault && stats->llvm_fault != SI_LLVM_FAULT_FETCH_PARTS) {
      util_debug_message(debug, SHADER_INFO,
                         "A fragment shader with an ordered section was compiled with ACO, because "
                         "LLVM can miscompile %s.",
                         describe_fault(stats->llvm_fault));
   }

   u_foreach_bit (bit, stats->obstacles) {
      util_debug_message(debug, PERF_INFO,
                         "The ordered section of a fragment shader could not be narrowed: %s.",
                         describe_obstacle(BITFIELD_BIT(bit)));
   }
}

void
si_pops_warn_of_msaa(struct si_context *sctx, const struct si_pops_draw *draw)
{
   if (sctx->pops.warned_pixel_msaa || !sctx->debug.debug_message ||
       draw->shader.mode == SI_POPS_OFF || !draw->multisample_enable ||
       si_pops_overlap_samples(draw) == draw->framebuffer_samples)
      return;

   sctx->pops.warned_pixel_msaa = true;
   util_debug_message(
      &sctx->debug, PERF_INFO,
      "Pixel interlock with %u samples makes neighbouring primitives wait for each "
      "other along their shared edges. That is the price of data that the samples of "
      "a pixel share, which would race under any finer mode.",
      draw->framebuffer_samples);
}
