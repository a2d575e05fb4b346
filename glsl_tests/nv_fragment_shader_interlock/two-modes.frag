// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: only one interlock mode
//
// At most one mode may be declared.
#version 430
#extension GL_NV_fragment_shader_interlock : require

layout(pixel_interlock_ordered) in;
layout(sample_interlock_ordered) in;

void main()
{
	beginInvocationInterlockNV();
	endInvocationInterlockNV();
}
