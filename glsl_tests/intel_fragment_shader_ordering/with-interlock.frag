// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock GL_INTEL_fragment_shader_ordering
// check_link: true
// [end config]
//
// The call does not count as a begin of the interlock.
#version 430
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_INTEL_fragment_shader_ordering : require

void main()
{
	beginFragmentShaderOrderingINTEL();
	beginInvocationInterlockARB();
	beginFragmentShaderOrderingINTEL();
	endInvocationInterlockARB();
	beginFragmentShaderOrderingINTEL();
}
