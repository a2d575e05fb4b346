// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_NV_fragment_shader_interlock
// check_link: true
// [end config]
//
// Both functions may be called after a discard.
#version 430
#extension GL_NV_fragment_shader_interlock : require

uniform bool cond;

void main()
{
	if (cond)
		discard;
	beginInvocationInterlockNV();
	if (gl_FragCoord.x > 4.0)
		discard;
	endInvocationInterlockNV();
}
