// SPDX-License-Identifier: MIT

layout(location = 0) in ivec4 vertex;

flat out uint id;

void main()
{
   gl_Position = vec4(vec3(vertex.xyz) * vec3(vec2(2.0 / EXTENT), 2.0 / 256.0) - 1.0, 1.0);
   id = uint(vertex.w);
}
