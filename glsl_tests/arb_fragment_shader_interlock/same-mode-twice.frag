// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// check_link: true
// [end config]
//
// Repeating a mode does not make it two.
#version 430
#extension GL_ARB_fragment_shader_interlock : require

layout(pixel_interlock_unordered) in;
layout(pixel_interlock_unordered) in;

void main()
{
	beginInvocationInterlockARB();
	endInvocationInterlockARB();
}
