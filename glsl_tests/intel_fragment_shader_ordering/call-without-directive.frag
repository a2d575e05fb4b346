// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_INTEL_fragment_shader_ordering
// [end config]
// message: no function with name 'beginFragmentShaderOrderingINTEL'
//
// The function does not exist until the extension is enabled.
#version 430

void main()
{
	beginFragmentShaderOrderingINTEL();
}
