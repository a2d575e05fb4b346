/* SPDX-License-Identifier: MIT */

#include "cp/sync.h"

#include <inttypes.h>

#include "common/sid.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/icache.h"
#include "core/scheduler.h"
#include "cp/dispatch.h"
#include "cp/queries.h"
#include "cp/registers.h"
#include "geometry/assembly.h"
#include "geometry/pipeline.h"
#include "memory/cache.h"
#include "memory/target_cache.h"
#include "race/work.h"

#define COLOR_CACHES (BITFIELD_BIT(TARGET_COLOR) | BITFIELD_BIT(TARGET_COLOR_METADATA))
#define DEPTH_CACHES (BITFIELD_BIT(TARGET_DEPTH) | BITFIELD_BIT(TARGET_DEPTH_METADATA))

/* A flush follows the draws before it down the pipeline. Only a wait for those is sure of it. */
static unsigned flushes_under_way;

static unsigned
caches_flushed_by(unsigned event)
{
   switch (event) {
   case V_028A90_CACHE_FLUSH_AND_INV_EVENT:
   case V_028A90_CACHE_FLUSH_AND_INV_TS_EVENT:
      return COLOR_CACHES | DEPTH_CACHES;
   case V_028A90_FLUSH_AND_INV_CB_DATA_TS:
   case V_028A90_FLUSH_AND_INV_CB_PIXEL_DATA:
      return BITFIELD_BIT(TARGET_COLOR);
   case V_028A90_FLUSH_AND_INV_CB_META:
      return BITFIELD_BIT(TARGET_COLOR_METADATA);
   case V_028A90_DB_CACHE_FLUSH_AND_INV:
      return DEPTH_CACHES;
   case V_028A90_FLUSH_AND_INV_DB_DATA_TS:
      return BITFIELD_BIT(TARGET_DEPTH);
   case V_028A90_FLUSH_AND_INV_DB_META:
      return BITFIELD_BIT(TARGET_DEPTH_METADATA);
   default:
      return 0;
   }
}

/* Returns the sources of accesses that are now done. */
static unsigned
finish_draws(void)
{
   const bool color = flushes_under_way & BITFIELD_BIT(TARGET_COLOR);

   draw_finish_all();
   target_cache_flush(flushes_under_way);
   flushes_under_way = 0;
   return RACE_DRAWS | (color ? BITFIELD_BIT(RACE_COLOR) : 0);
}

static void
invalidate(unsigned caches)
{
   cache_invalidate(caches);
   race_note_barrier(0, caches);
}

void
cp_wait_idle(void)
{
   race_note_barrier(finish_draws() | BITFIELD_BIT(RACE_COMPUTE), 0);
   compute_finish_all();
}

void
cp_event_write_zpass(const struct packet *p)
{
   cp_write_occlusion_counts(packet_address(p, 0));
}

void
cp_event_write(const struct packet *p)
{
   const unsigned event = packet_word(p, 0) & 63;

   switch (event) {
   case V_028A90_CS_PARTIAL_FLUSH:
      compute_finish_all();
      race_note_barrier(BITFIELD_BIT(RACE_COMPUTE), 0);
      break;
   case V_028A90_VS_PARTIAL_FLUSH:
   case V_028A90_VGT_FLUSH:
      geometry_finish_all();
      race_note_barrier(BITFIELD_BIT(RACE_VERTEX), 0);
      break;
   case V_028A90_PS_PARTIAL_FLUSH:
      race_note_barrier(finish_draws(), 0);
      break;
   case V_028A90_ZPASS_DONE:
   case V_028A90_PIXEL_PIPE_STAT_DUMP:
      cp_write_occlusion_counts(packet_address(p, 1));
      break;

   /* For bins and controls that the model does not have. */
   case V_028A90_BREAK_BATCH:
   case V_028A90_FLUSH_DFSM:
   case V_028A90_SQ_NON_EVENT:
   case V_028A90_PIXEL_PIPE_STAT_CONTROL:
      break;

   case V_028A90_PIPELINESTAT_START:
   case V_028A90_PIPELINESTAT_STOP:
      statistics.running = event == V_028A90_PIPELINESTAT_START;
      break;
   case V_028A90_SAMPLE_PIPELINESTAT:
      cp_write_statistics(packet_address(p, 1));
      break;
   case V_028A90_SAMPLE_STREAMOUTSTATS:
   case V_028A90_SAMPLE_STREAMOUTSTATS1 ... V_028A90_SAMPLE_STREAMOUTSTATS3:
      cp_write_stream_counts(packet_address(p, 1), event % MAX_STREAMS);
      break;

   /* The offsets are known as soon as a draw is issued. This does not wait for the data. */
   case V_028A90_SO_VGTSTREAMOUT_FLUSH:
      *REG_ARRAY(CP_STRMOUT_CNTL) |= S_0300FC_OFFSET_UPDATE_DONE(1);
      break;
   default:
      if (!caches_flushed_by(event))
         stop_unsupported("event 0x%02x", event);
      flushes_under_way |= caches_flushed_by(event);
   }
}

