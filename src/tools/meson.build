# SPDX-License-Identifier: MIT

tools_common_sources = files('common/fail.c')

subdir('watch')
subdir('fallback')
subdir('check')

# The rest serve programs of either architecture, or need only one.
if with_simulator
  subdir('run')
  subdir('desktop')
  subdir('oit')
endif
