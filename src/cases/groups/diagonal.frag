// SPDX-License-Identifier: MIT

// Per quad: the number of invocations, the samples that two of them shared, and all samples seen.

void main()
{
   BEGIN();
   uint old = visits_load(id - 1u);
   visits_store(id - 1u, (old + 0x10000u) | (old & coverage) << 8 | coverage);
   END();
}
