# SPDX-License-Identifier: MIT

shared_library(
  'pops_sim_damaged',
  [files('damage.c'), sim_kernel_sources],
  c_args : sim_args,
  link_args : '-Wl,--wrap=draw_issue,--wrap=cp_event_write,--wrap=cp_acquire_mem',
  include_directories : sim_include,
  link_with : libsim_chip,
  dependencies : sim_kernel_deps,
  gnu_symbol_visibility : 'hidden',
)

shared_library(
  'pops_sim_omitting',
  [files('omit.c'), sim_kernel_sources],
  c_args : sim_args,
  link_args : [
    '-Wl,--wrap=draw_issue,--wrap=compute_dispatch,--wrap=target_cache_flush',
    '-Wl,--wrap=cp_end_submission,--wrap=draw_finish_all,--wrap=cache_invalidate',
  ],
  include_directories : sim_include,
  link_with : libsim_chip,
  dependencies : sim_kernel_deps,
  gnu_symbol_visibility : 'hidden',
)
