# SPDX-License-Identifier: MIT

bindir_to_libdir = import('fs').relative_to(
  get_option('prefix') / get_option('libdir'),
  get_option('prefix') / get_option('bindir'),
)

run_choice_sources = tools_common_sources + files('host_choice.c')

pops_tools += executable(
  'pops-run',
  run_choice_sources,
  files('cache.c', 'environment.c', 'host_probe.c', 'layout.c', 'main.c', 'options.c', 'fallbacks.c', 'supervise.c'),
  c_args : [
    pops_c_args,
    '-DPOPS_BINDIR_TO_LIBDIR="@0@"'.format(bindir_to_libdir),
    '-DPOPS_HAS_LLVM=@0@'.format(get_option('llvm').to_int()),
    '-DPOPS_PORTABLE=@0@'.format(portable.to_int()),
    '-DPOPS_VERSION="@0@"'.format(meson.project_version()),
  ],
  include_directories : src_include,
  dependencies : dependency('libdrm', include_type : 'system'),
  install : true,
  install_rpath : portable ? '$ORIGIN/../fallback/libdrm.so.2' : '',
)

# What an installed Mesa reads by itself.
custom_target(
  output : 'drirc.d',
  command : [
    'sh', '-c', 'mkdir -p "$1" && ln -sf "$2" "$1" && ln -sf /etc/drirc "$1/99-system.conf"', 'sh',
    '@OUTPUT@', meson.project_source_root() / 'subprojects/mesa/src/util/00-mesa-defaults.conf',
  ],
  build_by_default : true,
)
