// SPDX-License-Identifier: MIT

layout(binding = 0) uniform sampler2D source;
layout(location = 0) out vec4 color;

void main()
{
   color = texture(source, gl_FragCoord.xy / vec2(textureSize(source, 0)));
}
