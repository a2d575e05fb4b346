// SPDX-License-Identifier: MIT
//
// [config]
// expect_result: pass
// glsl_version: 4.30
// require_extensions: GL_ARB_fragment_shader_interlock
// check_link: true
// [end config]
//
// The extension defines its macro as 1.
#version 430

#if !defined(GL_ARB_fragment_shader_interlock) || GL_ARB_fragment_shader_interlock != 1
#error the macro is wrong
#endif

void main()
{
}
