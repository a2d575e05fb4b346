// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: fail
// glsl_version: 4.30
// require_extensions: GL_INTEL_fragment_shader_ordering
// [end config]
// message: interlock layout qualifier present, but
//
// The mode qualifiers belong to the other extensions.
#version 430
#extension GL_INTEL_fragment_shader_ordering : require

layout(pixel_interlock_ordered) in;

void main()
{
	beginFragmentShaderOrderingINTEL();
}
