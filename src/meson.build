# SPDX-License-Identifier: MIT

# src/driver is built by Mesa: see patches/folders.txt.

cc = meson.get_compiler('c')

# For each of our own targets. Meson's werror option would reach Mesa too.
pops_c_args = [
  '-D_GNU_SOURCE',
  '-Wall',
  '-Wextra',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wno-missing-field-initializers',
  '-Wno-sign-compare',
  '-Wno-unused-parameter',
]
if get_option('strict')
  pops_c_args += '-Werror'
endif

# The definitions that Mesa's headers expect, for targets that include them.
mesa_c_args = mesa.get_variable('pre_args')

src_include = include_directories('.')
dep_json = dependency('json-c', include_type : 'system', static : portable)
pops_tools = []

subdir('gl')
subdir('cases')
subdir('tools')
if with_simulator
  subdir('sim')
endif

# It is built beside the simulator too, so that every build checks it.
shared_library(
  with_simulator ? 'pops_sim_refusing' : 'pops_sim',
  'sim/preload/refuse.c',
  c_args : pops_c_args,
  install : not with_simulator,
)
