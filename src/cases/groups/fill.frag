// SPDX-License-Identifier: MIT

// An ordinary draw to the grid "surface", which is the colour attachment unless it is a buffer.

layout(location = 0) out vec4 color;

void main()
{
#ifdef surface_BINDING
   surface_store(0, noise(0u));
#else
   color = unpackUnorm4x8(noise(0u));
#endif
}
