// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 3.10 es
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
//
// The extension exists in OpenGL ES 3.1.
#version 310 es
#extension GL_NV_fragment_shader_interlock : require

precision highp float;
layout(sample_interlock_ordered) in;
layout(binding = 0, r32ui) coherent uniform highp uimage2D image;

void main()
{
	beginInvocationInterlockNV();
	imageStore(image, ivec2(0), imageLoad(image, ivec2(0)) + 1u);
	endInvocationInterlockNV();
}
