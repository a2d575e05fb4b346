# SPDX-License-Identifier: MIT

executable('interlock', 'interlock.c', c_args : pops_c_args, dependencies : dep_cases)
