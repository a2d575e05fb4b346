// SPDX-License-Identifier: MIT

layout(location = 0) in vec4 corner;
flat out uint id;
invariant gl_Position;

void main()
{
   gl_Position = vec4(corner.xyz, 1);
   id = uint(corner.w);
#if WITH_GL_COLOR
   gl_FrontColor = vec4(corner.w / 16.0);
   gl_BackColor = 1.0 - gl_FrontColor;
#endif
#if LAYERS > 1
   gl_Layer = int(id) % LAYERS;
#endif
#if WITH_VIEWPORTS
   gl_ViewportIndex = int(id) % 2;
#endif
}
