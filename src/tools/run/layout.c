/* SPDX-License-Identifier: MIT */

#include "layout.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fallbacks.h"
#include "tools/common/fail.h"

/* NULL if it does not exist. */
static const char *
find_beside_executable(const char *relative)
{
   char *path = realpath("/proc/self/exe", NULL);
   if (!path)
      run_fail("cannot find my own executable: %s", strerror(errno));
   *strrchr(path, '/') = '\0';

   const char *found = realpath(run_format("%s/%s", path, relative), NULL);
   free(path);

   if (found && strpbrk(found, ":;"))
      run_fail("the dynamic linker cannot search '%s': the name holds ':' or ';'", found);
   return found;
}

static struct run_layout
installed_layout(const char *libdir)
{
   return (struct run_layout){
      .library_path = libdir,
      .egl_vendor = run_format("%s/share/glvnd/egl_vendor.d/50_mesa.json", libdir),
      .gbm_backends = run_format("%s/gbm", libdir),
      .vulkan_driver = run_format("%s/share/vulkan/icd.d/radeon_icd.json", libdir),
      .root = libdir,
      .simulator_dir = libdir,
      .watch_dir = libdir,
      .desktop = run_format("%s/pops-desktop", libdir),
   };
}

static struct run_layout
build_tree_layout(const char *build)
{
   char *mesa = run_format("%s/subprojects/mesa/src", build);
   struct run_layout layout = {
      .library_path = run_format("%s/gallium/targets/dri:%s/glx:%s/gbm", mesa, mesa, mesa),
      .egl_vendor = run_format("%s/egl/devenv_glvnd_egl.json", mesa),
      .gbm_backends = run_format("%s/gbm/backends/dri", mesa),
      .root = build,
      .drirc_dir = run_format("%s/src/tools/run/drirc.d", build),
      .simulator_dir = run_format("%s/src/sim", build),
      .watch_dir = run_format("%s/src/tools/watch", build),
      .desktop = run_format("%s/src/tools/desktop/pops-desktop", build),
   };
   free(mesa);
   return layout;
}

/* The tarball has the driver once for each architecture. The dynamic linker passes over a library
 * of the wrong one, so a single search path serves every program and its children.
 */
static void
extend_to_tarball(struct run_layout *layout, const char *root)
{
   const char *wide = run_format("%s/x86_64", root), *narrow = run_format("%s/i386", root);

   layout->root = root;
   layout->library_path = run_format("%s/lib:%s/lib%s%s", wide, narrow, run_needed_fallbacks(wide),
                                     run_needed_fallbacks(narrow));
   layout->gbm_backends = run_format("%s/lib/gbm:%s/lib/gbm", wide, narrow);
   layout->egl_vendor = run_format("%s/share/glvnd/egl_vendor.d/50_mesa.json", wide);
   layout->drirc_dir = run_format("%s/share/drirc.d", wide);
   layout->two_architectures = true;
}

struct run_layout
run_find_layout(enum run_driver driver)
{
   const bool in_build_tree = find_beside_executable("../../../src/tools/run/pops-run.p");
   const char *home = find_beside_executable(in_build_tree ? "../../.." : POPS_BINDIR_TO_LIBDIR);
   if (!home)
      run_fail("the driver is not at %s, seen from pops-run's folder", POPS_BINDIR_TO_LIBDIR);

   struct run_layout layout = in_build_tree ? build_tree_layout(home) : installed_layout(home);

   layout.check = in_build_tree ? run_format("%s/pops-check", home)
                                : run_format("%s/pops-check", find_beside_executable("."));
   if (POPS_PORTABLE && !in_build_tree)
      extend_to_tarball(&layout, find_beside_executable("../.."));

   if (driver != RUN_DRIVER_POPS) {
      const struct run_layout reference = installed_layout(run_format("%s/reference/lib", home));

      layout.library_path = reference.library_path;
      layout.egl_vendor = reference.egl_vendor;
      layout.gbm_backends = reference.gbm_backends;
      layout.vulkan_driver = reference.vulkan_driver;
      layout.drirc_dir = NULL;

      if (access(layout.egl_vendor, R_OK))
         run_fail("unpatched Mesa is not built: run scripts/build-reference in the source tree");
   }

   if (access(layout.egl_vendor, R_OK))
      run_fail("cannot read %s: %s", layout.egl_vendor, strerror(errno));
   return layout;
}
