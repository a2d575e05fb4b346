/* SPDX-License-Identifier: MIT */

#include "gl/cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void
cli_error(const char *format, ...)
{
   va_list args;

   fflush(stdout);
   fprintf(stderr, "%s: ", program_invocation_short_name);
   va_start(args, format);
   vfprintf(stderr, format, args);
   va_end(args);
   fputc('\n', stderr);
}

unsigned
cli_parse_number(const char *option, const char *text, unsigned min, unsigned max)
{
   char *end;
   unsigned long long value = strtoull(text, &end, 10);

   if (!isdigit((unsigned char)text[0]) || *end || value < min || value > max) {
      cli_error("%s takes a number from %u to %u, not '%s'", option, min, max, text);
      exit(2);
   }
   return value;
}

char *
cli_read_file(const char *path)
{
   FILE *file = fopen(path, "r");
   char *text = NULL;
   size_t size = 0;

   if (!file || getdelim(&text, &size, '\0', file) < 0) {
      cli_error("cannot read %s: %s", path, file && feof(file) ? "it is empty" : strerror(errno));
      free(text);
      text = NULL;
   }
   if (file)
      fclose(file);
   return text;
}

void *
cli_alloc(size_t count, size_t size)
{
   void *memory = calloc(count ? count : 1, size);

   if (!memory) {
      cli_error("out of memory");
      exit(1);
   }
   return memory;
}
