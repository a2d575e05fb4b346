// SPDX-License-Identifier: MIT

// A console's depth test on two images. Every float is a small multiple of 1/1024, and so exact.

uniform uint u_function;

layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 keep;

// GLSL leaves a derivative after a discard undefined, but programs take one.
#define EARLY_SLOPE (NARROW != 0 || PORTABLE != 0)

float slope(float z)
{
   return abs(dFdx(z));
}

bool compare(float z, float early_dz)
{
   if (u_function == 0u)
      return true;

   float old_z = uintBitsToFloat(depths_load(0));
   float old_dz = uintBitsToFloat(slopes_load(0));
   float dz = EARLY_SLOPE ? early_dz : slope(z);
   bool visible;

   switch (u_function) {
   case 1u:
      visible = z + max(dz, old_dz) >= old_z;
      break;
   default:
      visible = z - dz <= old_z + old_dz;
      break;
   }

   if (visible) {
      depths_store(0, floatBitsToUint(z));
      slopes_store(0, floatBitsToUint(fract(old_dz * 3.0 + dz + z)));
   }
   return visible;
}

void main()
{
   uint texel = shade(paint(0) + id);
   float z = float((hash(id) & 511u) + (1u + (id & 7u)) * uint(pixel.x & 15)) / 1024.0;
   float early_dz = EARLY_SLOPE ? slope(z) : 0.0;

   if (texel % 8u == 0u)
      discard;

   BEGIN();
   bool visible = compare(z, early_dz);
   END();

   if (!visible)
      discard;

   // Each channel is either replaced or kept.
   uint replaced = (noise(0u) & 0x01010101u) * 0xffu;
   color = unpackUnorm4x8(texel & replaced);
   keep = unpackUnorm4x8(~replaced);
   gl_FragDepth = z;
}
