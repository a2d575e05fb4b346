// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock GL_NV_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockNV() may not be used twice
//
// Some programs enable both extensions, and the rules span both spellings.
#version 430
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_NV_fragment_shader_interlock : require

void main()
{
	beginInvocationInterlockARB();
	beginInvocationInterlockNV();
	endInvocationInterlockNV();
}
