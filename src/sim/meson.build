# SPDX-License-Identifier: MIT

mesa_root = meson.project_source_root() / 'subprojects' / 'mesa'

sim_tables = custom_target(
  input : 'chip/gen_tables.py',
  output : ['reg_ids.h', 'reg_tables.c'],
  command : [mesa.get_variable('prog_python'), '@INPUT@', mesa_root / 'src/amd/registers', '@OUTPUT@'],
)

sim_decoder = custom_target(
  input : 'isa/gen_decoder.py',
  output : ['isa_ids.h', 'isa_tables.c'],
  depend_files : ['isa/encodings.txt', 'isa/opcodes.py'],
  command : [mesa.get_variable('prog_python'), '-B', '@INPUT@', mesa_root, '@OUTPUT@'],
)

# Meson lets no project name a file of another, so the table of real devices is copied.
sim_devices = custom_target(
  output : 'amdgpu_devices.c',
  command : ['cp', mesa_root / 'src/amd/common/amdgpu_devices.c', '@OUTPUT@'],
)

sim_args = pops_c_args + mesa_c_args + [
  '-DADDR_FASTCALL=',
  # Results must not depend on what the host's compiler fuses.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  '-fno-strict-aliasing',
]

# Mesa builds its tessellator only for drivers that draw on the CPU.
tessellator_sources = []
foreach name : ['tessellator.cpp', 'p_tessellator.cpp']
  tessellator_sources += custom_target(
    output : name,
    command : ['echo', '#include "gallium/auxiliary/tessellator/@0@"'.format(name)],
    capture : true,
  )
endforeach

libsim_tessellator = static_library(
  'sim_tessellator',
  tessellator_sources,
  cpp_args : [mesa_c_args, '-w'],
  include_directories : [
    mesa.get_variable('inc_include'),
    mesa.get_variable('inc_src'),
    mesa.get_variable('inc_gallium'),
  ],
  dependencies : mesa.get_variable('idep_mesautil'),
  gnu_symbol_visibility : 'hidden',
)

sim_deps = [
  mesa.get_variable('dep_libdrm'),
  mesa.get_variable('dep_m'),
  declare_dependency(
    include_directories : [
      mesa.get_variable('inc_include'),
      mesa.get_variable('inc_src'),
      mesa.get_variable('inc_gallium'),
      mesa.get_variable('inc_amd'),
      mesa.get_variable('inc_amd_common'),
    ],
    dependencies : [mesa.get_variable('idep_mesautil'), mesa.get_variable('idep_amd_generated_headers')],
    link_with : [libsim_tessellator, mesa.get_variable('libamd_common'), mesa.get_variable('libamdgpu_addrlib')],
    link_args : '-Wl,--wrap=__assert_fail,--wrap=raise', # see surface/addrlib.h
    sources : [sim_tables[0], sim_decoder[0]],
  ).as_system(),
]
sim_include = include_directories('.')

