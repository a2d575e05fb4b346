/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_LAYOUT_H
#define POPS_RUN_LAYOUT_H

#include "options.h"

/* Where a driver's files are. All paths are absolute. */
struct run_layout {
   const char *library_path; /* folders, separated by colons */
   const char *egl_vendor;   /* glvnd's JSON file */
   const char *gbm_backends;
   const char *vulkan_driver; /* the Vulkan loader's JSON file */
   const char *root;          /* holds all of the above */
   const char *drirc_dir;     /* NULL if Mesa finds it by itself */
   const char *simulator_dir, *watch_dir, *desktop, *check;
   bool two_architectures; /* the library path has each library for both */
};

/* Looks beside the running executable, which is installed or in a build tree. Exits if the driver
 * is not there.
 */
struct run_layout run_find_layout(enum run_driver driver);

#endif
