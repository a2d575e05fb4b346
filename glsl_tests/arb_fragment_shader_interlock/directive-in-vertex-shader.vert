// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// check_link: true
// [end config]
//
// Programs put the directive in every stage.
#version 430
#extension GL_ARB_fragment_shader_interlock : require

void main()
{
	gl_Position = vec4(0.0);
}
