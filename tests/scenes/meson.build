# SPDX-License-Identifier: MIT

executable(
  'scenes',
  files('advanced.c', 'fetch.c', 'main.c', 'scene.c', 'shaders.c', 'state.c'),
  c_args : pops_c_args,
  dependencies : dep_cases,
)
