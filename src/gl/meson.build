# SPDX-License-Identifier: MIT

# The GL programs link glvnd, as any application does, and nothing of Mesa's.
gl_deps = [dependency('egl'), dependency('opengl'), cc.find_library('m')]

libgl_helper = static_library(
  'gl_helper',
  files('cli.c', 'egl_context.c', 'shader.c'),
  c_args : pops_c_args,
  include_directories : src_include,
  dependencies : gl_deps,
)

dep_gl = declare_dependency(
  link_with : libgl_helper,
  include_directories : src_include,
  dependencies : gl_deps,
)

embed_glsl = [find_program('embed_glsl.py'), '@OUTPUT@', '@INPUT@']
