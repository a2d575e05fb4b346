/* SPDX-License-Identifier: MIT */

/* That the memory system is as hostile as it claims, and no more. */

#include "unit.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "core/in_flight.h"

#define TRIALS 64

/* s[0:1] points at the memory, and s[4:7] describes its first 8 bytes as a raw buffer. */
static struct wave *
memory_wave(unsigned unit)
{
   struct wave *w = unit_wave(64, unit);
   memcpy(w->sgprs, (uint32_t[]){UNIT_MEMORY, 0, 0, 0, UNIT_MEMORY, 0, 8, 0}, 32);
   w->sgprs[7] = chip.level >= GFX10 ? 3u << 28 : 0;
   wave_set_mask(w, SGPR_EXEC, 1);
   return w;
}

static void
wait_for(struct wave *w, unsigned counters)
{
   uint8_t limits[COUNTER_COUNT];
   for (unsigned i = 0; i < COUNTER_COUNT; i++)
      limits[i] = counters >> i & 1 ? 0 : WAIT_NONE;
   while (!access_wait(w, limits))
      ;
}

static uint32_t
load(struct wave *w, const char *text)
{
   unit_execute(w, text);
   wait_for(w, ~0u);
   return text[0] == 's' ? w->sgprs[8] : w->vgprs[1][0];
}

static void
poke(uint32_t value)
{
   vm_write(UNIT_MEMORY, &value, sizeof(value));
}

static void
stale_lines(void)
{
   struct wave *w = memory_wave(0), *neighbour = memory_wave(1), *far = memory_wave(2);

   load(w, "global_load_dword v1, v0, s[0:1]");
   load(w, "s_load_dword s8, s[0:1], 0x0");
   poke(7);
   CHECK(load(w, "global_load_dword v1, v0, s[0:1]") == 0, "the vector cache is coherent");
   CHECK(load(w, "s_load_dword s8, s[0:1], 0x0") == 0, "the scalar cache is coherent");
   CHECK(load(far, "global_load_dword v1, v0, s[0:1]") == 7, "another array shares a cache");
   CHECK(load(neighbour, "global_load_dword v1, v0, s[0:1] glc") == 0,
         "GLC alone passes the array's cache");
   CHECK(load(w, "global_load_dword v1, v0, s[0:1] glc dlc") == 7, "GLC and DLC do not reach L2");
}

/* Counts the trials in which a store has not reached memory after waiting for these counters. */
static unsigned
late_stores(const char *store, unsigned counters)
{
   struct wave *w = memory_wave(0);
   unsigned late = 0;

   for (uint32_t i = 1; i <= TRIALS; i++) {
      w->vgprs[2][0] = i;
      unit_execute(w, store);
      wait_for(w, counters);
      late += vm_read32(UNIT_MEMORY) != i;
      access_drain(w);
      CHECK(vm_read32(UNIT_MEMORY) == i, "a store was lost");
   }
   return late;
}

static void
stores_need_their_counter(void)
{
   const char *store = chip.level >= GFX12 ? "global_store_dword v0, v2, s[0:1] scope:SCOPE_DEV"
                                           : "global_store_dword v0, v2, s[0:1] glc";
   const unsigned own = BITFIELD_BIT(chip.level < GFX10 ? COUNTER_LOAD : COUNTER_STORE);

   CHECK(late_stores(store, own) == 0, "its own counter does not complete a store");
   CHECK(late_stores(store, ~own) > TRIALS / 2, "other counters complete a store");
   CHECK((late_stores("global_store_dword v0, v2, s[0:1]", own) > 0) == (chip.level >= GFX12),
         "only GFX12 acknowledges a store before it reaches L2");
}

static void
loads_see_later_writes(void)
{
   static const char *const loads[] = {"global_load_b32 v1, v0, s[0:1] scope:SCOPE_DEV",
                                       "s_load_b32 s8, s[0:1], 0x0 scope:SCOPE_DEV"};
   struct wave *w = memory_wave(0);

   for (unsigned scalar = 0; scalar < 2; scalar++) {
      unsigned late = 0;
      for (unsigned i = 0; i < TRIALS; i++) {
         poke(1);
         w->vgprs[1][0] = w->sgprs[8] = 0;
         unit_execute(w, loads[scalar]);
         wait_for(w, ~BITFIELD_BIT(scalar ? COUNTER_SCALAR : COUNTER_LOAD));
         CHECK(!w->vgprs[1][0] && !w->sgprs[8], "a result came before its counter");
         poke(2);
         wait_for(w, ~0u);
         late += (w->vgprs[1][0] | w->sgprs[8]) == 2;
      }
      CHECK(late > 0 && late < TRIALS, "%u of %u loads read late", late, TRIALS);
   }
}

