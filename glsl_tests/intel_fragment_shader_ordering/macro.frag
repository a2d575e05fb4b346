// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_INTEL_fragment_shader_ordering
// check_link: true
// [end config]
//
// The extension defines its macro as 1.
#version 430

#if !defined(GL_INTEL_fragment_shader_ordering) || GL_INTEL_fragment_shader_ordering != 1
#error the macro is wrong
#endif

void main()
{
}
