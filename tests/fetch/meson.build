# SPDX-License-Identifier: MIT

executable('blend-frame', files('blend_frame.c'), c_args : pops_c_args, dependencies : dep_gl)
