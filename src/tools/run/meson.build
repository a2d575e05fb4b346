# SPDX-License-Identifier: MIT

bindir_to_libdir = import('fs').relative_to(
  get_option('prefix') / get_option('libdir'),
  get_option('prefix') / get_option('bindir'),
)

run_choice_sources = files('fail.c', 'host_choice.c')

pops_tools += executable(
  'pops-run',
  run_choice_sources,
  files('environment.c', 'host_probe.c', 'layout.c', 'main.c', 'options.c'),
  c_args : [
    pops_c_args,
    '-DPOPS_BINDIR_TO_LIBDIR="@0@"'.format(bindir_to_libdir),
    '-DPOPS_VERSION="@0@"'.format(meson.project_version()),
  ],
  include_directories : src_include,
  dependencies : dependency('libdrm', include_type : 'system'),
  install : true,
)
