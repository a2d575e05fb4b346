# SPDX-License-Identifier: MIT

executable(
  'pops-fallback',
  'fallback.c',
  c_args : pops_c_args,
  install : portable,
  install_dir : get_option('libdir'),
)
