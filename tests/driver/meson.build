# SPDX-License-Identifier: MIT

driver_test_deps = [
  mesa.get_variable('idep_nir').as_system(),
  mesa.get_variable('idep_amd_generated_headers'),
  declare_dependency(
    include_directories : [mesa.get_variable('inc_amd'), mesa.get_variable('inc_amd_common')],
  ).as_system(),
]

# Only builds with assertions have the validator.
if get_option('b_ndebug') != 'true'
  executable(
    'nir_interlock_test',
    files('nir_interlock_test.c', 'nir_sketch.c'),
    c_args : [pops_c_args, mesa_c_args, '-Wno-override-init', '-Wno-type-limits'],
    dependencies : driver_test_deps,
  )
endif

executable(
  'si_pops_regs_test',
  files('si_pops_regs_test.c', '../../src/driver/radeonsi/si_pops_regs.c'),
  c_args : [pops_c_args, mesa_c_args],
  include_directories : '../../src/driver/radeonsi',
  dependencies : driver_test_deps,
)

executable('probe', files('probe.c'), c_args : pops_c_args, dependencies : dep_gl)
