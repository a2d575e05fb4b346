// SPDX-License-Identifier: MIT

// A translated console shader with programmable blending: all of it is inside the section, and the
// image is the colour attachment.

layout(early_fragment_tests) in;

void alpha_test(uint alpha)
{
   if (alpha % 8u == 0u)
      discard;
}

void mask_test()
{
   if (noise(0u) % 4u == 0u)
      discard;
}

uint guest_shader()
{
   uint base = paint(0), detail = paint(1), light = paint(2);

   alpha_test(base + id);
   return shade(base + id) ^ shade(detail + light);
}

void main()
{
#if NARROW
   uint source = guest_shader();
   BEGIN();
   surface_store(0, fold(surface_load(0), source));
   END();
   mask_test();
#else
   BEGIN();
   uint destination = surface_load(0);
   surface_store(0, fold(destination, guest_shader()));
   mask_test();
   END();
#endif
}
