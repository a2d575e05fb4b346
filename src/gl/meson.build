# SPDX-License-Identifier: MIT

# The GL programs link glvnd, as any application does, and nothing of Mesa's.
pgl_deps = [dependency('egl'), dependency('opengl'), cc.find_library('m')]

libpgl = static_library(
  'pgl',
  files('pgl_cli.c', 'pgl_context.c', 'pgl_shader.c'),
  c_args : pops_c_args,
  dependencies : pgl_deps,
)

dep_pgl = declare_dependency(
  link_with : libpgl,
  include_directories : include_directories('.'),
  dependencies : pgl_deps,
)

embed_glsl = [find_program('embed_glsl.py'), '@OUTPUT@', '@INPUT@']
