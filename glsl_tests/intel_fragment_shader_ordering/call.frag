// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.20
// require_extensions: GL_INTEL_fragment_shader_ordering
// check_link: true
// [end config]
//
// One call needs no end.
#version 420
#extension GL_INTEL_fragment_shader_ordering : require

void main()
{
	beginFragmentShaderOrderingINTEL();
}
