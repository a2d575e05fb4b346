# SPDX-License-Identifier: MIT

executable(
  'sim-decode',
  'print.c',
  c_args : sim_args,
  include_directories : sim_include,
  link_with : libsim_chip,
  dependencies : sim_deps,
)
