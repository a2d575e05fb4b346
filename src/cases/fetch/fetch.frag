// SPDX-License-Identifier: MIT

// TAKE_TARGETS and GIVE_TARGETS call the functions below for each target. Where a target holds its
// values exactly, all that was in it enters a hash. Elsewhere an error must not grow.

flat in uint id;
uint state;

uint next()
{
   state = (state ^ state >> 15) * 0x9e3779b1u + 1u;
   return state ^ state >> 13;
}

void take(uvec4 old)
{
   state += old.x + 263u * old.y + 65599u * old.z + 16777259u * old.w;
   next();
}

uvec4 give(uvec4 steps)
{
   return uvec4(next(), next(), next(), next()) % (steps + 1u);
}

ivec4 give_signed(uvec4 steps)
{
   return ivec4(give(2u * steps) - steps);
}

vec4 paint(uint n)
{
   return vec4(uvec4(37, 101, 59, 83) * (id + 5u * n) % 127u) / 212.0 + 0.15;
}

vec4 mixed(vec4 old, uint n)
{
   return vec4(mix(paint(n).rgb, clamp(old.gbr, 0.0, 1.0), 0.5), paint(n).a);
}

#if WITH_DUAL
layout(location = 0, index = 1) out vec4 second;
#endif
#if WITH_ATOMIC || WITH_INTERLOCK
layout(binding = 0, std430) coherent buffer Memory { uint memory[]; };
#endif
#if WITH_EARLY_TESTS
layout(early_fragment_tests) in;
#endif

void main()
{
   ivec3 at = ivec3(gl_FragCoord.xy, int(id) % LAYERS);

   state = id * 977u + uint(at.y * SIZE + at.x);
   TAKE_TARGETS
#if WITH_DEPTH_IN
   take(uvec4(LAST_DEPTH * 4096.0 + 0.4));
#endif
#if WITH_STENCIL_IN
   take(uvec4(LAST_STENCIL));
#endif
#if WITH_GL_COLOR
   take(uvec4(round(gl_Color * 16.0)));
#endif

   // With multisampling disabled, a shader that fetches runs for each sample, and its reference once.
#if WITH_ATOMIC && WITH_MULTISAMPLE_OFF
   atomicMax(memory[at.y * SIZE + at.x], next());
#elif WITH_ATOMIC
   atomicAdd(memory[at.y * SIZE + at.x], next());
#elif WITH_INTERLOCK
   int cell = ((at.z * SAMPLES + SAMPLE) * SIZE + at.y) * SIZE + at.x;

   BEGIN();
   uint old = memory[cell];
   if (old % 16u != id)
      memory[cell] = (state + old) * 0x9e3779b1u << 4 | id;
   END();
   state += WITH_MULTISAMPLE_OFF != 0 ? 0u : old;
#endif

#if WITH_DISCARD
   if (next() % 4u == 0u)
      discard;
#endif
   GIVE_TARGETS
#if WITH_DUAL
   second = paint(9u);
#endif
#if WITH_ALPHA_TO_COVERAGE
   color0.a = float(next() % 4u != 0u); // The pattern of any other is the driver's choice.
#endif
#if WITH_DEPTH_OUT
   gl_FragDepth = float(next() % 251u) / 256.0 + 0.001;
#endif
#if WITH_STENCIL_OUT
   gl_FragStencilRefARB = int(next() % 256u);
#endif
#if WITH_MASK_OUT
   gl_SampleMask[0] = int(next() | next());
#endif
}
