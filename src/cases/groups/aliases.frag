// SPDX-License-Identifier: MIT

// first and second are two bindings of the same memory.

void main()
{
   BEGIN();
   second_store(0, fold(first_load(0), noise(0u)));
   second_store(1, fold(second_load(1), first_load(0)));
   END();
}
