// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: endInvocationInterlockNV() may not be used in control flow
//
// The functions may only be called in main() of a fragment shader, outside flow control and
// before any return.
#version 430
#extension GL_NV_fragment_shader_interlock : require

uniform bool cond;

void main()
{
	beginInvocationInterlockNV();
	switch (int(cond)) {
	default:
		endInvocationInterlockNV();
	}
}
