# SPDX-License-Identifier: MIT

executable(
  'host_choice_test',
  [files('host_choice_test.c'), run_choice_sources],
  c_args : pops_c_args,
  include_directories : src_include,
)

executable('gl_process', 'gl_process.c', c_args : pops_c_args, dependencies : dep_gl)

shared_library(
  'old_kernel',
  'old_kernel.c',
  c_args : pops_c_args,
  dependencies : dependency('libdrm', include_type : 'system'),
)
