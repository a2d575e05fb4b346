// SPDX-License-Identifier: MIT

// An emulator's shadow map: no qualifier, no output, no coherent.

uint merge(uint old, uint value, uint quotient, uint weight)
{
   if (value < old) {
      if ((value & 1u) == 0u)
         value = quotient;
      else
         value += old / weight;
   }
   return fold(old, value);
}

void main()
{
   uint texel = paint(0);
   uint value = shade(texel + noise(0u));

#if NARROW
   uint weight = (texel & 0xffu) + 1u, quotient = value / weight;
   BEGIN();
   uint old = shadow_load(0);
#else
   BEGIN();
   uint old = shadow_load(0);
   uint weight = (texel & 0xffu) + 1u, quotient = value / weight;
#endif
   shadow_store(0, merge(old, value, quotient, weight));
   END();
}
