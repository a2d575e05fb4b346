// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 3.10 es
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockNV() may not be used in control flow
//
// The functions may only be called in main() of a fragment shader, outside flow control and
// before any return.
#version 310 es
#extension GL_NV_fragment_shader_interlock : require

precision highp float;
uniform bool cond;

void main()
{
	if (cond)
		beginInvocationInterlockNV();
	endInvocationInterlockNV();
}
