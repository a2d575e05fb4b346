layout(binding = 0) uniform sampler2D depths;

void main()
{
   uint value = noise(0u);
#if WITH_DEPTH
   value += floatBitsToUint(texelFetch(depths, pixel, 0).x);
#endif

   BEGIN();
#if WITH_ATOMICS
   // Stores compress a block, and atomics expand it again.
   if ((value & 1u) != 0u)
      surface_exchange(0, fold(surface_load(0), value));
   else
      surface_store(0, fold(surface_add(0, 1u), value));
#else
   for (int layer = 0; layer < LAYERS; layer++)
      surface_store(layer, fold(surface_load(layer), value));
#endif
   END();
}
