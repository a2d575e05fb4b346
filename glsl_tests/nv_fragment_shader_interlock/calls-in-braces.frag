// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// check_link: true
// [end config]
//
// A block by itself is not flow control.
#version 430
#extension GL_NV_fragment_shader_interlock : require

void main()
{
	{
		beginInvocationInterlockNV();
		endInvocationInterlockNV();
	}
}
