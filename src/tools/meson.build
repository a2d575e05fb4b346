# SPDX-License-Identifier: MIT

subdir('run')
subdir('oit')
subdir('check')
