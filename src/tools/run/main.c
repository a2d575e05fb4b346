/* SPDX-License-Identifier: MIT */

/* pops-run sets up an environment and then becomes the program, so that arguments, signals and the
 * exit status need no passing on. On a simulated GPU a child does that.
 */

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "cache.h"
#include "environment.h"
#include "host_gpus.h"
#include "layout.h"
#include "options.h"
#include "supervise.h"
#include "tools/common/fail.h"

static void
preload(const struct run_layout *layout, const char *folder, const char *name, const char *what)
{
   /* The dynamic linker would only warn, and the program would then run on the real GPU. */
   const char *library = run_format("%s/%s", folder, name);
   if (access(library, R_OK))
      run_fail("cannot read %s, %s: %s", what, library, strerror(errno));

   /* A space separates the items of LD_PRELOAD, but not those of LD_LIBRARY_PATH. */
   if (layout->two_architectures) {
      library = name;
   } else if (strchr(library, ' ')) {
      run_env_prepend("LD_LIBRARY_PATH", ':', folder);
      library = name;
   }
   run_env_append("LD_PRELOAD", ':', library);
}

static bool
is_harmless(const char *value)
{
   static const char *const values[] = {"0", "n", "no", "f", "false", "radeonsi"};

   for (unsigned i = 0; i < sizeof(values) / sizeof(*values); i++) {
      if (!strcasecmp(value, values[i]))
         return true;
   }
   return false;
}

static void
drop_other_drivers(void)
{
   static const char *const names[] = {
      "LIBGL_ALWAYS_SOFTWARE", "LIBGL_ALWAYS_INDIRECT",       "LIBGL_DRI3_DISABLE",
      "GBM_ALWAYS_SOFTWARE",   "MESA_LOADER_DRIVER_OVERRIDE", "GALLIUM_DRIVER",
      "GBM_BACKEND",           "__NV_PRIME_RENDER_OFFLOAD",   "QT_XCB_FORCE_SOFTWARE_OPENGL",
   };
   const char *dropped = NULL;

   for (unsigned i = 0; i < sizeof(names) / sizeof(*names); i++) {
      if (run_env_get(names[i]) && !is_harmless(run_env_get(names[i])))
         dropped = dropped ? run_format("%s and %s", dropped, names[i]) : names[i];
      unsetenv(names[i]);
   }
   if (dropped)
      fprintf(stderr, "pops-run: warning: ignoring %s, which would pick another driver\n", dropped);
}

static void
watch_for_other_drivers(const struct run_layout *layout, const char *cache)
{
   run_env_set("POPS_RUN_DRIVER", run_format("%s/", layout->root));
   run_env_set("POPS_RUN_LIBRARIES", layout->library_path);
   run_env_set("POPS_RUN_ID", run_format("%d-%lld", getpid(), (long long)time(NULL)));
   if (cache)
      run_env_set("POPS_RUN_TOLD", run_format("%s/warned", cache));
   preload(layout, layout->watch_dir, "libpops_watch.so", "a part of pops-run");
}

static void
select_driver(const struct run_options *options, const struct run_layout *layout)
{
   drop_other_drivers();
   if (layout->drirc_dir)
      run_env_default("DRIRC_CONFIGDIR", layout->drirc_dir);

   run_env_prepend("LD_LIBRARY_PATH", ':', layout->library_path);
   run_env_set("__EGL_VENDOR_LIBRARY_FILENAMES", layout->egl_vendor);
   run_env_set("__GLX_VENDOR_LIBRARY_NAME", "mesa");
   run_env_set("GBM_BACKENDS_PATH", layout->gbm_backends);

   const bool zink = options->driver == RUN_DRIVER_ZINK;
   if (zink) {
      run_env_set("MESA_LOADER_DRIVER_OVERRIDE", "zink");
      run_env_set("VK_DRIVER_FILES", layout->vulkan_driver);
   }

   /* Steam's container starts from the first, and shares no folder that the second lacks. */
   if (getenv("SYSTEM_LD_LIBRARY_PATH")) {
      run_env_prepend("SYSTEM_LD_LIBRARY_PATH", ':', layout->library_path);
      run_env_append("PRESSURE_VESSEL_FILESYSTEMS_RO", ':', layout->root);
   }

   if (!POPS_HAS_LLVM && options->backend == RUN_BACKEND_LLVM && options->driver == RUN_DRIVER_POPS)
      run_fail("this build of the driver has no LLVM back end, only ACO");

   const char *debug = zink ? "RADV_DEBUG" : "AMD_DEBUG";
   const char *llvm_flag = zink ? "llvm" : "usellvm";
   if (options->backend == RUN_BACKEND_LLVM)
      run_env_append(debug, ',', llvm_flag);
   else if (options->backend == RUN_BACKEND_ACO)
      run_env_remove_flag(debug, llvm_flag);
}

