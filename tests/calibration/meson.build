# SPDX-License-Identifier: MIT

shared_library('still_clock', 'still_clock.c', c_args : pops_c_args)
