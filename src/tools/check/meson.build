# SPDX-License-Identifier: MIT

pops_tools += executable(
  'pops-check',
  files('check_main.c', 'check_plan.c', 'check_probes.c', 'check_process.c', 'check_report.c'),
  c_args : [pops_c_args, '-DPOPS_VERSION="@0@"'.format(meson.project_version())],
  dependencies : [dep_cases, dep_json],
  install : true,
)
