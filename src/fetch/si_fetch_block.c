/* SPDX-License-Identifier: MIT */

#include "si_fetch_block.h"

#include "util/hash_table.h"
#include "util/simple_mtx.h"

#define MAX_STATES (1u << SI_FETCH_STATE_ID_BITS)

/* Only the pages in use take memory. */
static struct si_fetch_state states[MAX_STATES];
static uint32_t hashes[MAX_STATES];
static unsigned count = 1;
static simple_mtx_t mutex = SIMPLE_MTX_INITIALIZER;

unsigned
si_fetch_state_id(const struct si_fetch_state *state)
{
   const uint32_t hash = _mesa_hash_data(state, sizeof(*state));
   unsigned id = 1;

   simple_mtx_lock(&mutex);
   while (id < count && (hashes[id] != hash || memcmp(&states[id], state, sizeof(*state)) != 0))
      id++;

   if (id == count && count < MAX_STATES) {
      states[id] = *state;
      hashes[id] = hash;
      count++;
   }
   simple_mtx_unlock(&mutex);
   return id % MAX_STATES;
}

const struct si_fetch_state *
si_fetch_state_of(unsigned id)
{
   return id ? &states[id] : NULL;
}
