/* SPDX-License-Identifier: MIT */

/* Takes out of any draw's packets what keeps caches and compression right.
 *
 * POPS_OMIT is one of:
 *
 *   color-flush, depth-flush     events no longer flush that block's data
 *   color-keys, depth-keys       nor its metadata
 *   l2-flush                     nor does anything write L2 back
 *   color-pass, depth-pass       draws that decompress, or write a clear out, are dropped
 *   fill=VALUE                   so are dispatches with this among their user data
 *   expansion                    and those that follow such a draw
 *   range-suspension             a depth surface keeps the ranges that it had, but stays expanded
 *   wait, invalidation           nothing waits for draws, or empties the shaders' caches
 *
 * With POPS_OMIT_AFTER=N that holds only between ordered draw number N and the next.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/sid.h"

#include "chip/regs.h"
#include "core/counters.h"
#include "cp/cp.h"
#include "cp/dispatch.h"
#include "geometry/assembly.h"
#include "memory/cache.h"
#include "memory/target_cache.h"

#define WRAPS(function)                                                                            \
   extern __typeof__(function) real_##function __asm__("__real_" #function);                       \
   extern __typeof__(function) omitting_##function __asm__("__wrap_" #function)

WRAPS(draw_issue);
WRAPS(compute_dispatch);
WRAPS(target_cache_flush);
WRAPS(cp_end_submission);
WRAPS(draw_finish_all);
WRAPS(cache_invalidate);

static bool kernel_flushes, after_pass;

/* A knock-out proves nothing unless it changed something, so it says when it does. */
static bool
omits(const char *what)
{
   static bool reported;
   const char *wanted = getenv("POPS_OMIT"), *after = getenv("POPS_OMIT_AFTER");
   const bool now = !after || strtoul(after, NULL, 10) == counters_ordered_draws;
   const bool matches = wanted && !strcmp(wanted, what) && now && !kernel_flushes;

   if (matches && !reported)
      fprintf(stderr, "omitted: %s\n", what);
   reported |= matches;
   return matches;
}

static void
keep_ranges(void)
{
   static uint32_t surface, htile[2], flags, stencil_info;

   if (FIELD(DB_Z_INFO, TILE_SURFACE_ENABLE) && FIELD(DB_Z_INFO, FORMAT)) {
      surface = REG(DB_Z_READ_BASE);
      htile[0] = REG(DB_HTILE_DATA_BASE);
      htile[1] = REG(DB_HTILE_DATA_BASE_HI);
      flags = REG(DB_HTILE_SURFACE);
      stencil_info = REG(DB_STENCIL_INFO);
   } else if (surface && surface == REG(DB_Z_READ_BASE) && omits("range-suspension")) {
      *REG_ARRAY(DB_HTILE_DATA_BASE) = htile[0];
      *REG_ARRAY(DB_HTILE_DATA_BASE_HI) = htile[1];
      *REG_ARRAY(DB_HTILE_SURFACE) = flags;
      *REG_ARRAY(DB_STENCIL_INFO) = stencil_info;
      *REG_ARRAY(DB_Z_INFO) |= S_028040_TILE_SURFACE_ENABLE(1);
      *REG_ARRAY(DB_RENDER_CONTROL) |=
         S_028000_DEPTH_COMPRESS_DISABLE(1) | S_028000_STENCIL_COMPRESS_DISABLE(1);
   }
}

static void
keep_gfx12_ranges(void)
{
   static uint32_t surface, info;

   if (FIELD(PA_SC_HIZ_INFO, SURFACE_ENABLE)) {
      surface = REG(DB_Z_READ_BASE);
      info = REG(PA_SC_HIZ_INFO);
   } else if (surface && surface == REG(DB_Z_READ_BASE) && omits("range-suspension")) {
      *REG_ARRAY(PA_SC_HIZ_INFO) = info;
   }
}

void
omitting_draw_issue(const struct draw_call *call)
{
   const unsigned normal_mode = 1;

   keep_ranges();
   keep_gfx12_ranges();
   after_pass = FIELD(CB_COLOR_CONTROL, MODE) > normal_mode;
   if (!(after_pass && omits("color-pass")) &&
       !(FIELD(DB_RENDER_CONTROL, DEPTH_COMPRESS_DISABLE) && omits("depth-pass")))
      real_draw_issue(call);
}

void
omitting_compute_dispatch(const uint32_t end[3], uint32_t initiator)
{
   const bool expands = after_pass;

   after_pass = false;
   if (expands && omits("expansion"))
      return;

   for (unsigned i = 0; i < FIELD(COMPUTE_PGM_RSRC2, USER_SGPR); i++) {
      char fill[32];

      snprintf(fill, sizeof(fill), "fill=%08x", REG_ARRAY(COMPUTE_USER_DATA_0)[i]);
      if (omits(fill))
         return;
   }
   real_compute_dispatch(end, initiator);
}

void
omitting_target_cache_flush(unsigned caches)
{
   static const char *const names[TARGET_CACHE_COUNT] = {"color-flush", "color-keys", "depth-flush",
                                                         "depth-keys", "l2-flush"};

   for (unsigned i = 0; i < TARGET_CACHE_COUNT; i++) {
      if (caches >> i & 1 && omits(names[i]))
         caches &= ~(1u << i);
   }
   real_target_cache_flush(caches);
}

void
omitting_draw_finish_all(void)
{
   if (!omits("wait"))
      real_draw_finish_all();
}

void
omitting_cache_invalidate(unsigned caches)
{
   if (!omits("invalidation"))
      real_cache_invalidate(caches);
}

void
omitting_cp_end_submission(void)
{
   kernel_flushes = true;
   real_cp_end_submission();
   kernel_flushes = false;
}
