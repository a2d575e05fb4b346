/* SPDX-License-Identifier: MIT */

#include "cp/dispatch.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/budget.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/scheduler.h"
#include "core/statistics.h"

#define MAX_THREADS 1024

void
compute_finish_all(void)
{
   while (sched_stage_busy(STAGE_COMPUTE))
      sched_step();
}

static void
free_group(struct wave_group *group)
{
   free(group);
}

static void
write_sgprs(struct wave *w, const struct shader_setup *setup, const uint32_t id[3], unsigned waves)
{
   if (chip.level >= GFX12) {
      w->sgprs[SGPR_TTMP + 7] = id[1] | id[2] << 16;
      w->sgprs[SGPR_TTMP + 8] = w->index_in_group << 25;
      w->sgprs[SGPR_TTMP + 9] = id[0];
      return;
   }

   uint32_t *sgpr = &w->sgprs[setup->user_count];
   if (FIELD(COMPUTE_PGM_RSRC2, TGID_X_EN))
      *sgpr++ = id[0];
   if (FIELD(COMPUTE_PGM_RSRC2, TGID_Y_EN))
      *sgpr++ = id[1];
   if (FIELD(COMPUTE_PGM_RSRC2, TGID_Z_EN))
      *sgpr++ = id[2];
   if (FIELD(COMPUTE_PGM_RSRC2, TG_SIZE_EN)) {
      *sgpr++ = waves | w->index_in_group << 6 |
                (chip.level >= GFX10_3 ? w->index_in_group << 20 : 0) |
                (uint32_t)(w->index_in_group == 0) << 31;
   }
   if (setup->scratch && chip.level < GFX11)
      *sgpr = sched_scratch_offset(w, setup);
}

static void
launch_group(const struct shader_setup *setup, const uint32_t id[3], const uint32_t size[3])
{
   const uint64_t threads = (uint64_t)size[0] * size[1] * size[2];
   if (!threads || threads > MAX_THREADS)
      stop_fault("BAD-STATE", "a workgroup of %u x %u x %u threads", size[0], size[1], size[2]);

   const unsigned count = DIV_ROUND_UP(threads, setup->lanes);
   struct wave *waves[MAX_THREADS / 32];
   struct wave_group *group = sim_alloc(sizeof(*group));

   statistics.counts[STAT_COMPUTE_INVOCATIONS] += statistics.running ? threads : 0;
   group->finished = free_group;
   sched_launch(setup, group, 0, count, waves);

   for (unsigned i = 0, x = 0, y = 0, z = 0; i < count; i++) {
      struct wave *w = waves[i];
      const unsigned first = i * w->lanes, lanes = MIN2(threads - first, w->lanes);

      if (w->actor)
         memcpy(w->actor->workgroup, id, sizeof(w->actor->workgroup));
      write_sgprs(w, setup, id, count);
      wave_set_mask(w, SGPR_EXEC, BITFIELD64_MASK(lanes));
      for (unsigned lane = 0; lane < lanes; lane++) {
         w->vgprs[0][lane] = chip.level >= GFX11 ? x | y << 10 | z << 20 : x;
         w->vgprs[1][lane] = y;
         w->vgprs[2][lane] = z;

         x = x + 1 < size[0] ? x + 1 : 0;
         y = x ? y : y + 1 < size[1] ? y + 1 : 0;
         z += !x && !y;
      }
   }
}

void
compute_dispatch(const uint32_t end[3], uint32_t initiator)
{
   *REG_ARRAY(COMPUTE_DISPATCH_INITIATOR) = initiator;

   struct shader_setup setup = {
      .stage = STAGE_COMPUTE,
      .entry = reg_address(REG(COMPUTE_PGM_LO), REG(COMPUTE_PGM_HI)),
      .lanes = FIELD(COMPUTE_DISPATCH_INITIATOR, CS_W32_EN) ? 32 : 64,
      .shared_vgprs = 8 * FIELD(COMPUTE_PGM_RSRC3, SHARED_VGPR_CNT),
      .scratch = FIELD(COMPUTE_PGM_RSRC2, SCRATCH_EN),
      .lds_size = FIELD(COMPUTE_PGM_RSRC2, LDS_SIZE) * 512,
      .user_count = FIELD(COMPUTE_PGM_RSRC2, USER_SGPR),
   };
   uint32_t start[3], groups[3], full[3], last[3];
   uint64_t total = 1;

   for (unsigned i = 0; i < 3; i++) {
      const uint32_t threads = REG_ARRAY(COMPUTE_NUM_THREAD_X)[i];
      full[i] = MAX2(threads & 0x1fff, 1);
      last[i] = FIELD(COMPUTE_DISPATCH_INITIATOR, PARTIAL_TG_EN) && threads >> 16 ? threads >> 16
                                                                                  : full[i];
      start[i] =
         FIELD(COMPUTE_DISPATCH_INITIATOR, FORCE_START_AT_000) ? 0 : REG_ARRAY(COMPUTE_START_X)[i];
      groups[i] = MAX2(end[i], start[i]) - start[i];
      if (FIELD(COMPUTE_DISPATCH_INITIATOR, USE_THREAD_DIMENSIONS)) {
         last[i] = (groups[i] + full[i] - 1) % full[i] + 1;
         groups[i] = DIV_ROUND_UP((uint64_t)groups[i], full[i]);
      }
      total = MIN2(total * groups[i], UINT32_MAX);
   }
   budget_spend(total);
   if (total == 0)
      return;

   struct race_work *work = race_work_begin();

   shader_setup_finish(&setup, REG(COMPUTE_PGM_RSRC1), REG_ARRAY(COMPUTE_USER_DATA_0));
   for (uint32_t n = 0; n < total; n++) {
      uint32_t id[3] = {n % groups[0], n / groups[0] % groups[1], n / groups[0] / groups[1]},
               size[3];
      for (unsigned i = 0; i < 3; i++) {
         size[i] = id[i] + 1 == groups[i] ? last[i] : full[i];
         id[i] += start[i];
      }
      launch_group(&setup, id, size);
   }
   race_work_unref(work);
}
