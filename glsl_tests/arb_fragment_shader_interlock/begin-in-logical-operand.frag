// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// [end config]
// message: beginInvocationInterlockARB() may not be used in control flow
//
// The right side of && is flow control.
#version 430
#extension GL_ARB_fragment_shader_interlock : require

uniform bool cond;

void main()
{
	bool b = cond && (beginInvocationInterlockARB(), true);
	endInvocationInterlockARB();
}
