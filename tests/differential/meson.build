# SPDX-License-Identifier: MIT

executable('draw-cases', files('draw_cases.c'), c_args : pops_c_args, dependencies : dep_cases)
