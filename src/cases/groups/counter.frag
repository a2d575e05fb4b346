// SPDX-License-Identifier: MIT

// The counter is the only ordered memory: the nth fragment must draw ticket n.

layout(binding = 0) uniform atomic_uint tickets;

void main()
{
   BEGIN();
   uint ticket = atomicCounterIncrement(tickets);
   END();
   sums_add(0, noise(ticket));
}
