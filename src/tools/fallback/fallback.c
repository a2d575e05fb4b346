/* SPDX-License-Identifier: MIT */

/* pops-fallback FOLDER says which of the libraries that we bring this system needs: those that it
 * lacks, or has without a symbol that we use. FOLDER/SONAME/symbols lists those, each as NAME or
 * NAME@VERSION. It prints their folders, each after a colon.
 *
 * It is a program because only one of the right architecture can ask the dynamic linker.
 */

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool
is_needed(const char *soname, FILE *symbols)
{
   void *library = dlopen(soname, RTLD_LAZY);
   char *line = NULL;
   size_t room = 0;
   bool needed = !library;

   while (!needed && getline(&line, &room, symbols) > 0) {
      const char *name = strtok(line, "@\n"), *version = strtok(NULL, "\n");

      needed = name && !(version ? dlvsym(library, name, version) : dlsym(library, name));
   }
   free(line);
   return needed;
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
      char path[PATH_MAX];

      snprintf(path, sizeof(path), "%s/symbols", *soname);
      FILE *symbols = fopen(path, "r");
      if (!symbols) {
         fprintf(stderr, "pops-fallback: cannot read %s/%s: %m\n", argv[1], path);
         return 1;
      }
      if (is_needed(*soname, symbols))
         printf(":%s/%s", argv[1], *soname);
      fclose(symbols);
   }
   return 0;
}
