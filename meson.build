# SPDX-License-Identifier: MIT

project(
  'radeonsi-pops',
  ['c', 'cpp'],
  license : 'MIT',
  meson_version : '>= 1.4.0',
  default_options : [
    'c_std=c11',
    'cpp_std=c++17',
    'debug=false',
    'optimization=1',
    'b_ndebug=false',
  ],
)

mesa = subproject(
  'mesa',
  default_options : {
    'gallium-drivers' : ['radeonsi'],
    'vulkan-drivers' : [],
    'tools' : ['drm-shim'],
    'platforms' : [],
    'video-codecs' : [],
    'llvm' : 'enabled',
    'egl' : 'enabled',
    'glvnd' : 'enabled',
    'gles2' : 'enabled',
    'gles1' : 'disabled',
    'glx' : 'disabled',
    'gbm' : 'disabled',
    'gallium-va' : 'disabled',
    'display-info' : 'disabled',
    'libunwind' : 'disabled',
    'lmsensors' : 'disabled',
    'spirv-tools' : 'disabled',
    'valgrind' : 'disabled',
  },
)
