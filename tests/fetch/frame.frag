// SPDX-License-Identifier: MIT

// The shaders of the benchmark's frames. Each way of drawing defines its name.

#if defined(FETCH) || defined(UBER_FETCH) || defined(PLANES_FETCH)
#extension GL_EXT_shader_framebuffer_fetch : require
#define OUT inout
#else
#define OUT out
#endif

#if defined(SUPPORTING) || defined(MULTIPLYING)
#extension GL_KHR_blend_equation_advanced : require
layout(blend_support_all_equations) out;
#endif

#ifdef PLANES_INTERLOCK
#extension GL_ARB_fragment_shader_interlock : require
#endif

flat in vec4 paint;
flat in uint id;
in vec2 uv;
layout(binding = 0) uniform sampler2D target;
layout(binding = 1) uniform sampler2D pattern;

#if defined(PLANES_FETCH) || defined(PLANES_INTERLOCK)

// As a vector renderer: a path's fragments add up their coverage, and paint over what was there
// before the path. It has a plane for clipping too, which this frame only reads.
#ifdef PLANES_FETCH
layout(location = 0) inout vec4 color;
layout(location = 1) inout uvec4 clip;
layout(location = 2) inout vec4 scratch;
layout(location = 3) inout uvec4 coverage;
#define LOAD(plane) plane
#define STORE(plane, value) plane = value
#define KEEP(plane) plane = plane
#define beginInvocationInterlockARB()
#define endInvocationInterlockARB()
#else
layout(binding = 0, rgba8) coherent uniform image2D color;
layout(binding = 1, r32ui) coherent uniform uimage2D clip;
layout(binding = 2, rgba8) coherent uniform image2D scratch;
layout(binding = 3, r32ui) coherent uniform uimage2D coverage;
#define LOAD(plane) imageLoad(plane, ivec2(gl_FragCoord.xy))
#define STORE(plane, value) imageStore(plane, ivec2(gl_FragCoord.xy), value)
#define KEEP(plane)
#endif

void main()
{
   float path = float(id / 3u + 1u);
   vec4 source = id % 2u == 0u ? paint : paint * textureLod(pattern, uv, 0.0), below;

   beginInvocationInterlockARB();
   vec2 so_far = unpackHalf2x16(LOAD(coverage).x);
   float count = (so_far.y == path ? so_far.x : 0.0) + 0.5;

   STORE(coverage, uvec4(packHalf2x16(vec2(count, path))));
   if (paint.r > 0.45)
      count = min(count, 1.0 - unpackHalf2x16(LOAD(clip).x).x);
   if (so_far.y != path) {
      below = LOAD(color);
      STORE(scratch, below);
   } else {
      below = LOAD(scratch);
      KEEP(scratch);
   }
   source *= min(count, 1.0);
   STORE(color, source + below * (1.0 - source.a));
   KEEP(clip);
   endInvocationInterlockARB();
}

#else

OUT vec4 color;

#if defined(UBER) || defined(UBER_FETCH) || defined(UBER_SAMPLES)

// As an emulator's shader for any state of its console, which a uniform buffer holds.
layout(binding = 0, std140) uniform State { uvec4 stages[4]; uint count, logic; };

void main()
{
   vec4 registers[2] = {paint, vec4(0.5)};

   for (uint i = 0u; i < count; i++) {
      vec4 a = stages[i].x == 0u ? texture(pattern, uv * float(i + 1u)) : registers[1];
      vec4 b = stages[i].y == 0u ? paint : registers[0];

      registers[stages[i].z & 1u] = clamp(mix(a, b, registers[1]) * float(stages[i].w), 0.0, 1.0);
   }

   vec4 result = registers[0];
#ifdef UBER_FETCH
   if (logic != 0u)
      result = unpackUnorm4x8(packUnorm4x8(result) ^ packUnorm4x8(color));
#endif
   color = result;
}

#else

void main()
{
#if defined(FETCH)
   color = paint + color * (1.0 - paint.a);
#elif defined(BARRIER)
   color = paint + texelFetch(target, ivec2(gl_FragCoord.xy), 0) * (1.0 - paint.a);
#elif defined(OTHER)
   color = vec4(0.0);
#else
   color = paint;
#endif
}

#endif
#endif
