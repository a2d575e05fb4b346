/* SPDX-License-Identifier: MIT */

#include "environment.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "tools/common/fail.h"

void
run_env_set(const char *name, const char *value)
{
   if (value ? setenv(name, value, 1) : unsetenv(name))
      run_fail("cannot set %s: %s", name, strerror(errno));
}

void
run_env_default(const char *name, const char *value)
{
   if (!getenv(name))
      run_env_set(name, value);
}

const char *
run_env_get(const char *name)
{
   const char *value = getenv(name);
   return value && *value ? value : NULL;
}

void
run_env_prepend(const char *name, char separator, const char *items)
{
   const char *list = run_env_get(name);
   run_env_set(name, list ? run_format("%s%c%s", items, separator, list) : items);
}

void
run_env_append(const char *name, char separator, const char *items)
{
   const char *list = run_env_get(name);
   run_env_set(name, list ? run_format("%s%c%s", list, separator, items) : items);
}

void
run_env_remove_flag(const char *name, const char *flag)
{
   const char *value = getenv(name);
   if (!value)
      return;

   char *rest = run_format("%s", value);
   unsetenv(name);
   for (const char *word; (word = strsep(&rest, ", "));) {
      if (*word && strcasecmp(word, flag) != 0)
         run_env_append(name, ',', word);
   }
}
