// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock GL_INTEL_fragment_shader_ordering
// [end config]
// message: endInvocationInterlockARB() may not be used before the interlock has begun
//
// The call does not count as a begin of the interlock.
#version 430
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_INTEL_fragment_shader_ordering : require

void main()
{
	beginFragmentShaderOrderingINTEL();
	endInvocationInterlockARB();
}
