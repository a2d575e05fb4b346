// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
// message: no function with name 'beginInvocationInterlockNV'
//
// The functions do not exist until the extension is enabled.
#version 430

void main()
{
	beginInvocationInterlockNV();
	endInvocationInterlockNV();
}
