// SPDX-License-Identifier: MIT

// A bounded A-buffer. A full list evicts its largest key, which is blended into the framebuffer.
// There is one list for the pixel, whose keys hold coverage, or one for each sample.

#define ENTRIES 4

layout(location = 0) out vec4 color;

uint insert(int list, uint key)
{
   uint count = counts_load(list);

   counts_store(list, count + 1u);
   if (count < uint(ENTRIES)) {
      entries_store(list * ENTRIES + int(count), key);
      return 0u;
   }

   int slot = -1;
   uint largest = key;
   for (int i = 0; i < ENTRIES; i++) {
      uint other = entries_load(list * ENTRIES + i);
      if (other > largest) {
         largest = other;
         slot = i;
      }
   }

   if (slot >= 0)
      entries_store(list * ENTRIES + slot, key);
   return largest;
}

uint to_linear(uint value)
{
   return hash(hash(hash(value) + 1u) + 2u);
}

void main()
{
   uint key = shade(paint(0) + id) << 8 | coverage;
   uint evicted = 0u;

   BEGIN();
#if LIST_PER_SAMPLE
   for (uint left = coverage; left != 0u; left &= left - 1u)
      evicted += insert(findLSB(left), key);
#else
   evicted = insert(0, key);
#endif

#if NARROW
   END();
   color = additive(to_linear(evicted));
#else
   color = additive(to_linear(evicted));
   END();
#endif
}
