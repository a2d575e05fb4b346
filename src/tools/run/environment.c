/* SPDX-License-Identifier: MIT */

#include "environment.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "fail.h"

void
run_env_set(const char *name, const char *value)
{
   if (setenv(name, value, 1))
      run_fail("cannot set %s: %s", name, strerror(errno));
}

void
run_env_default(const char *name, const char *value)
{
   if (!getenv(name))
      run_env_set(name, value);
}

/* An empty item in a search path would mean the current folder. */
static const char *
get_list(const char *name)
{
   const char *list = getenv(name);
   return list && *list ? list : NULL;
}

void
run_env_prepend(const char *name, char separator, const char *items)
{
   const char *list = get_list(name);
   run_env_set(name, list ? run_format("%s%c%s", items, separator, list) : items);
}

void
run_env_append(const char *name, char separator, const char *items)
{
   const char *list = get_list(name);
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
