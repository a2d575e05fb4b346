# SPDX-License-Identifier: MIT

executable(
  'sim-unit',
  files(
    'alu_tests.c',
    'memory_tests.c',
    'packet_tests.c',
    'pops_tests.c', 'issue_tests.c',
    'surface_tests.c',
    'unit.c',
  ),
  c_args : sim_args,
  include_directories : sim_include,
  link_with : libsim_chip,
  dependencies : sim_deps,
)

sanitizers = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
shared_library(
  'pops_sim_fuzz',
  [files('fuzz.c'), sim_sources, sim_kernel_sources],
  c_args : sim_args + sanitizers + ['-g1'],
  link_args : sanitizers + ['-Wl,--wrap=cp_execute,--wrap=shader_setup_finish,--wrap=texture_decode'],
  include_directories : sim_include,
  dependencies : sim_kernel_deps,
  gnu_symbol_visibility : 'hidden',
  build_by_default : not get_option('release'),
)
