// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// check_link: true
// [end config]
//
// Only a return ahead of a call is an error.
#version 430
#extension GL_NV_fragment_shader_interlock : require

uniform bool cond;

void main()
{
	beginInvocationInterlockNV();
	endInvocationInterlockNV();
	if (cond)
		return;
}
