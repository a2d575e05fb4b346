/* SPDX-License-Identifier: MIT */

/* The simulator's unit tests. Each runs in a process of its own, on a chip that it names. */

#ifndef SIM_UNIT_H
#define SIM_UNIT_H

#include <stdio.h>
#include <stdlib.h>

#include "core/wave.h"

struct unit_test {
   const char *name, *gpu; /* NULL for every chip */
   void (*run)(void);
   int status; /* that it must stop with */
};

#define CHECK(condition, ...)                                                                      \
   do {                                                                                            \
      if (!(condition)) {                                                                          \
         fprintf(stderr, "%s:%d: %s: ", __FILE__, __LINE__, #condition);                           \
         fprintf(stderr, __VA_ARGS__);                                                             \
         fputc('\n', stderr);                                                                      \
         exit(EXIT_FAILURE);                                                                       \
      }                                                                                            \
   } while (0)

/* Each list ends with an empty entry. */
extern const struct unit_test alu_tests[], memory_tests[], surface_tests[], packet_tests[],
   pops_tests[], issue_tests[];

#define UNIT_MEMORY 0x100000ull
#define UNIT_MEMORY_SIZE 0x100000ull

/* A wave that no scheduler knows of, with all lanes active. */
struct wave *unit_wave(unsigned lanes, unsigned unit);
const struct inst *unit_assemble(const struct wave *w, const char *text);
void unit_execute(struct wave *w, const char *text);

#endif
