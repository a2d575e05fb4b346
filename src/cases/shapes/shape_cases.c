/* SPDX-License-Identifier: MIT */

#include "cases/shapes/shapes.h"

#define ARB SPELLING_ARB
#define NV SPELLING_NV
#define INTEL SPELLING_INTEL
#define PIXEL MODE_PIXEL_ORDERED
#define SAMPLE MODE_SAMPLE_ORDERED

#define BENCH TAG_BENCH
#define EXTRA TAG_EXTRA
#define RISKY TAG_RISKY

/* clang-format off */
#define SHAPE(name, ...) shape_##name, &(const struct shape_params){__VA_ARGS__}

const struct test_case shape_cases[] = {
   {"shape/bare",                 BENCH | EXTRA | RISKY, SHAPE(bare, ARB)},
   {"shape/bare-nv",              EXTRA | RISKY,         SHAPE(bare, NV)},
   {"shape/bare-intel",           RISKY,                 SHAPE(bare, INTEL)},
   {"shape/depth-emulation",      BENCH | EXTRA | RISKY, SHAPE(depth_emulation, ARB)},
   {"shape/depth-emulation-gles", EXTRA | RISKY,         SHAPE(depth_emulation, NV), API_ES},
   {"shape/whole-shader",         BENCH | EXTRA | RISKY, SHAPE(whole_shader, ARB)},
   {"shape/local-storage",        BENCH,                 SHAPE(local_storage, NV)},
   {"shape/local-storage-intel",  0,                     SHAPE(local_storage, INTEL)},
   {"shape/sorted-list",          BENCH | TAG_PEER | RISKY, SHAPE(sorted_list, ARB)},
   {"shape/a-buffer",             BENCH,                 SHAPE(a_buffer, NV, PIXEL, 4)},
   {"shape/a-buffer-pixel-2x-per-sample",  0,            SHAPE(a_buffer, NV, PIXEL, 2, true)},
   {"shape/a-buffer-pixel-8x",             RISKY,        SHAPE(a_buffer, NV, PIXEL, 8)},
   {"shape/a-buffer-sample-2x",            0,            SHAPE(a_buffer, NV, SAMPLE, 2)},
   {"shape/a-buffer-sample-8x-per-sample", RISKY,        SHAPE(a_buffer, NV, SAMPLE, 8, true)},
   {"shape/free-form",            BENCH | RISKY,         SHAPE(free_form, .samples = 1)},
   {"shape/free-form-4x",         RISKY,                 SHAPE(free_form, .samples = 4)},
   {"shape/work-after-end",       BENCH | RISKY,         SHAPE(work_after_end, NV)},
   {0},
};
/* clang-format on */
