// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_INTEL_fragment_shader_ordering
// [end config]
// message: beginFragmentShaderOrderingINTEL() may only be used in a fragment shader
//
// The function is available only in fragment shaders.
#version 430
#extension GL_INTEL_fragment_shader_ordering : require

void main()
{
	beginFragmentShaderOrderingINTEL();
	gl_Position = vec4(0.0);
}
