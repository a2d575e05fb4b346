# SPDX-License-Identifier: MIT

frame_shaders_h = custom_target(input : 'frame.frag', output : 'frame_shaders.h', command : embed_glsl)

executable('frame', ['frame.c', frame_shaders_h], c_args : pops_c_args, dependencies : dep_gl)