/* Emptying a file now finds a bad path before the run, and leaves no older result behind. */
static void
empty_file(const char *what, const char *path)
{
   int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
   if (fd < 0)
      run_fail("cannot write the %s '%s': %s", what, path, strerror(errno));
   close(fd);
}

static void
select_report(const char *path)
{
   empty_file("report", path);

   /* The program may change its folder. */
   if (path[0] != '/') {
      char *cwd = getcwd(NULL, 0);
      if (!cwd)
         run_fail("cannot name the current folder: %s", strerror(errno));
      path = run_format("%s/%s", cwd, path);
      free(cwd);
   }
   run_env_set("POPS_SIM_REPORT", path);
   run_env_append("ST_DEBUG", ',', "frames");
}

static void
select_simulator(const struct run_options *options, const struct run_layout *layout)
{
   preload(layout, layout->simulator_dir, "libpops_sim.so", "the simulator");
   run_env_set("POPS_SIM_GPU", options->gpu);
   run_env_set("POPS_SIM_SEED", run_format("%" PRIu64, options->seed));
   if (options->report)
      select_report(options->report);
   else
      unsetenv("POPS_SIM_REPORT");
   run_env_set("POPS_SIM_STRICT", options->strict ? "1" : NULL);
   unsetenv("POPS_SIM_RACES");
   run_env_set("POPS_SIM_TIMING", options->timing);
   run_env_set("POPS_SIM_TRACE", options->trace);
   run_env_set("POPS_SIM_OTHER_READING", options->other_reading);

   /* Else the moment at which a background compile ends would change the run of a seed. Mesa
    * announces such an option in each run unless it is silenced.
    */
   run_env_default("radeonsi_sync_compile", "true");
   run_env_default("MESA_DEBUG", "silent");
   if (options->driver == RUN_DRIVER_ZINK)
      run_env_default("ZINK_DEBUG", "nobgc");
}

static void
check_real_gpu(void)
{
   struct run_gpu gpus[RUN_MAX_GPUS];
   const unsigned count = run_probe_gpus(gpus);

   const char *error = run_gpu_error(gpus, count);
   if (error)
      run_fail("%s", error);

   char *warning = run_gpu_warning(gpus, count, getenv("DRI_PRIME"));
   if (warning)
      fprintf(stderr, "pops-run: warning: %s\n", warning);
   free(warning);
}

int
main(int argc, char **argv)
{
   const struct run_options options = run_parse_options(argc, argv);
   const struct run_layout layout = run_find_layout(options.driver);

   select_driver(&options, &layout);
   if (options.gpu)
      select_simulator(&options, &layout);
   else
      check_real_gpu();

   watch_for_other_drivers(&layout, run_select_cache());

   if (options.fetch)
      run_env_set("radeonsi_pops_fbfetch", "true");
   if (options.screenshot)
      empty_file("screenshot", options.screenshot);
   if (options.gpu)
      run_supervise(options.races);
   if (options.info)
      run_become((char *[]){(char *)layout.check, "--info", NULL});
   if (options.desktop) {
      /* Our own words, of which there are at least two, make room for the desktop's. */
      options.argv[-2] = (char *)layout.desktop;
      options.argv[-1] = (char *)(options.screenshot ?: "");
      run_become(options.argv - 2);
   }
   run_become(options.argv);
}
