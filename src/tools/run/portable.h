/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_PORTABLE_H
#define POPS_RUN_PORTABLE_H

#include "layout.h"

/* Adds the rest of the unpacked tarball at `root` to the layout of its x86-64 part. */
void run_extend_portable(struct run_layout *layout, const char *root);

#endif
