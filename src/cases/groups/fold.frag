// SPDX-License-Identifier: MIT

void main()
{
   BEGIN();
   surface_store(0, fold(surface_load(0), noise(0u)));
   END();
}
