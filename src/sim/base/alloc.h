/* SPDX-License-Identifier: MIT */

/* The model's own memory. Running out of it stops the run. */

#ifndef SIM_BASE_ALLOC_H
#define SIM_BASE_ALLOC_H

#include <stddef.h>

void *sim_alloc(size_t size); /* zeroed */
void *sim_realloc(void *memory, size_t size);

/* For what is never freed and often touched: zeroed, aligned to a line, and in huge pages. */
void *sim_alloc_lasting(size_t size);

#endif
