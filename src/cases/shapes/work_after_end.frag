// SPDX-License-Identifier: MIT

// A paged linked list. The section only claims a slot; the fragment is shaded and stored after it.
// A page is PAGE_SLOTS values and the number of the page before it; page 0 is not used.

#define PAGE_SLOTS 4u
#define PAGE_WORDS 5u

layout(binding = 0) uniform atomic_uint pages;

uint material();

void main()
{
#if NARROW
   // Where the final export releases the section, work after the end is inside it.
   uint value = material();
#endif

   BEGIN();
   uint count = counts_load(0), page = heads_load(0);
   if (count % PAGE_SLOTS == 0u) {
      uint previous = page;

      page = min(atomicCounterIncrement(pages) + 1u, uint(pool.length()) / PAGE_WORDS - 1u);
      pool[page * PAGE_WORDS + PAGE_SLOTS] = previous;
      heads_store(0, page);
   }
   counts_store(0, count + 1u);
   END();

#if !NARROW
   uint value = material();
#endif
   pool[page * PAGE_WORDS + count % PAGE_SLOTS] = value;
   discard;
}
