/* SPDX-License-Identifier: MIT */

#include "cp/sync.h"

#include <inttypes.h>

#include "common/amdgpu_devices.h"
#include "common/sid.h"

#include "backend/depth.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "core/icache.h"
#include "core/scheduler.h"
#include "cp/dispatch.h"
#include "geometry/assembly.h"
#include "geometry/pipeline.h"
#include "memory/cache.h"

#define RESULT_VALID (1ull << 63)

void
cp_wait_idle(void)
{
   draw_finish_all();
   compute_finish_all();
}

static void
write_occlusion_counts(uint64_t address)
{
   draw_finish_all();

   /* One render back end has done all the work. */
   uint64_t value = depth_samples_passed | RESULT_VALID;
   u_foreach_bit (backend, chip.device->dev.enabled_rb_pipes_mask) {
      vm_write(address + 16ull * backend, &value, sizeof(value));
      value = RESULT_VALID;
   }
}

void
cp_event_write_zpass(const struct packet *p)
{
   write_occlusion_counts(packet_address(p, 0));
}

void
cp_event_write(const struct packet *p)
{
   const unsigned event = packet_word(p, 0) & 63;

   switch (event) {
   case V_028A90_CS_PARTIAL_FLUSH:
      compute_finish_all();
      break;
   case V_028A90_VS_PARTIAL_FLUSH:
   case V_028A90_VGT_FLUSH:
      geometry_finish_all();
      break;
   case V_028A90_PS_PARTIAL_FLUSH:
      draw_finish_all();
      break;
   case V_028A90_ZPASS_DONE:
   case V_028A90_PIXEL_PIPE_STAT_DUMP:
      write_occlusion_counts(packet_address(p, 1));
      break;

   /* For caches, bins and counters that the model does not have. */
   case V_028A90_BREAK_BATCH:
   case V_028A90_FLUSH_DFSM:
   case V_028A90_SQ_NON_EVENT:
   case V_028A90_CACHE_FLUSH_AND_INV_EVENT:
   case V_028A90_DB_CACHE_FLUSH_AND_INV:
   case V_028A90_FLUSH_AND_INV_CB_META:
   case V_028A90_FLUSH_AND_INV_CB_PIXEL_DATA:
   case V_028A90_FLUSH_AND_INV_DB_META:
   case V_028A90_PIPELINESTAT_START:
   case V_028A90_PIPELINESTAT_STOP:
   case V_028A90_PIXEL_PIPE_STAT_CONTROL:
      break;

   case V_028A90_SAMPLE_PIPELINESTAT:
      stop_unsupported("pipeline statistics queries");
   case V_028A90_SAMPLE_STREAMOUTSTATS:
   case V_028A90_SO_VGTSTREAMOUT_FLUSH:
   case V_028A90_VGT_STREAMOUT_SYNC:
      stop_unsupported("transform feedback");
   default:
      stop_unsupported("event 0x%02x", event);
   }
}

/* The event would travel down the pipeline while later packets run; here they wait for it. */
void
cp_release_mem(const struct packet *p)
{
   const uint32_t control = packet_word(p, 0), select = packet_word(p, 1) >> 29;
   const unsigned event = control & 63;

   /* GFX12 sends this one after every draw for its depth block, and nothing waits for it. */
   const bool awaited = select != EOP_DATA_SEL_DISCARD || control >> 12;
   if (!awaited)
      return;

   if (event != V_028A90_CS_DONE)
      draw_finish_all();
   if (event != V_028A90_PS_DONE)
      compute_finish_all();

   if (chip.level < GFX10)
      cache_invalidate(control & (EVENT_TCL1_ACTION_ENA | EVENT_TC_ACTION_ENA) ? CACHE_VECTOR : 0);
   else
      cache_invalidate((G_491_GLV_INV(control) ? CACHE_VECTOR : 0) |
                       (G_491_GL1_INV(control) ? CACHE_ARRAY : 0) |
                       (chip.level >= GFX11 && G_491_GLK_INV(control) ? CACHE_SCALAR : 0));

   if (select > EOP_DATA_SEL_TIMESTAMP)
      stop_unsupported("RELEASE_MEM of GDS data");
   const uint64_t value = select == EOP_DATA_SEL_TIMESTAMP
                             ? sched_now()
                             : make_u64(packet_word(p, 4), packet_word(p, 5));
   if (select != EOP_DATA_SEL_DISCARD)
      vm_write(packet_address(p, 2), &value, select == EOP_DATA_SEL_VALUE_32BIT ? 4 : 8);
}

void
cp_acquire_mem(const struct packet *p)
{
   const bool gfx9 = chip.level < GFX10;
   const uint32_t c = packet_word(p, gfx9 ? 0 : 6);

   if (gfx9 ? G_0301F0_SH_ICACHE_ACTION_ENA(c) : G_587_GLI_INV(c))
      icache_invalidate();
   if (gfx9 ? G_0301F0_SH_KCACHE_ACTION_ENA(c) : G_587_GLK_INV(c))
      cache_invalidate(CACHE_SCALAR);
   if (gfx9 ? G_0301F0_TCL1_ACTION_ENA(c) : G_587_GLV_INV(c))
      cache_invalidate(CACHE_VECTOR);
   if (!gfx9 && G_587_GL1_INV(c))
      cache_invalidate(CACHE_ARRAY);
}

static bool
wait_is_over(const struct packet *p)
{
   const uint32_t value = vm_read32(packet_address(p, 1)) & packet_word(p, 4),
                  reference = p->body[3];
   const bool results[8] = {true, value<reference, value <= reference, value == reference,
                                        value != reference, value >= reference, value>
                                     reference};
   return results[p->body[0] & 7];
}

void
cp_wait_reg_mem(const struct packet *p)
{
   if ((packet_word(p, 0) >> 4 & 15) != 1)
      stop_unsupported("waiting on a register");

   if (!wait_is_over(p))
      cp_wait_idle();
   if (!wait_is_over(p))
      stop_fault("DEADLOCK", "the idle chip waits for a value at 0x%" PRIx64, packet_address(p, 1));
}
