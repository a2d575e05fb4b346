# SPDX-License-Identifier: MIT

weston_protocols = dependency('libweston-14-protocols', 'libweston-15-protocols')
wayland_scanner = find_program('wayland-scanner')

protocols = []
foreach name : ['weston-debug', 'weston-output-capture']
  foreach kind, suffix : {'client-header' : '.h', 'private-code' : '.c'}
    protocols += custom_target(
      input : weston_protocols.get_variable('pkgdatadir') / name + '.xml',
      output : name + suffix,
      command : [wayland_scanner, kind, '@INPUT@', '@OUTPUT@'],
    )
  endforeach
endforeach

executable(
  'pops-desktop',
  files('camera.c', 'compositor.c', 'family.c', 'main.c', 'session.c'),
  tools_common_sources,
  protocols,
  c_args : pops_c_args,
  include_directories : src_include,
  dependencies : [dependency('wayland-client'), dependency('libpng')],
  install : true,
  install_dir : get_option('libdir'),
)
