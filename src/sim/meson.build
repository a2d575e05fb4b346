# SPDX-License-Identifier: MIT

mesa_root = meson.project_source_root() / 'subprojects' / 'mesa'

sim_tables = custom_target(
  input : 'gen_tables.py',
  output : ['reg_ids.h', 'reg_tables.c'],
  command : [mesa.get_variable('prog_python'), '@INPUT@', mesa_root / 'src/amd/registers', '@OUTPUT@'],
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
  '-fno-strict-aliasing',
]

# The simulator needs a newer LLVM than the driver does. Versioned symbols keep the two apart.
sim_llvm = mesa.get_variable('dep_llvm')
if get_option('sim-llvm-config') != ''
  llvm_config = find_program(get_option('sim-llvm-config'))
  sim_llvm = declare_dependency(
    compile_args : '-isystem' + run_command(llvm_config, '--includedir', check : true).stdout().strip(),
    link_args : run_command(llvm_config, '--libfiles', check : true).stdout().split(),
  )
endif

sim_deps = [
  sim_llvm.as_system(),
  mesa.get_variable('dep_libdrm'),
  mesa.get_variable('dep_m'),
  declare_dependency(
    include_directories : [
      mesa.get_variable('inc_include'),
      mesa.get_variable('inc_src'),
      mesa.get_variable('inc_amd'),
      mesa.get_variable('inc_amd_common'),
    ],
    dependencies : [mesa.get_variable('idep_mesautil'), mesa.get_variable('idep_amd_generated_headers')],
    link_with : [mesa.get_variable('libamd_common'), mesa.get_variable('libamdgpu_addrlib')],
    link_args : '-Wl,--wrap=__assert_fail,--wrap=raise', # see surface.c
    sources : sim_tables[0],
  ).as_system(),
]
sim_include = include_directories('.')

# The chip, without the kernel interface.
sim_sources = [sim_tables[1], sim_devices] + files(
  'access.c',
  'access_syntax.c',
  'atomic.c',
  'budget.c',
  'cache.c',
  'chip.c',
  'clip.c',
  'cmask.c',
  'code.c',
  'color.c',
  'compute.c',
  'cp.c',
  'cp_memory.c',
  'cp_registers.c',
  'cp_sync.c',
  'cp_work.c',
  'depth.c',
  'descriptor.c',
  'disassemble.c',
  'disassemble_vcc.c',
  'draw.c',
  'encoding.c',
  'export.c',
  'flow.c',
  'format.c',
  'geometry.c',
  'geometry_state.c',
  'image.c',
  'interp.c',
  'isa_decode.c',
  'isa_parse.c',
  'lanes.c',
  'lds.c',
  'operand.c',
  'output.c',
  'pixel.c',
  'pixel_inputs.c',
  'pops.c',
  'pops_overlap.c',
  'pops_state.c',
  'raster_state.c',
  'regs.c',
  'report.c',
  'salu.c',
  'sampler.c',
  'scan.c',
  'scheduler.c',
  'setup.c',
  'shader_setup.c',
  'smem.c',
  'stop.c',
  'surface.c',
  'texture.c',
  'valu.c',
  'valu_compare.c',
  'valu_modifiers.c',
  'valu_operands.c',
  'valu_ops.c',
  'vm.c',
  'vmem.c',
)

libsim_chip = static_library(
  'sim_chip',
  sim_sources,
  c_args : sim_args,
  dependencies : sim_deps,
  gnu_symbol_visibility : 'hidden',
  override_options : ['optimization=3'],
)

sim_kernel_sources = files('kernel.c', 'kernel_info.c', 'kernel_sync.c')
sim_kernel_deps = sim_deps + mesa.get_variable('dep_drm_shim')

shared_library(
  'pops_sim',
  sim_kernel_sources,
  c_args : sim_args,
  link_with : libsim_chip,
  dependencies : sim_kernel_deps,
  gnu_symbol_visibility : 'hidden',
  install : true,
)

subdir('tests')
