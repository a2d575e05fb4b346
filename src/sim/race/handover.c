/* SPDX-License-Identifier: MIT */

#include "race/handover.h"

#include "util/hash_table.h"

/* One instruction's worth, so that a loop which spins on a lock adds nothing. */
#define RECENT_RELEASES 64

struct release {
   uint64_t address, time;
   uint64_t covers; /* accesses before this time */
};

void
race_release(const struct race_event *signal, uint64_t address)
{
   struct race_actor *leader = signal->actor->leader;
   const struct release *all = leader->released.data;
   const unsigned count = util_dynarray_num_elements(&leader->released, struct release);

   if (!leader->last_data)
      return;

   for (unsigned i = count; i > 0 && count - i < RECENT_RELEASES; i--) {
      if (all[i - 1].address == address &&
          all[i - 1].covers >= MIN2(leader->last_data + 1, signal->complete_before))
         return;
   }

   const struct release release = {address, race_tick(), signal->complete_before};
   util_dynarray_append(&leader->released, release);
}

void
race_acquire(const struct race_event *event, uint64_t address)
{
   struct race_actor *leader = event->actor->leader;

   if (!leader->acquired)
      leader->acquired = _mesa_hash_table_u64_create(NULL);

   /* NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds nothing else */
   _mesa_hash_table_u64_insert(leader->acquired, address, (void *)(uintptr_t)race_tick());
}

bool
race_is_handed_over(const struct race_event *from, const struct race_event *to)
{
   struct hash_table_u64 *acquired = to->actor->leader->acquired;

   if (!acquired)
      return false;

   util_dynarray_foreach_reverse(&from->actor->leader->released, struct release, release)
   {
      if (release->time < from->time)
         break;
      if (release->covers > from->time && release->time < to->time &&
          (uintptr_t)_mesa_hash_table_u64_search(acquired, release->address) > release->time)
         return true;
   }
   return false;
}

void
race_forget_acquired(struct race_actor *leader)
{
   _mesa_hash_table_u64_destroy(leader->acquired);
   leader->acquired = NULL;
}
