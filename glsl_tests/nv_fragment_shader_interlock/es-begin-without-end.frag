// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 3.10 es
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockNV() has no matching endInvocationInterlockNV()
//
// main() must call each function exactly once, the begin first, or neither.
#version 310 es
#extension GL_NV_fragment_shader_interlock : require

precision highp float;

void main()
{
	beginInvocationInterlockNV();
}
