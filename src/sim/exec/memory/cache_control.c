/* SPDX-License-Identifier: MIT */

/* Instructions that invalidate caches, or write them back. */

#include "base/timing.h"
#include "core/in_flight.h"
#include "exec/memory/families.h"
#include "memory/cache.h"

static void
maintain_caches(struct wave *w, const struct inst *inst)
{
   access_publish(w);
   cache_invalidate_unit(w->unit, inst->variant);
   if (w->actor)
      w->actor->invalidated |= inst->variant;
}

/* GFX12's two count as a load and a store. */
static void
maintain_caches_counted(struct wave *w, const struct inst *inst)
{
   maintain_caches(w, inst);
   access_count(w, inst->variant ? COUNTER_LOAD : COUNTER_STORE, CYCLES_LDS);
}

static const struct isa_plain_op ops[] = {
   {"buffer_wbinvl1 buffer_wbinvl1_vol buffer_gl0_inv", maintain_caches, CACHE_VECTOR},
   {"buffer_gl1_inv s_gl1_inv", maintain_caches, CACHE_ARRAY},
   {"s_dcache_inv", maintain_caches, CACHE_SCALAR},
   {"global_inv", maintain_caches_counted, CACHE_VECTOR},
   {"global_wb", maintain_caches_counted, 0},
   {0},
};

bool
cache_control_bind(struct inst *inst, struct isa_fields *f)
{
   if (!isa_bind_plain(ops, inst, f->name))
      return false;

   /* They have no operands, and every scope is served as the widest. */
   isa_take_silently(f, isa_has(f, F_soffset) ? F_soffset : F_base, UINT32_MAX);
   isa_take(f, F_scope);
   return true;
}
