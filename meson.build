# SPDX-License-Identifier: MIT

project(
  'radeonsi-pops',
  ['c', 'cpp'],
  version : '0.2.0',
  license : 'MIT',
  meson_version : '>= 1.4.0',
  default_options : [
    'c_std=c11',
    'cpp_std=c++17',
    'debug=false',
    'optimization=1',
    'b_ndebug=false',
    # Everything but the tools is installed out of the way of the system's Mesa.
    'libdir=lib/radeonsi-pops',
    'datadir=lib/radeonsi-pops/share',
    'includedir=lib/radeonsi-pops/include',
  ],
)

mesa_options = {
  'gallium-drivers' : ['radeonsi'],
  'vulkan-drivers' : [],
  'tools' : ['drm-shim'],
  'platforms' : ['x11', 'wayland'],
  'video-codecs' : [],
  'egl' : 'enabled',
  'glvnd' : 'enabled',
  'gles2' : 'enabled',
  'gles1' : 'disabled',
  'glx' : 'dri',
  'gbm' : 'enabled',
  'legacy-wayland' : ['bind-wayland-display'], # Xwayland before 23 learns the device by it
  'gallium-va' : 'disabled',
  'display-info' : 'disabled',
  'libunwind' : 'disabled',
  'lmsensors' : 'disabled',
  'spirv-tools' : 'disabled',
  'valgrind' : 'disabled',
}

mesa_options += {'llvm' : get_option('llvm') ? 'enabled' : 'disabled'}

portable = get_option('portable')
with_simulator = meson.get_compiler('c').sizeof('void *') == 8

if get_option('release') and not portable and not get_option('libdir').endswith('radeonsi-pops')
  error('libdir must end in radeonsi-pops, or installing could replace the system\'s Mesa')
endif

mesa = subproject('mesa', default_options : mesa_options)

if mesa.get_variable('dep_llvm').found() != get_option('llvm')
  error('Mesa reads the llvm option only once: use a new build folder')
endif

subdir('src')
if not portable
  subdir('piglit_tests')
  subdir('tests/calibration')
  subdir('tests/differential')
  subdir('tests/scenes')
  subdir('tests/driver')
  subdir('tests/fetch')
  subdir('tests/kernel')
  subdir('tests/knockout')
  subdir('tests/pops_run')
  subdir('tests/sim')
  subdir('tests/decoder')
endif

# The tools are run as build/NAME.
foreach tool : pops_tools
  custom_target(
    input : tool,
    output : tool.name(),
    command : ['ln', '-sf', '@INPUT@', '@OUTPUT@'],
    build_by_default : true,
  )
endforeach
