// SPDX-License-Identifier: MIT

layout(local_size_x = 64) in;
layout(binding = UNIT) uniform highp SAMPLER surface;
layout(binding = BINDING, std430) writeonly buffer Words { highp uvec4 words[]; };

void main()
{
   int i = int(gl_GlobalInvocationID.x), plane = i / (WIDTH * HEIGHT);

   if (i < words.length())
      words[i] = BITS(texelFetch(surface, ivec3(i % WIDTH, i / WIDTH % HEIGHT, plane / SAMPLES),
                                 plane % SAMPLES));
}
