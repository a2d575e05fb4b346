# SPDX-License-Identifier: MIT

test_shaders_h = custom_target(
  input : files(
    'lib/prelude.glsl',
    'lib/scene.vert',
    'lib/read_plane.comp',
    'cases/aliases.frag',
    'cases/compiler.frag',
    'cases/copy.frag',
    'cases/counter.frag',
    'cases/diagonal.frag',
    'cases/fill.frag',
    'cases/fixed_function.frag',
    'cases/fold.frag',
    'cases/intel.frag',
    'cases/order.frag',
    'cases/vote.frag',
    'cases/witnessed.frag',
    'shapes/a_buffer.frag',
    'shapes/bare.frag',
    'shapes/depth_emulation.frag',
    'shapes/free_form.frag',
    'shapes/local_storage.frag',
    'shapes/material.frag',
    'shapes/sorted_list.frag',
    'shapes/whole_shader.frag',
    'shapes/work_after_end.frag',
    'random/random.frag',
  ),
  output : 'test_shaders.h',
  command : embed_glsl,
)

# pops-check runs the same cases.
libinterlock_cases = static_library(
  'interlock_cases',
  files(
    'lib/draw.c',
    'lib/plane.c',
    'lib/plane_glsl.c',
    'lib/program.c',
    'lib/scene.c',
    'lib/test.c',
    'cases/compiler_cases.c',
    'cases/helpers.c',
    'cases/intel_cases.c',
    'cases/memory_cases.c',
    'cases/order.c',
    'cases/order_cases.c',
    'cases/raster_cases.c',
    'shapes/a_buffer.c',
    'shapes/bare.c',
    'shapes/depth_emulation.c',
    'shapes/free_form.c',
    'shapes/local_storage.c',
    'shapes/shape_cases.c',
    'shapes/sorted_list.c',
    'shapes/whole_shader.c',
    'shapes/work_after_end.c',
    'random/random_case.c',
    'random/random_generate.c',
    'random/random_print.c',
    'random/random_run.c',
  ),
  test_shaders_h,
  include_directories : include_directories('cases', 'lib'),
  c_args : pops_c_args,
  dependencies : dep_pgl,
)

dep_interlock_cases = declare_dependency(
  link_with : libinterlock_cases,
  include_directories : include_directories('lib'),
  dependencies : dep_pgl,
)

executable(
  'interlock',
  'interlock.c',
  c_args : pops_c_args,
  dependencies : dep_interlock_cases,
)
