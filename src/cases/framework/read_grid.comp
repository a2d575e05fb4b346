// SPDX-License-Identifier: MIT

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) writeonly buffer Words {
   uint words[];
};

void main()
{
   ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
   int first = (pixel.y * int(gl_NumWorkGroups.x) * 8 + pixel.x) * LAYERS;

   for (int i = 0; i < LAYERS; i++)
      words[first + i] = source_load(i);
}
