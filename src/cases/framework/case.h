/* SPDX-License-Identifier: MIT */

/* An interlock case, its options and its result.
 *
 * A case draws a scene with a shader whose result depends on the order of fragments. Each draw is
 * also rasterized on the CPU, where a C twin of the shader runs in primitive order. The case passes
 * if every word of memory and of the framebuffer ends up equal.
 */

#ifndef CASE_H
#define CASE_H

#include <stdint.h>
#include <stdio.h>

#include "gl/egl_context.h"

enum test_tag {
   /* Nothing here depends on order, so it passes without the interlock calls too. */
   TAG_NO_ORDER = 1 << 0,
   /* Asks for more than the extensions promise or than other drivers give; ours guarantees it. */
   TAG_EXTRA = 1 << 1,
   /* Has a mode qualifier and only coherent buffers, so Zink on RADV can run it. */
   TAG_PEER = 1 << 2,
   /* Part of the benchmark's corpus: it follows the workload and narrow options. */
   TAG_BENCH = 1 << 3,
   /* Runs only when it is asked for by its full name. */
   TAG_SLOW = 1 << 4,
   /* Takes a path on which a wrong driver could hang the GPU, such as a discard or 8 samples. */
   TAG_RISKY = 1 << 5,
   /* Needs coherent fetch, which is behind an option; runs only when it is asked for. */
   TAG_FETCH = 1 << 6,
};

enum test_workload {
   WORKLOAD_MIXED,
   WORKLOAD_LOW,   /* a wide surface covered 4 times */
   WORKLOAD_HEAVY, /* a small surface covered 32 times */
   WORKLOAD_DENSE, /* triangles of a few pixels that share their edges */
};

struct test_options {
   unsigned size; /* of the surface; a power of two */
   enum test_workload workload;
   bool no_interlock; /* take the begin and end calls out */
   bool portable;     /* ask for no more than other drivers give */
   bool buffers;      /* use coherent buffers for ordered images, and name the mode */
   bool narrow;       /* use the shader whose section was narrowed by hand */
   bool timed;        /* time the draws on the GPU */
   bool unchecked;    /* skip the CPU's replay and the comparison */
   bool dump_shaders;
};

struct test;

struct test_case {
   const char *name;
   unsigned tags;
   void (*run)(struct test *t, const void *params);
   const void *params;
   enum gl_api api;
};

enum test_verdict {
   TEST_PASS,
   TEST_SKIP,
   TEST_WRONG, /* everything ran, and a value differs */
   TEST_ERROR,
};

struct test_result {
   enum test_verdict verdict;
   char detail[256];
   uint64_t gpu_ns;
};

#endif
