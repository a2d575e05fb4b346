// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: only valid in fragment shader input layout
//
// The modes are fragment shader input qualifiers.
#version 430
#extension GL_NV_fragment_shader_interlock : require

layout(pixel_interlock_ordered) in;

void main()
{
	gl_Position = vec4(0.0);
}
