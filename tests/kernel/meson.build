# SPDX-License-Identifier: MIT

executable(
  'kernel-test',
  files('device.c', 'kernel_test.c'),
  c_args : pops_c_args,
  dependencies : dependency('libdrm', include_type : 'system'),
)