static void
own_order(void)
{
   struct wave *w = memory_wave(0);

   for (uint32_t i = 1; i <= TRIALS; i++) {
      w->vgprs[2][0] = i;
      unit_execute(w, "global_load_dword v3, v0, s[0:1]");
      unit_execute(w, "global_store_dword v0, v2, s[0:1]");
      CHECK(load(w, "global_load_dword v1, v0, s[0:1]") == i, "a load passed the wave's store");
      CHECK(w->vgprs[3][0] == i - 1, "a store passed the wave's load");
   }
}

static void
buffer_bounds(void)
{
   struct wave *w = memory_wave(0);

   vm_write(UNIT_MEMORY, (uint32_t[]){1, 2, 3}, 12);
   load(w, "buffer_load_dwordx2 v[1:2], off, s[4:7], s2 offset:4");
   CHECK(w->vgprs[1][0] == 2 && w->vgprs[2][0] == 0, "each dword is checked by itself");
   w->sgprs[2] = 8;
   load(w, "buffer_store_dword v1, off, s[4:7], s2");
   access_drain(w);
   CHECK(vm_read32(UNIT_MEMORY + 8) == 3, "a store out of bounds landed");
}

static void
atomics(void)
{
   struct wave *w = memory_wave(0);

   wave_set_mask(w, SGPR_EXEC, UINT64_MAX);
   unit_execute(w, "v_mov_b32 v2, 3");
   load(w, "global_atomic_add v1, v0, v2, s[0:1] glc");
   CHECK(vm_read32(UNIT_MEMORY) == 192 && w->vgprs[1][63] == 189, "lanes take turns");

   load(w, "ds_cmpst_rtn_b32 v1, v0, v0, v2");
   CHECK(w->vgprs[1][0] == 0 && w->vgprs[1][1] == 3, "only the first lane swaps");
}

static void
lds_by_lane(void)
{
   struct wave *w = memory_wave(0);

   wave_set_mask(w, SGPR_EXEC, 7);
   w->sgprs[SGPR_M0] = 8;
   w->vgprs[2][2] = 5;
   load(w, "ds_write_addtid_b32 v2 offset:4");
   CHECK(w->group->lds[20] == 5, "the third lane's dword is elsewhere");
   load(w, "ds_read_addtid_b32 v1 offset:8");
   CHECK(w->vgprs[1][1] == 5, "the second lane read %u", w->vgprs[1][1]);
}

static void
formatted_upper_half(void)
{
   struct wave *w = memory_wave(0);

   w->sgprs[7] = 4 | 7 << 12 | 4 << 15; /* x, float, 32 bits */
   w->vgprs[1][0] = w->vgprs[2][0] = 0x40001234;
   load(w, "buffer_store_format_d16_hi_x v2, off, s[4:7], s2");
   access_drain(w);
   CHECK(vm_read32(UNIT_MEMORY) == fui(2), "it stored 0x%x", vm_read32(UNIT_MEMORY));
   poke(fui(1));
   CHECK(load(w, "buffer_load_format_d16_hi_x v1, off, s[4:7], s2 glc") == 0x3c001234, "the load");
}

static void
wild_address(void)
{
   struct wave *w = memory_wave(0);
   w->vgprs[0][0] = UNIT_MEMORY_SIZE;
   load(w, "global_load_dword v1, v0, s[0:1]");
}

/* TYPE, which for a buffer must be 0. */
static void
unknown_descriptor_bit(void)
{
   struct wave *w = memory_wave(0);
   w->sgprs[7] |= 1u << 31;
   load(w, "buffer_load_dword v1, off, s[4:7], s2");
}

static void
partial_unmap(void)
{
   vm_unmap(vm_selected(), UNIT_MEMORY + VM_PAGE_SIZE, VM_PAGE_SIZE);
   CHECK(!vm_lookup(UNIT_MEMORY + VM_PAGE_SIZE), "the hole is mapped");
   CHECK(vm_lookup(UNIT_MEMORY + 2ull * VM_PAGE_SIZE) ==
            vm_lookup(UNIT_MEMORY) + 2ull * VM_PAGE_SIZE,
         "the rest moved");
}

const struct unit_test memory_tests[] = {
   {"memory/stale-lines", "navi21", stale_lines},
   {"memory/stores-need-their-counter", NULL, stores_need_their_counter},
   {"memory/loads-see-later-writes", "gfx1201", loads_see_later_writes},
   {"memory/own-order", NULL, own_order},
   {"memory/buffer-bounds", NULL, buffer_bounds},
   {"memory/atomics", "navi21", atomics},
   {"memory/lds-by-lane", "navi21", lds_by_lane},
   {"memory/formatted-upper-half", "vega10", formatted_upper_half},
   {"memory/wild-address", "navi21", wild_address, SIM_EXIT_FAULT},
   {"memory/unknown-descriptor-bit", NULL, unknown_descriptor_bit, SIM_EXIT_UNSUPPORTED},
   {"memory/partial-unmap", "navi21", partial_unmap},
   {0},
};
