/* SPDX-License-Identifier: MIT */

#include "cases/groups/order.h"
#include "cases/groups/tables.h"

#define PIXEL MODE_PIXEL_ORDERED
#define PIXEL_ANY MODE_PIXEL_UNORDERED
#define SAMPLE MODE_SAMPLE_ORDERED
#define SAMPLE_ANY MODE_SAMPLE_UNORDERED
#define NV .spelling = SPELLING_NV
#define INTEL .spelling = SPELLING_INTEL
#define BLEND .output = OUTPUT_BLENDED
#define READ .role = ROLE_READ, BLEND
#define PLAIN .role = ROLE_PLAIN, BLEND
#define SSBO .storage = STORAGE_BUFFER
#define KILL(place, who) .discard = DISCARD_##place, .victims = VICTIMS_##who

#define PEER TAG_PEER
#define EXTRA TAG_EXTRA
#define RISKY TAG_RISKY

/* clang-format off */
#define CASE(name, tags, ...) {name, tags, order_run, &(const struct order_params){__VA_ARGS__}}
#define ES_CASE(name, tags, ...) \
   {name, tags, order_run, &(const struct order_params){__VA_ARGS__}, API_ES}

/* A pass starts with its sample count. Without an output there is no colour attachment. */
const struct test_case order_cases[] = {
   CASE("basic/ssbo",  PEER, {{1, PIXEL, BLEND}}, SSBO),
   CASE("basic/image", 0,    {{1, PIXEL, .output = OUTPUT_REPLACED}}),

   CASE("mode/pixel-ordered-1x-ssbo",     PEER,  {{1, PIXEL}}, SSBO),
   CASE("mode/pixel-ordered-2x-image",    0,     {{2, PIXEL}}),
   CASE("mode/pixel-ordered-4x-ssbo",     PEER | TAG_BENCH, {{4, PIXEL}}, SSBO),
   CASE("mode/pixel-ordered-8x-image",    RISKY, {{8, PIXEL}}),
   CASE("mode/pixel-ordered-8x-ssbo",     PEER | RISKY, {{8, PIXEL, BLEND}}, SSBO),
   CASE("mode/pixel-unordered-1x-image",  0,     {{1, PIXEL_ANY}}),
   CASE("mode/pixel-unordered-2x-ssbo",   PEER,  {{2, PIXEL_ANY}}, SSBO),
   CASE("mode/pixel-unordered-4x-image",  0,     {{4, PIXEL_ANY}}),
   CASE("mode/pixel-unordered-8x-ssbo",   PEER | RISKY, {{8, PIXEL_ANY}}, SSBO),
   CASE("mode/sample-ordered-1x-image",   0,     {{1, SAMPLE}}),
   CASE("mode/sample-ordered-2x-ssbo",    PEER,  {{2, SAMPLE}}, SSBO),
   CASE("mode/sample-ordered-4x-image",   0,     {{4, SAMPLE, BLEND}}),
   CASE("mode/sample-ordered-8x-ssbo",    PEER | RISKY, {{8, SAMPLE}}, SSBO),
   CASE("mode/sample-unordered-1x-ssbo",  PEER,  {{1, SAMPLE_ANY}}, SSBO),
   CASE("mode/sample-unordered-2x-image", 0,     {{2, SAMPLE_ANY}}),
   CASE("mode/sample-unordered-4x-ssbo",  PEER,  {{4, SAMPLE_ANY}}, SSBO),
   CASE("mode/sample-unordered-8x-image", RISKY, {{8, SAMPLE_ANY}}),
   CASE("mode/default-1x-ssbo",           0,     {{1}}, SSBO),
   CASE("mode/default-4x-image",          0,     {{4}}),
   CASE("mode/pixel-ordered-4x-per-sample",  PEER | EXTRA, {{4, PIXEL, .per_sample = true}},
        SSBO),
   CASE("mode/sample-ordered-4x-per-sample", PEER, {{4, SAMPLE, .per_sample = true}}, SSBO),
   CASE("mode/sample-ordered-8x-sample-shading", RISKY, {{8, SAMPLE, .sample_shading = true}}),

   CASE("spelling/nv-default",             0, {{1, NV}}),
   CASE("spelling/nv-sample-4x",           0, {{4, SAMPLE, NV}}, SSBO),
   CASE("spelling/intel-1x-image",         0, {{1, INTEL, BLEND}}, .incoherent = true),
   CASE("spelling/intel-4x-ssbo",          0, {{4, INTEL}}, SSBO, .incoherent = true),
   CASE("spelling/intel-4x-per-sample",    0, {{4, INTEL, .per_sample = true}}, .incoherent = true),
   ES_CASE("spelling/nv-gles-image",       0, {{1, PIXEL, NV}}),
   ES_CASE("spelling/nv-gles-ssbo", RISKY, {{1, NV, KILL(AFTER_STORE, WAVES)}}, SSBO),

   CASE("storage/image-buffer",        0,     {{1, PIXEL}}, .storage = STORAGE_IMAGE_BUFFER),
   CASE("storage/bindless",            0,     {{1, PIXEL}}, .storage = STORAGE_BINDLESS),
   CASE("storage/incoherent-image",    EXTRA, {{1, PIXEL}}, .incoherent = true),
   CASE("storage/incoherent-ssbo",     EXTRA, {{1, PIXEL}}, SSBO, .incoherent = true),
   CASE("storage/incoherent-bindless", EXTRA, {{1, PIXEL}}, .storage = STORAGE_BINDLESS,
        .incoherent = true),
   CASE("storage/uniform-address",     PEER,  {{1, PIXEL}}, SSBO, .stack = 96,
        .uniform_address = true),
   CASE("storage/scratch",             PEER,  {{1, PIXEL, .scratch = true}}, SSBO),

   CASE("output/unwritten",   RISKY, {{1, PIXEL, .output = OUTPUT_UNWRITTEN}}),
   CASE("output/masked",      RISKY, {{1, PIXEL, .output = OUTPUT_MASKED}}),
   CASE("output/depth-only",  RISKY, {{1, PIXEL, .depth = true}}),
   CASE("output/early-tests", PEER,  {{1, PIXEL, .depth = true, .early_tests = true}}, SSBO),
   CASE("output/blend-sample-1x", 0, {{1, SAMPLE, BLEND}}),

   CASE("waves/many-draws-image", 0,    {{1, PIXEL}}, .draws = 160),
   CASE("waves/many-draws-ssbo",  PEER, {{1, PIXEL}}, SSBO, .draws = 160),
   /* Wave ids wrap at 1024. */
   CASE("waves/one-pixel-image",  RISKY,        {{1, PIXEL}}, .stack = 2200),
   CASE("waves/one-pixel-ssbo",   PEER | RISKY, {{1, PIXEL}}, SSBO, .stack = 2200, .draws = 7),

   CASE("read/image",    0, {{1, PIXEL}, {1, PIXEL, READ}}, .draws = 64),
   CASE("read/ssbo",  PEER, {{1, PIXEL}, {1, PIXEL, READ}}, SSBO, .draws = 64),
   CASE("read/readonly-image", EXTRA, {{1}, {1, READ}}, .readonly = true, .incoherent = true,
        .draws = 64),
   CASE("read/uniform-address", 0, {{1, PIXEL}, {1, PIXEL, READ}}, SSBO, .readonly = true,
        .stack = 96, .uniform_address = true, .draws = 48),
   CASE("read/intel",    0, {{1, INTEL}, {1, INTEL, READ}}, .incoherent = true, .draws = 64),

   CASE("state/plain-after-interlock", PEER, {{1, PIXEL, BLEND}, {1, PLAIN}}, SSBO),
   CASE("state/plain-with-scratch", 0,
        {{1, PIXEL, BLEND, .scratch = true}, {1, PLAIN, .scratch = true}}),
   CASE("state/spellings", EXTRA, {{1}, {1, NV}, {1, INTEL}}, .draws = 48),
   CASE("state/pixel-and-sample", PEER, {{4, SAMPLE}, {4, PIXEL}}, SSBO),
   CASE("state/blending", 0, {{1, PIXEL, BLEND}, {1, PIXEL, .output = OUTPUT_REPLACED}}),
   CASE("state/multisample-enable", 0, {{4, SAMPLE}, {4, SAMPLE, .multisample_off = true}}),
   CASE("state/sample-shading", 0, {{4, SAMPLE, .sample_shading = true}, {4, SAMPLE}}),
   CASE("state/intel-sample-shading", 0, {{4, INTEL, .sample_shading = true}, {4, INTEL}},
        .incoherent = true),
   CASE("state/intel-multisample-enable", 0,
        {{4, INTEL, .sample_shading = true},
         {4, INTEL, .sample_shading = true, .multisample_off = true}}, .incoherent = true),
   CASE("state/framebuffer", RISKY,
        {{4, SAMPLE}, {1, SAMPLE}, {8, SAMPLE}, {2, SAMPLE}, {8, SAMPLE, .depth = true}},
        .draws = 10),
   CASE("state/8x-depth-multisample-off", RISKY,
        {{8, PIXEL, .depth = true, .multisample_off = true}}),
   CASE("state/8x-plain-after-interlock", RISKY, {{8, PIXEL, BLEND}, {8, PLAIN}}),
   CASE("state/flush", 0, {{4, PIXEL, BLEND, .flush = true}, {4, PLAIN, .flush = true}},
        .draws = 6),
   CASE("state/two-contexts", 0,
        {{1, PIXEL, BLEND}, {1, PLAIN, .second_context = true},
         {1, PIXEL, BLEND, .second_context = true}, {1, PLAIN}}, .draws = 8),

   CASE("discard/before-lanes",       PEER | RISKY, {{1, PIXEL, KILL(BEFORE, LANES)}}, SSBO),
   CASE("discard/before-waves",       RISKY,        {{1, PIXEL, KILL(BEFORE, WAVES), BLEND}}),
   CASE("discard/inside-lanes",       RISKY,        {{1, PIXEL, KILL(BEFORE_STORE, LANES), BLEND}}),
   CASE("discard/inside-waves",       PEER | RISKY, {{1, PIXEL, KILL(BEFORE_STORE, WAVES)}}, SSBO),
   CASE("discard/between-stores",     PEER | RISKY, {{1, PIXEL, KILL(BETWEEN_STORES, WAVES)}}, SSBO),
   CASE("discard/after-store-loaded", RISKY,        {{1, PIXEL, KILL(AFTER_STORE, LOADED), BLEND}}),
   CASE("discard/after-store-waves",  RISKY,        {{1, PIXEL, KILL(AFTER_STORE, WAVES)}}),
   CASE("discard/after-store-all",    PEER | RISKY, {{1, PIXEL, KILL(AFTER_STORE, ALL), BLEND}},
        SSBO),
   CASE("discard/after-store-4x",     RISKY,        {{4, SAMPLE, KILL(AFTER_STORE, WAVES), BLEND}}),
   CASE("discard/after-end-loaded",   PEER | RISKY, {{1, PIXEL, KILL(AFTER_END, LOADED), BLEND}},
        SSBO),
   CASE("discard/after-end-all",      RISKY,        {{1, PIXEL, KILL(AFTER_END, ALL), BLEND}}),
   CASE("discard/intel-inside-waves", RISKY,        {{1, INTEL, KILL(BEFORE_STORE, WAVES)}}),
   CASE("discard/intel-after-store",  RISKY,        {{1, INTEL, KILL(AFTER_STORE, ALL), BLEND}}),
   {0},
};
/* clang-format on */