static unsigned
caches_released_by(uint32_t control)
{
   if (chip.level < GFX10)
      return control & (EVENT_TCL1_ACTION_ENA | EVENT_TC_ACTION_ENA) ? CACHE_VECTOR : 0;
   return (G_491_GLV_INV(control) ? CACHE_VECTOR : 0) | (G_491_GL1_INV(control) ? CACHE_ARRAY : 0) |
          (chip.level >= GFX11 && G_491_GLK_INV(control) ? CACHE_SCALAR : 0);
}

/* The event would travel down the pipeline while later packets run; here they wait for it. */
void
cp_release_mem(const struct packet *p)
{
   const uint32_t control = packet_word(p, 0), select = packet_word(p, 1) >> 29;
   const unsigned event = control & 63;

   /* GFX12 sends this one after every draw for its depth block, and nothing waits for it. */
   const bool awaited = select != EOP_DATA_SEL_DISCARD || control >> 12;

   flushes_under_way |= caches_flushed_by(event);
   if (!awaited)
      return;

   unsigned sources = event != V_028A90_CS_DONE ? finish_draws() : 0;
   if (event != V_028A90_PS_DONE) {
      compute_finish_all();
      sources |= BITFIELD_BIT(RACE_COMPUTE);
   }

   if (chip.level < GFX10 && control & EVENT_TC_ACTION_ENA && control & EVENT_TC_WB_ACTION_ENA)
      target_cache_flush(BITFIELD_BIT(TARGET_L2));
   cache_invalidate(caches_released_by(control));
   race_promise_barrier(sources, caches_released_by(control));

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

   if (chip.level >= GFX11 && G_586B_PWS_ENA(packet_word(p, 5)))
      race_await_promises();
   if (gfx9 ? G_0301F0_SH_ICACHE_ACTION_ENA(c) : G_587_GLI_INV(c))
      icache_invalidate();
   if (gfx9 ? G_0301F0_SH_KCACHE_ACTION_ENA(c) : G_587_GLK_INV(c))
      invalidate(CACHE_SCALAR);
   if (gfx9 ? G_0301F0_TCL1_ACTION_ENA(c) : G_587_GLV_INV(c))
      invalidate(CACHE_VECTOR);
   if (!gfx9 && G_587_GL1_INV(c))
      invalidate(CACHE_ARRAY);
   if (gfx9 && G_0301F0_TC_ACTION_ENA(c) && G_0301F0_TC_WB_ACTION_ENA(c))
      target_cache_flush(BITFIELD_BIT(TARGET_L2));
}

static bool
wait_is_over(const struct packet *p)
{
   const bool in_memory = packet_word(p, 0) & WAIT_REG_MEM_MEM_SPACE(1);
   const uint32_t value =
      (in_memory ? vm_read32(packet_address(p, 1)) : cp_read_register(packet_word(p, 1))) &
      packet_word(p, 4);
   const uint32_t reference = p->body[3];
   const bool results[8] = {true, value<reference, value <= reference, value == reference,
                                        value != reference, value >= reference, value>
                                     reference};
   return results[p->body[0] & 7];
}

void
cp_wait_reg_mem(const struct packet *p)
{
   if ((packet_word(p, 0) >> 4 & 15) > 1)
      stop_unsupported("a wait that writes a register");

   race_await_promises();
   if (!wait_is_over(p))
      cp_wait_idle();
   if (!wait_is_over(p))
      stop_fault("DEADLOCK", "the idle chip waits for a value at 0x%" PRIx64, packet_address(p, 1));
}
