# SPDX-License-Identifier: MIT

oit_shaders_h = custom_target(
  input : files('gather.frag', 'gather.vert', 'lists.glsl', 'resolve.frag', 'resolve.vert'),
  output : 'oit_shaders.h',
  command : embed_glsl,
)

pops_tools += executable(
  'pops-oit',
  files('oit_main.c', 'oit_render.c', 'oit_scene.c', 'oit_window.c'),
  oit_shaders_h,
  c_args : pops_c_args,
  dependencies : [dep_gl, dependency('glfw3'), dependency('libpng')],
  install : true,
)
