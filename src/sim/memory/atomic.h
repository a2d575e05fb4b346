/* SPDX-License-Identifier: MIT */

/* The read-modify-write operations that buffers, images and LDS share. */

#ifndef SIM_MEMORY_ATOMIC_H
#define SIM_MEMORY_ATOMIC_H

#include <stdbool.h>
#include <stdint.h>

enum atomic_op {
   ATOMIC_SWAP,
   ATOMIC_CMPSWAP,
   ATOMIC_ADD,
   ATOMIC_SUB,
   ATOMIC_SMIN,
   ATOMIC_UMIN,
   ATOMIC_SMAX,
   ATOMIC_UMAX,
   ATOMIC_AND,
   ATOMIC_OR,
   ATOMIC_XOR,
   ATOMIC_INC,
   ATOMIC_DEC,
   ATOMIC_FADD,
   ATOMIC_FMIN,
   ATOMIC_FMAX,
   ATOMIC_ORDERED_ADD,
};

uint64_t atomic_apply(enum atomic_op op, unsigned bytes, uint64_t old, uint64_t value,
                      uint64_t compare);

#endif
