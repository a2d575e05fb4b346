# SPDX-License-Identifier: MIT

shared_library('still_clock', 'still_clock.c', c_args : pops_c_args)

shared_library(
  'pops_sim_printing',
  [files('print_registers.c'), sim_kernel_sources],
  c_args : sim_args,
  link_args : '-Wl,--wrap=draw_issue',
  include_directories : sim_include,
  link_with : libsim_chip,
  dependencies : sim_kernel_deps,
  gnu_symbol_visibility : 'hidden',
)
