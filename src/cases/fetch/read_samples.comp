// SPDX-License-Identifier: MIT

layout(local_size_x = 16) in;
layout(binding = 8) uniform highp SAMPLER surface;
layout(binding = 1, std430) writeonly buffer Words { uvec4 words[]; };

void main()
{
   ivec3 at = ivec3(gl_GlobalInvocationID);

   words[(at.z * int(gl_NumWorkGroups.y) + at.y) * SIZE + at.x] =
      BITS(texelFetch(surface, ivec3(at.xy, at.z / SAMPLES), at.z % SAMPLES));
}
