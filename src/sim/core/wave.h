/* SPDX-License-Identifier: MIT */

/* A wave: its registers, and what the rest of the chip attaches to it. */

#ifndef SIM_CORE_WAVE_H
#define SIM_CORE_WAVE_H

#include "util/bitscan.h"
#include "util/list.h"
#include "util/u_math.h"

#include "base/speed.h"
#include "isa/inst.h"
#include "memory/vm.h"
#include "race/actor.h"

#define MAX_LANES 64
#define WAVE_QUADS (MAX_LANES / 4)
#define MAX_VGPRS 256
#define MAX_PARAMETERS 33 /* the last can only be a point's generated coordinates */
#define VGPR_SLACK 32     /* an operand range may run this far past the allocation */

enum stage {
   STAGE_VERTEX,
   STAGE_PIXEL,
   STAGE_COMPUTE
};

enum wave_state {
   WAVE_FREE,
   WAVE_RUNNING,
   WAVE_AT_BARRIER,
   WAVE_AWAITS_POPS,
   WAVE_ENDED, /* its last accesses may still be under way */
};

/* Waves that share LDS and barriers. A pixel wave is a group of one. */
struct wave_group {
   uint8_t *lds;
   unsigned lds_size;
   unsigned alive;    /* not yet at s_endpgm */
   unsigned occupied; /* not yet free */
   unsigned arrived;
   unsigned barriers_passed;
   void (*finished)(struct wave_group *group);
};

/* The data of one export instruction. */
struct export_data {
   unsigned target;
   bool done, valid_mask;
   const uint32_t *channels[4]; /* NULL where disabled */
};

struct wave;

/* What the stage that launched a wave does for it. It may lack any of these. */
struct stage_ops {
   void (*export)(struct wave *wave, const struct export_data *data);
   bool (*message)(struct wave *wave, unsigned message); /* false if unknown */
   void (*end)(struct wave *wave);
};

#define MESSAGE_ORDERED_PS_DONE 7

/* What ordering does for a wave; see pops/section.h. The waits return false if the wave has to try
 * again, and sleep() returns true if it has put the wave to sleep. */
struct order_ops {
   void (*set_packer)(struct wave *wave, bool enabled, unsigned packer);
   uint32_t (*read_exiting_id)(struct wave *wave);
   bool (*sleep)(struct wave *wave, unsigned cycles);
   void (*message_done)(struct wave *wave);
   bool (*await_turn)(struct wave *wave);
   bool (*await_event)(struct wave *wave);
   void (*note_write)(struct wave *wave);
   void (*describe)(const struct wave *wave);
   enum race_phase (*phase)(const struct wave *wave);
};

/* For each channel of each parameter: the value at the first vertex, and the differences to the
 * other two. */
typedef uint32_t primitive_parameters[MAX_PARAMETERS][4][3];

#define WAVE_PRIORITIES 4

struct pops_wave;
struct shader_stats;

struct wave {
   _Alignas(64) uint32_t vgprs[MAX_VGPRS + VGPR_SLACK][MAX_LANES];
   uint32_t sgprs[SGPR_COUNT + 16];

   /* When ALU results arrive. What the last wave left here lies in the past. */
   uint64_t ready_at[FIRST_VGPR_NUMBER + MAX_VGPRS + VGPR_SLACK];

   bool scc;
   uint32_t mode, pops_packer; /* hardware registers */
   unsigned gpr_index_mode;    /* GFX9: the operands that M0 indexes */

   uint64_t entry, pc;
   struct inst *inst;
   unsigned lanes, vgpr_count;
   unsigned shared_vgprs; /* which follow the others */
   unsigned vgprs_held;   /* of its SIMD */
   enum stage stage;
   enum wave_state state;
   bool yield;
   uint64_t clock, launched_at;
   uint64_t all_ready_at; /* the latest of the ALU results */
   unsigned priority;

   uint64_t number; /* in launch order */
   unsigned unit, simd;
   int scratch_slot;
   uint64_t border_table;
   struct wave_group *group;
   unsigned index_in_group;
   unsigned barriers_signalled;
   struct list_head link; /* in a list of waiting waves */

   struct list_head pending; /* struct access, oldest first */
   unsigned pending_count[COUNTER_COUNT];

   const struct stage_ops *stage_ops;
   const struct order_ops *order_ops;
   struct pops_wave *order;

   /* Of a pixel wave. A quad that it lacks has NULL. */
   uint32_t prim_mask;
   primitive_parameters *parameters[WAVE_QUADS];

   struct race_actor *actor; /* NULL unless races are checked */
   uint64_t observed_lanes;  /* all but the helpers */

   struct shader_stats *stats;
   uint64_t instructions, memory_waits;
};

/* MODE register fields. */
#define MODE_ROUND_32(mode) ((mode)&3)
#define MODE_ROUND_16_64(mode) (((mode) >> 2) & 3)
#define MODE_DENORM_32(mode) (((mode) >> 4) & 3)
#define MODE_DENORM_16_64(mode) (((mode) >> 6) & 3)

static inline uint64_t
wave_all_lanes(const struct wave *w)
{
   return BITFIELD64_MASK(w->lanes);
}

static inline uint64_t
wave_mask(const struct wave *w, unsigned reg)
{
   return make_u64(w->sgprs[reg], w->sgprs[reg + 1]) & wave_all_lanes(w);
}

static inline void
wave_set_mask(struct wave *w, unsigned reg, uint64_t mask)
{
   w->sgprs[reg] = (uint32_t)mask;
   if (w->lanes == 64)
      w->sgprs[reg + 1] = mask >> 32;
}

static inline uint64_t
wave_exec(const struct wave *w)
{
   return wave_mask(w, SGPR_EXEC);
}

ALWAYS_INLINE static void
wave_write_lanes(const struct wave *w, uint32_t *restrict reg, const uint32_t *restrict values,
                 uint64_t mask)
{
   static const uint32_t bits[32] = {
#define EIGHT(n)                                                                                   \
   1u << (n), 2u << (n), 4u << (n), 8u << (n), 16u << (n), 32u << (n), 64u << (n), 128u << (n)
      EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24)};
#undef EIGHT

   for (unsigned base = 0; base < w->lanes; base += 32) {
      const uint32_t half = (uint32_t)(mask >> base);

      if (half == UINT32_MAX) {
         copy_32_lanes(reg + base, values + base);
         continue;
      }
      for (size_t i = 0; i < 32; i++) {
         const uint32_t select = -(uint32_t)((half & bits[i]) != 0);
         reg[base + i] = (values[base + i] & select) | (reg[base + i] & ~select);
      }
   }
}

/* Runs the current instruction again when the wave next runs. */
static inline void
wave_retry(struct wave *w, const struct inst *inst)
{
   w->pc = inst->pc;
   w->instructions--;
   w->yield = true;
}

#endif
