// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// check_link: true
// [end config]
//
// A mode may be declared without a section.
#version 430
#extension GL_ARB_fragment_shader_interlock : require

layout(sample_interlock_ordered) in;

void main()
{
}
