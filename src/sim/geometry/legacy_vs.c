/* SPDX-License-Identifier: MIT */

#include "geometry/legacy_vs.h"

#include "chip/chip.h"
#include "core/scheduler.h"

static const struct stage_ops legacy_ops = {.export = batch_export};

void
legacy_start_wave(const struct batch *b, struct wave *w)
{
   const struct shader_setup *setup = &b->draw->geometry.shader;

   w->stage_ops = &legacy_ops;
   w->sgprs[setup->user_count] = sched_scratch_offset(w, setup);
   wave_set_mask(w, SGPR_EXEC, BITFIELD64_MASK(b->vertex_count));
   for (unsigned i = 0; i < b->vertex_count; i++) {
      w->vgprs[0][i] = b->inputs[i].index;
      w->vgprs[chip.level >= GFX10 ? 3 : 1][i] = b->inputs[i].instance;
      w->vgprs[2][i] = b->inputs[i].primitive;
   }
}
