// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// check_link: true
// [end config]
// driconf: allow_glsl_relaxed_interlock
//
// The driconf option lifts the rules of placement.
#version 430
#extension GL_ARB_fragment_shader_interlock : require

void main()
{
	endInvocationInterlockARB();
}