# The chip, without the kernel interface.
sim_sources = [sim_tables[1], sim_decoder[1], sim_devices] + files(
  'base/alloc.c',
  'base/budget.c',
  'base/rng.c',
  'base/timing.c',
  'base/stop.c',
  'chip/chip.c',
  'chip/regs.c',
  'memory/atomic.c',
  'memory/cache.c',
  'memory/ordered_id.c',
  'memory/target_cache.c',
  'memory/vm.c',
  'race/actor.c',
  'race/explain.c',
  'race/findings.c',
  'race/handover.c',
  'race/judge.c',
  'race/names.c',
  'race/resource.c',
  'race/shadow.c',
  'race/work.c',
  'surface/addrlib.c',
  'surface/compression.c',
  'surface/cube.c',
  'surface/descriptor.c',
  'surface/filter.c',
  'surface/footprint.c',
  'surface/format.c',
  'surface/key_map.c',
  'surface/sampler.c',
  'surface/surface.c',
  'surface/texel.c',
  'surface/texture.c',
  'surface/texture_reader.c',
  'surface/texture_table.c',
  'isa/fields.c',
  'isa/inst.c',
  'isa/names.c',
  'isa/operands.c',
  'core/counters.c',
  'core/icache.c',
  'core/in_flight.c',
  'core/observe.c',
  'core/operand.c',
  'core/scheduler.c',
  'core/shader_setup.c',
  'core/statistics.c',
  'core/trace.c',
  'core/unordered.c',
  'exec/alu/interp.c',
  'exec/alu/lanes.c',
  'exec/alu/salu.c',
  'exec/alu/valu.c',
  'exec/alu/valu_compare.c',
  'exec/alu/valu_modifiers.c',
  'exec/alu/valu_operands.c',
  'exec/alu/valu_ops.c',
  'exec/memory/access_kinds.c',
  'exec/memory/cache_control.c',
  'exec/memory/gds.c',
  'exec/memory/image.c',
  'exec/memory/image_address.c',
  'exec/memory/lds.c',
  'exec/memory/smem.c',
  'exec/memory/vmem.c',
  'exec/control/branch.c',
  'exec/control/export.c',
  'exec/control/hwreg.c',
  'exec/control/message.c',
  'exec/control/wait.c',
  'exec/decode.c',
  'state/color_state.c',
  'state/depth_state.c',
  'state/draw.c',
  'state/geometry_state.c',
  'state/pixel_state.c',
  'state/pops_state.c',
  'state/raster_state.c',
  'backend/blend.c',
  'backend/color.c',
  'backend/depth.c',
  'backend/fmask.c',
  'backend/merge.c',
  'backend/ranges.c',
  'backend/tiles.c',
  'pops/overlap.c',
  'pops/paths.c',
  'pops/section.c',
  'pixel/inputs.c',
  'pixel/packer.c',
  'raster/clip.c',
  'raster/primitive_setup.c',
  'raster/scan.c',
  'geometry/assembly.c',
  'geometry/attribute_ring.c',
  'geometry/batch.c',
  'geometry/legacy_gs.c',
  'geometry/legacy_vs.c',
  'geometry/ngg.c',
  'geometry/pipeline.c',
  'geometry/tessellation.c',
  'geometry/wave_inputs.c',
  'cp/cp.c',
  'cp/dispatch.c',
  'cp/memory.c',
  'cp/packet.c',
  'cp/queries.c',
  'cp/registers.c',
  'cp/stream.c',
  'cp/sync.c',
  'cp/work.c',
)

libsim_chip = static_library(
  'sim_chip',
  sim_sources,
  c_args : sim_args,
  dependencies : sim_deps,
  gnu_symbol_visibility : 'hidden',
  override_options : ['optimization=3'],
)

sim_ioctl_names = custom_target(
  output : 'ioctl_names.h',
  command : [
    'awk',
    '$1 == "#define" && $2 !~ /[(]/ && $3 ~ /^(DRM)?_IO/ { print "IOCTL(" $2 ")" }',
    mesa_root / 'include/drm-uapi/drm.h',
    mesa_root / 'include/drm-uapi/amdgpu_drm.h',
    mesa_root / 'include/drm-uapi/dma-buf.h',
    mesa_root / 'include/drm-uapi/sync_file.h',
  ],
  capture : true,
)

sim_kernel_sources = [sim_ioctl_names] + files(
  'kernel/buffer.c',
  'kernel/client.c',
  'kernel/descriptor.c',
  'kernel/entry.c',
  'kernel/fence_file.c',
  'kernel/info.c',
  'kernel/prime.c',
  'kernel/race_report.c',
  'kernel/race_text.c',
  'kernel/report.c',
  'kernel/submit.c',
  'kernel/syncobj.c',
  'kernel/sysfs.c',
)
sim_kernel_deps = sim_deps + [dep_json]

shared_library(
  'pops_gpu',
  sim_kernel_sources,
  c_args : sim_args,
  link_with : libsim_chip,
  dependencies : sim_kernel_deps,
  gnu_symbol_visibility : 'hidden',
  install : true,
)

# Preloaded into every process. It loads the library above in those that use the GPU.
shared_library(
  'pops_sim',
  'preload/libc.c',
  c_args : pops_c_args,
  gnu_symbol_visibility : 'hidden',
  install : true,
)
