// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: endInvocationInterlockNV() may not be used before the interlock has begun
//
// main() must call each function exactly once, the begin first, or neither.
#version 430
#extension GL_NV_fragment_shader_interlock : require

void main()
{
	endInvocationInterlockNV();
	beginInvocationInterlockNV();
}
