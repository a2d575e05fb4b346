// SPDX-License-Identifier: MIT

// Code that tempts an optimizer to move something across begin or end. The header defines one FORM_
// macro.

#if defined FORM_EARLY_LOAD

// The load before begin is a race and decides nothing; the one after must not reuse it.
layout(location = 0) out vec4 color;

void main()
{
   uint early = surface_load(0);

   BEGIN();
   uint seen = surface_load(0);
   END();
   color = additive(early == noise(1u) ? 0u : seen);
}

#elif defined FORM_DEPENDENT_FETCH

// Grouping the two fetches would take the load along.
uint fetch(uvec2 place)
{
   return packUnorm4x8(texelFetch(u_paint, ivec2(place & 15u), 0));
}

void main()
{
   uint first = fetch(uvec2(pixel));

   BEGIN();
   uint old = surface_load(0);
   surface_store(0, fold(old, first + id + fetch(uvec2(old, old >> 4))));
   END();
}

#elif defined FORM_DISCARD_IN_LOOP

// A lane that is kept running after its discard must still leave both loops.
void main()
{
   BEGIN();
   for (uint i = 0u;; i++) {
      if (i > noise(0u) % 3u && id % 2u == 0u)
         discard;
      if (i > 1u && id % 2u != 0u)
         break;
      surface_store(0, fold(surface_load(0), id + i));
   }

   uint guess = 0u, found;
   while (!gl_HelperInvocation &&
          (found = surface_compare_swap(0, guess, fold(guess, id))) != guess)
      guess = found;
   END();
}

#elif defined FORM_TEXTURE_READ

// INTEL's call makes earlier stores visible to every kind of read.
layout(binding = 0) uniform usampler2D surface_texture;

void main()
{
   BEGIN();
   surface_store(0, fold(texelFetch(surface_texture, pixel, 0).x, noise(0u)));
   END();
}

#endif
