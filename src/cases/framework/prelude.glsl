// SPDX-License-Identifier: MIT

// What every fragment shader of a case starts with. shader_twins.h has the same in C.
// All arithmetic is exact, so that no comparison needs a tolerance.

flat in uint id;

uniform uint u_samples;
uniform uint u_rounds;
layout(binding = 1) uniform highp sampler2D u_paint;

#ifndef pixel
#define pixel ivec2(gl_FragCoord.xy)
#endif

#ifndef ACCESS
#define ACCESS
#endif

#if PER_SAMPLE
#define coverage (1u << gl_SampleID)
#elif MULTISAMPLE
#define coverage (u_samples > 1u ? uint(gl_SampleMaskIn[0]) : 1u)
#else
#define coverage 1u
#endif

// The twin of this output is draw_add_color().
#define additive(value) vec4(float((value) & 0xfffu))

uint hash(uint x);
uint noise(uint salt);
uint fold(uint sum, uint value);
uint shade(uint value);
uint paint(int level);

#if MAIN_OBJECT

uint hash(uint x)
{
   x = (x ^ x >> 15) * 0x2c1b3c6du;
   return x ^ x >> 13;
}

// Differs from fragment to fragment.
uint noise(uint salt)
{
   return hash(id * 0x9e3779b1u + uint(pixel.y << 12 | pixel.x) * 0x01000193u + salt * 0x632be5abu);
}

// The result depends on the order of the values, and no later value hides a mistake.
uint fold(uint sum, uint value)
{
   return (sum << 7 | sum >> 25) * 5u + value;
}

// Stands for a program's own arithmetic: a loop that the compiler cannot unroll.
uint shade(uint value)
{
   for (uint i = 0u; i < u_rounds; i++)
      value = hash(hash(value + i) + 0x68bc21ebu);
   return value;
}

// Picks its mipmap level by derivatives, so it needs the helper lanes.
uint paint(int level)
{
   return packUnorm4x8(texture(u_paint, gl_FragCoord.xy * (float(1 << level) / 16.0)));
}

uint pack_rgb10_a2(vec4 texel)
{
   uvec4 c = uvec4(texel * vec4(1023.0, 1023.0, 1023.0, 3.0) + 0.5);
   return c.r | c.g << 10 | c.b << 20 | c.a << 30;
}

vec4 unpack_rgb10_a2(uint word)
{
   return vec4(uvec4(word) >> uvec4(0, 10, 20, 30) & 1023u) / vec4(1023.0, 1023.0, 1023.0, 3.0);
}

#endif
