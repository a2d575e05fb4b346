// SPDX-License-Identifier: MIT

// INTEL calls wherever memory is needed: in a helper, under branches, in a loop, or never.
// Where that extension is missing, a program has to put ARB calls around all of it.

uniform uint u_sample_shading;
uniform uint u_zero;

void accumulate(int layer, uint value)
{
#if !NARROW
   ORDER();
#endif
#if MULTISAMPLE
   if (u_sample_shading != 0u)
      layer += 2 + 2 * findLSB(coverage);
#endif
   sums_store(layer, fold(sums_load(layer), value));
}

#if NARROW

void main()
{
   uint value = paint(0) + id, bits = noise(0u);
   uint shaded = shade(value);
   bool alive = bits % 8u != 0u;
   bool blends = alive && (bits & 8u) != 0u;
   uint turns = alive ? (bits >> 4) % 3u : 0u;

   BEGIN();
   if (alive && u_zero != 0u)
      accumulate(0, 1u);
   if (blends)
      accumulate(0, shaded);
   for (uint i = 0u; i < turns; i++)
      accumulate(1, value + i);
   END();
}

#else

void blend(uint value)
{
   uint bits = noise(0u);

   if (bits % 8u == 0u)
      return;

   if (u_zero != 0u)
      accumulate(0, 1u);
   if ((bits & 8u) != 0u)
      accumulate(0, shade(value));
   for (uint i = 0u; i < (bits >> 4) % 3u; i++)
      accumulate(1, value + i);
}

void main()
{
   uint value = paint(0) + id;

#if INTEL
   blend(value);
#else
   BEGIN();
   blend(value);
   END();
#endif
}

#endif
