// SPDX-License-Identifier: MIT

// Pixel local storage on images, as a translator emits it: the whole shader is inside the section,
// with a barrier on both sides of each store.

#if NARROW
#define fence()
#elif defined tint_BINDING
#define fence() memoryBarrierBuffer()
#else
#define fence() memoryBarrierImage()
#endif

#define fenced(store) { fence(); store; fence(); }

uint gradient()
{
   return shade(paint(0) + id) + paint(1);
}

void main()
{
#if NARROW
   uint source = gradient();
   bool updates_clip = noise(0u) % 4u == 0u;
#endif

   BEGIN();
   uint old_winding = winding_load(0), old_clip = clip_load(0);
   uint old_tint = tint_load(0), old_stash = stash_load(0);

#if !NARROW
   uint source = gradient();
   bool updates_clip = noise(0u) % 4u == 0u;
#endif

   if (updates_clip) {
      fenced(clip_store(0, fold(old_clip, source)))
   } else {
      if ((old_winding & 1u) == 0u)
         fenced(stash_store(0, old_tint ^ old_stash))
      else
         source += old_stash;
      fenced(tint_store(0, fold(old_tint, source ^ old_clip)))
   }
   fenced(winding_store(0, fold(old_winding, id)))
   END();
}
