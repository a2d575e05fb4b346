/* SPDX-License-Identifier: MIT */

/* pops-fallback FOLDER says which of the libraries that we bring this system needs: those that it
 * lacks, or has older. Each is FOLDER/SONAME/SONAME, a link to a file with the version in its name.
 * It prints their folders, each after a colon.
 *
 * It is a program because only one of the right architecture can ask the dynamic linker.
 */

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool
is_needed(const char *soname, const char *link)
{
   void *library = dlopen(soname, RTLD_LAZY);
   char ours[PATH_MAX], theirs[PATH_MAX];
   struct link_map *map;

   return !library || dlinfo(library, RTLD_DI_LINKMAP, &map) || !realpath(map->l_name, theirs) ||
          (realpath(link, ours) && strverscmp(basename(theirs), basename(ours)) < 0);
}

int
main(int argc, char **argv)
{
   glob_t found;

   if (argc != 2 || chdir(argv[1]) || glob("*", 0, NULL, &found)) {
      fputs("pops-fallback: expected a folder of libraries\n", stderr);
      return 1;
   }

   for (char **soname = found.gl_pathv; *soname; soname++) {
      char link[PATH_MAX];

      snprintf(link, sizeof(link), "%s/%s", *soname, *soname);
      if (is_needed(*soname, link))
         printf(":%s/%s", argv[1], *soname);
   }
   return 0;
}
