// SPDX-License-Identifier: MIT

// Records which primitives reached the pixel, for when the implementation may choose.

layout(location = 0) out vec4 color;

void main()
{
   BEGIN();
   sums_store(0, fold(sums_load(0), id));
   END();

   hits_add(id - 1u, 1u);
   color = vec4(0.5);
}
