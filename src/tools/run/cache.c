/* SPDX-License-Identifier: MIT */

#include "cache.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "environment.h"
#include "tools/common/fail.h"

#define FOLDER "/radeonsi-pops"

/* Where Mesa would put its own. */
static const char *
user_cache(void)
{
   const char *names[] = {"MESA_SHADER_CACHE_DIR", "MESA_GLSL_CACHE_DIR", "XDG_CACHE_HOME"};

   for (unsigned i = 0; i < sizeof(names) / sizeof(*names); i++) {
      if (run_env_get(names[i]))
         return run_env_get(names[i]);
   }

   const char *home = run_env_get("HOME");
   const struct passwd *user = home ? NULL : getpwuid(getuid());
   return home || user ? run_format("%s/.cache", home ?: user->pw_dir) : NULL;
}

const char *
run_select_cache(void)
{
   const char *cache = user_cache();

   if (!cache)
      return NULL;

   /* Under another pops-run it is ours already. */
   if (strcmp(strrchr(cache, '/') ?: "", FOLDER) != 0) {
      mkdir(cache, 0700);
      cache = run_format("%s" FOLDER, cache);
   }
   mkdir(cache, 0700);
   run_env_set("MESA_SHADER_CACHE_DIR", cache);
   return cache;
}
