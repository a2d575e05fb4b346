# SPDX-License-Identifier: MIT

bindir_to_libdir = import('fs').relative_to(
  get_option('prefix') / get_option('libdir'),
  get_option('prefix') / get_option('bindir'),
)

pops_tools += executable(
  'pops-run',
  files('host_choice.c', 'host_probe.c', 'layout.c', 'main.c', 'options.c', 'support.c'),
  c_args : [
    pops_c_args,
    '-DPOPS_BINDIR_TO_LIBDIR="@0@"'.format(bindir_to_libdir),
    '-DPOPS_VERSION="@0@"'.format(meson.project_version()),
  ],
  include_directories : include_directories('../..'),
  dependencies : dependency('libdrm', include_type : 'system'),
  install : true,
)

executable(
  'host_choice_test',
  files('host_choice.c', 'host_choice_test.c', 'support.c'),
  c_args : pops_c_args,
)
