// SPDX-License-Identifier: MIT

layout(location = 0) uniform vec2 turn; // cosine and sine

layout(location = 0) in vec3 scene_position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;

out vec3 to_eye;
out vec3 surface_normal;
out vec4 surface_color;

const float DISTANCE = 5.0, FOCAL_LENGTH = 3.95, NEAR = 3.0, FAR = 7.0;

void main()
{
   mat3 rotation = mat3(turn.x, 0.0, -turn.y, 0.0, 1.0, 0.0, turn.y, 0.0, turn.x);
   vec3 position = rotation * scene_position;

   to_eye = vec3(0.0, 0.0, DISTANCE) - position;
   surface_normal = rotation * normal;
   surface_color = color;
   gl_Position = vec4(position.xy * FOCAL_LENGTH,
                      (to_eye.z * (FAR + NEAR) - 2.0 * FAR * NEAR) / (FAR - NEAR), to_eye.z);
}
