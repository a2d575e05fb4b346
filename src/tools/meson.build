# SPDX-License-Identifier: MIT

tools_common_sources = files('common/fail.c')

subdir('run')
subdir('watch')
subdir('desktop')
subdir('oit')
subdir('check')
