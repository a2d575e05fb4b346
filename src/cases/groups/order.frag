// SPDX-License-Identifier: MIT

// A read-modify-write of each covered sample's word and of the pixel's word, in the variants that
// order.h lists. Layer 0 is the pixel's, and the samples' follow.

uniform uint u_whole_pixel; // this draw is ordered against everything on its pixel

#if OUTPUT != OUTPUT_NONE
layout(location = 0) out vec4 color;
#endif

#if EARLY_TESTS
layout(early_fragment_tests) in;
#endif

bool doomed(uint seen)
{
   switch (VICTIMS) {
   case VICTIMS_LANES:
      return noise(1u) % 3u == 0u;
   case VICTIMS_WAVES:
      return (id & 4u) == 0u || id % 3u == 0u;
   case VICTIMS_LOADED:
      return (seen & 2u) != 0u;
   default:
      return seen != noise(2u);
   }
}

#if ROLE == ROLE_READ
#define update(layer, old, value)
#elif UNORDERED
#define update(layer, old, value) sums_store(layer, old + value)
#else
#define update(layer, old, value) sums_store(layer, fold(old, value))
#endif

void main()
{
   uint value = noise(0u), seen = 0u;

#if SCRATCH
   uint table[SCRATCH];
   for (uint i = 0u; i < uint(SCRATCH); i++)
      table[(i + id) % uint(SCRATCH)] = value + i * u_rounds;
#define looked_up(old) table[(old) % uint(SCRATCH)]
#else
#define looked_up(old) value
#endif

#if ROLE == ROLE_PLAIN
   seen = looked_up(id);
#else
#if DISCARD == DISCARD_BEFORE
   if (doomed(seen))
      discard;
#endif

   BEGIN();

   if (MULTISAMPLE == 0 || u_whole_pixel != 0u) {
      uint old = sums_load(0);
      seen = old;
#if DISCARD == DISCARD_BEFORE_STORE
      if (doomed(seen))
         discard;
#endif
      update(0, old, looked_up(old) + coverage);
#if DISCARD == DISCARD_BETWEEN_STORES
      if (doomed(seen))
         discard;
      sums_store(1, old);
#endif
   }

#if MULTISAMPLE
   for (uint left = u_samples > 1u ? coverage : 0u; left != 0u; left &= left - 1u) {
      int layer = 1 + findLSB(left);
      uint old = sums_load(layer);
      seen ^= old;
      update(layer, old, looked_up(old));
   }
#endif

#if WITNESS
   // The samples of one fragment may run in any order, but not before another fragment's.
   if (latest_max(0, id) > id)
      latest_add(1, 1u);
#endif

#if DISCARD == DISCARD_AFTER_STORE
   if (doomed(seen))
      discard;
#endif

   END();

#if DISCARD == DISCARD_AFTER_END
   if (doomed(seen))
      discard;
#endif
#endif

#if OUTPUT == OUTPUT_BLENDED || OUTPUT == OUTPUT_REPLACED || OUTPUT == OUTPUT_MASKED
   color = additive(seen);
#endif
}
