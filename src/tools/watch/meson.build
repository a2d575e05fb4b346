# SPDX-License-Identifier: MIT

shared_library(
  'pops_watch',
  'watch.c',
  c_args : [pops_c_args, '-foptimize-sibling-calls'],
  gnu_symbol_visibility : 'hidden',
  override_options : ['optimization=2', 'b_sanitize=none'], # its dlopen() must end in a jump
  install : true,
)
