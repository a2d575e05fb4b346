# SPDX-License-Identifier: MIT

subdir('run')
subdir('gl')
subdir('oit')
