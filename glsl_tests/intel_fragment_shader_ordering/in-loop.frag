// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_INTEL_fragment_shader_ordering
// check_link: true
// [end config]
//
// The function may be called under any control flow, any number of times.
#version 430
#extension GL_INTEL_fragment_shader_ordering : require

void main()
{
	for (float x = 0.0; x < gl_FragCoord.x; x++)
		beginFragmentShaderOrderingINTEL();
}
