// SPDX-License-Identifier: MIT

// A vote in the section must be taken among the same invocations as one before it.

void main()
{
   bool rare = !gl_HelperInvocation && noise(0u) % 16u == 0u;
   bool before = anyInvocationARB(rare);

   BEGIN();
   uint old = sums_load(0);
   bool inside = anyInvocationARB(rare && old != noise(1u));
   sums_store(0, fold(old, inside == before ? id : 0u));
   END();
}
