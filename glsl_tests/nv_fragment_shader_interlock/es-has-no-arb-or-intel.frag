// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 3.10 es
// require_extensions: GL_NV_fragment_shader_interlock
// [end config]
//
// The other two extensions are for desktop OpenGL only.
#version 310 es
#extension GL_NV_fragment_shader_interlock : require

precision highp float;
#if defined(GL_ARB_fragment_shader_interlock) || defined(GL_INTEL_fragment_shader_ordering)
#error a desktop macro is defined
#endif

void main()
{
}
