// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockNV() may not be used in control flow
//
// The right side of && is flow control.
#version 430
#extension GL_NV_fragment_shader_interlock : require

uniform bool cond;

void main()
{
	bool b = cond && (beginInvocationInterlockNV(), true);
	endInvocationInterlockNV();
}
