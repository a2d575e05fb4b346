// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockARB() may only be used in a fragment shader
//
// The functions may only be called in main() of a fragment shader, outside flow control and
// before any return.
#version 430
#extension GL_ARB_fragment_shader_interlock : require

void main()
{
	beginInvocationInterlockARB();
	endInvocationInterlockARB();
	gl_Position = vec4(0.0);
}
