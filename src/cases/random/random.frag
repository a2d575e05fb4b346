// SPDX-License-Identifier: MIT

// The fixed part of a random shader; its functions and body() follow.

uniform uint u_key;
uniform uint u_whole_pixel;

#if HAS_OUTPUT
layout(location = 0) out vec4 color;
#endif

uint r0, r1, r2, r3;
#if TABLE
uint table[TABLE];
#endif

int slot(uint value)
{
   int group = MULTISAMPLE == 0 || u_whole_pixel != 0u ? 0 : 1 + findLSB(coverage);
   return group * SLOTS + int(value % uint(SLOTS));
}

void start()
{
   r0 = noise(20u);
   r1 = id;
   r2 = u_key;
   r3 = 0u;
#if TABLE
   for (uint i = 0u; i < TABLE; i++)
      table[i] = r0 + i;
#endif
#if HAS_OUTPUT
   color = vec4(0.0);
#endif
#if PER_SAMPLE
   int unused = gl_SampleID;
#endif
}

#if WANTS_INTEL && !INTEL
#define INNER_BEGIN()
#define INNER_END()

void body();

void main()
{
   BEGIN();
   body();
   END();
}
#else
#define INNER_BEGIN() BEGIN()
#define INNER_END() END()
#define body main
#endif
