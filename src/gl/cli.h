/* SPDX-License-Identifier: MIT */

/* What a command-line program needs. A function that fails says why on stderr. */

#ifndef CLI_H
#define CLI_H

#include <stdbool.h>
#include <stddef.h>

#define ARRAY_SIZE(a) (sizeof(a) / sizeof((a)[0]))
#define PRINTFLIKE(f, a) __attribute__((format(printf, f, a)))

void cli_error(const char *format, ...) PRINTFLIKE(1, 2);
/* Exits with status 2 unless the text is a number in the range. */
unsigned cli_parse_number(const char *option, const char *text, unsigned min, unsigned max);
/* To be freed; NULL on failure. */
char *cli_read_file(const char *path);
/* Zeroed memory; exits if there is none. */
void *cli_alloc(size_t count, size_t size);

#endif
