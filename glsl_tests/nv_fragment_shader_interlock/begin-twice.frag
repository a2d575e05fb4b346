// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockNV() may not be used twice
//
// main() must call each function exactly once, the begin first, or neither.
#version 430
#extension GL_NV_fragment_shader_interlock : require

void main()
{
	beginInvocationInterlockNV();
	beginInvocationInterlockNV();
	endInvocationInterlockNV();
}
