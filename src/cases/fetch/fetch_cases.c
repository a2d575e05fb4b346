/* SPDX-License-Identifier: MIT */

#include "cases/fetch/fetch_cases.h"

#include "cases/fetch/compare.h"

/* clang-format off */
#define CASE_ON(api, name, ...) \
   {"fetch/" name, TAG_FETCH, fetch_compare, &(const struct setup){__VA_ARGS__}, api}
#define CASE(name, ...) CASE_ON(API_CORE, name, __VA_ARGS__)
#define FORMATS(name, suffix) CASE("format/" name, {GL_R##suffix, GL_RG##suffix, GL_RGBA##suffix})
#define ADVANCED(name, equation) \
   CASE("advanced/" name, {GL_RGBA16}, THEN_NOTHING, .state.advanced = GL_##equation##_KHR)

#define RGBA8 {GL_RGBA8}
#define DEPTH .depth_format = GL_DEPTH24_STENCIL8, .state.depth_func = GL_LEQUAL
#define TESTS DEPTH, .state.stencil = {{GL_NOTEQUAL, GL_INCR, GL_INVERT, GL_INCR_WRAP}, \
                                 {GL_ALWAYS, GL_KEEP, GL_DECR, GL_REPLACE}}
#define BOTH_IN (WITH_DEPTH_IN | WITH_STENCIL_IN)
#define DEPTH_IN(name, format) CASE("read/" name, RGBA8, WITH_DEPTH_IN | WITH_DEPTH_OUT, \
                                    .depth_format = (format), .state.depth_func = GL_NOTEQUAL)
#define OVER .state.blend = {{GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA}, \
                       {GL_FUNC_ADD, GL_CONSTANT_COLOR, GL_ONE_MINUS_DST_ALPHA}}
#define DUAL .state.blend = {{GL_FUNC_ADD, GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_ALPHA}, \
                       {GL_FUNC_REVERSE_SUBTRACT, GL_SRC1_ALPHA, GL_ONE}}

static const struct state swapped = {{{GL_FUNC_ADD, GL_CONSTANT_COLOR, GL_ONE_MINUS_DST_ALPHA},
                                      {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA}}};

const struct test_case fetch_cases[] = {
   CASE("basic", RGBA8),
   CASE_ON(API_ES, "es", {GL_RGBA8, GL_R32UI}, WITH_DISCARD, TESTS),
   CASE("non-coherent", RGBA8, WITH_NON_COHERENT),
   CASE("eight-targets", {GL_RGBA8, GL_R32UI, GL_RG16F, GL_RGBA16I, GL_RGB565, GL_RGBA32F, GL_R8,
                          GL_SRGB8_ALPHA8}),

   FORMATS("unorm8", 8), FORMATS("unorm16", 16),
   FORMATS("snorm8", 8_SNORM), FORMATS("snorm16", 16_SNORM),
   FORMATS("float16", 16F), FORMATS("float32", 32F),
   FORMATS("uint8", 8UI), FORMATS("uint16", 16UI), FORMATS("uint32", 32UI),
   FORMATS("sint8", 8I), FORMATS("sint16", 16I), FORMATS("sint32", 32I),
   CASE("format/no-alpha", {GL_RGB8, GL_RGB16F}, OVER),
   CASE("format/srgb", {GL_SRGB8_ALPHA8}, OVER),
   CASE("format/packed", {GL_RGB565, GL_RGBA4, GL_RGB5_A1, GL_RGB10_A2, GL_RGB10_A2UI,
                          GL_R11F_G11F_B10F}),
   CASE_ON(API_COMPAT, "format/alpha-and-luminance",
           {GL_ALPHA8, GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_INTENSITY8}),
   CASE_ON(API_COMPAT, "format/alpha-and-luminance-blended",
           {GL_ALPHA8, GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_INTENSITY8}, OVER),

   CASE("place/level", RGBA8, .place = PLACE_LEVEL),
   CASE("place/layer", RGBA8, .place = PLACE_LAYER),
   CASE("place/view", {GL_RG16F, GL_RG32UI}, WITH_DISCARD, .place = PLACE_VIEW, TESTS),
   CASE("place/view-4x", {GL_RGBA16UI}, THEN_DRAW, 4, .place = PLACE_VIEW, .state.logic = GL_XOR),
   CASE("place/layered", RGBA8, WITH_DISCARD, .place = PLACE_LAYERED, TESTS),
   CASE("place/slice", RGBA8, .place = PLACE_SLICE),
   CASE("place/face", RGBA8, .place = PLACE_FACE),
   CASE("place/1d", RGBA8, .place = PLACE_1D),
   CASE("place/window", RGBA8, .place = PLACE_WINDOW),

   CASE("multisample/2x", RGBA8, 0, 2),
   CASE("multisample/4x", RGBA8, THEN_DRAW, 4, TESTS),
   CASE("multisample/8x", RGBA8, WITH_DISCARD, 8, TESTS),
   CASE("multisample/after-a-draw", RGBA8, WITH_DEPTH_PASS | WITH_DISCARD, 4, TESTS),
   CASE("multisample/disabled", RGBA8, WITH_MULTISAMPLE_OFF, 4, TESTS),
   CASE("multisample/mask", RGBA8, WITH_MASK_OUT, 4, TESTS),
   CASE("multisample/alpha-to-coverage", RGBA8, WITH_ALPHA_TO_COVERAGE, 4, TESTS),

   CASE("merge/blend", {GL_RGBA8, GL_RGBA16F, GL_R32UI}, OVER),
   CASE("merge/changing-factors", RGBA8, OVER, .state.next = &swapped),
   CASE("merge/dual-source", RGBA8, WITH_DUAL, DUAL),
   CASE("merge/logic", {GL_RGBA8, GL_RG16UI, GL_RGB565}, .state.logic = GL_XOR),
   CASE("merge/logic-signed", {GL_RGBA8_SNORM, GL_RGBA8I}, .state.logic = GL_EQUIV),
   CASE("merge/logic-signed-4x", {GL_RGBA8_SNORM}, THEN_DRAW, 4, .state.logic = GL_NOR),
   CASE("merge/dual-source-no-alpha", {GL_RG16_SNORM}, WITH_DUAL, DUAL),
   CASE("merge/masks", {GL_RGBA8, GL_RGBA16F, GL_RG32UI}, .state.masked = 0x1f6),

   CASE("tests/early", RGBA8, TESTS),
   CASE("tests/declared-early", RGBA8, WITH_EARLY_TESTS | WITH_DISCARD | WITH_ATOMIC, TESTS),
   CASE("tests/declared-early-disabled", RGBA8, WITH_EARLY_TESTS | WITH_DISCARD | WITH_ATOMIC |
        WITH_MULTISAMPLE_OFF | WITH_QUERY, 4, TESTS),
   CASE("tests/viewports", RGBA8, WITH_DEPTH_OUT | WITH_VIEWPORTS, TESTS),
   CASE("tests/discard", RGBA8, WITH_DISCARD, TESTS),
   CASE_ON(API_COMPAT, "tests/alpha", RGBA8, TESTS, .state.alpha_func = GL_GREATER),
   CASE("tests/depth-out", RGBA8, WITH_DEPTH_OUT, TESTS),
   CASE("tests/depth-out-16", RGBA8, WITH_DEPTH_OUT, .depth_format = GL_DEPTH_COMPONENT16,
        .state.depth_func = GL_LESS),
   CASE("tests/depth-out-32", RGBA8, WITH_DEPTH_OUT, .depth_format = GL_DEPTH32F_STENCIL8,
        .state.depth_func = GL_GEQUAL),
   CASE("tests/stencil-out", RGBA8, WITH_STENCIL_OUT, TESTS),
   CASE("tests/after-a-depth-pass", RGBA8, WITH_SLOPES | WITH_DEPTH_PASS | WITH_DISCARD, DEPTH),
   CASE("tests/equal-depths", RGBA8, WITH_SLOPES | WITH_DEPTH_PASS | WITH_OFFSET | WITH_DISCARD, 4,
        .depth_format = GL_DEPTH_COMPONENT16, .state.depth_func = GL_EQUAL),
   CASE("tests/side-effects", RGBA8, WITH_ATOMIC, TESTS),
   CASE("query/early", RGBA8, WITH_QUERY, TESTS),
   CASE("query/discard", RGBA8, WITH_QUERY | WITH_DISCARD, DEPTH, .state.keep_depth = true),
   CASE("query/multisample", RGBA8, WITH_QUERY | WITH_DEPTH_OUT, 4, TESTS),

   DEPTH_IN("depth16", GL_DEPTH_COMPONENT16), DEPTH_IN("depth24", GL_DEPTH_COMPONENT24),
   DEPTH_IN("depth32f", GL_DEPTH_COMPONENT32F),
   CASE("read/stencil", RGBA8, WITH_STENCIL_IN | WITH_NO_COLOR_IN, TESTS),
   CASE("read/both", RGBA8, BOTH_IN | WITH_DEPTH_OUT | WITH_STENCIL_OUT, TESTS),
   CASE("read/both-32f", RGBA8, BOTH_IN, .depth_format = GL_DEPTH32F_STENCIL8,
        .state.depth_func = GL_LESS, .state.stencil = {{GL_ALWAYS, GL_KEEP, GL_INVERT, GL_INCR}}),
   CASE_ON(API_ES, "read/es", RGBA8, BOTH_IN | WITH_NO_COLOR_IN | WITH_DISCARD, TESTS),
   CASE("read/untested", RGBA8, BOTH_IN | WITH_DEPTH_PASS, .depth_format = GL_DEPTH24_STENCIL8),
   CASE("read/4x", RGBA8, BOTH_IN | THEN_DRAW, 4, TESTS),
   CASE("read/layered", RGBA8, BOTH_IN, .place = PLACE_LAYERED, TESTS),
   CASE("read/between-draws", RGBA8, BOTH_IN | WITH_NO_COLOR_IN | THEN_DRAW | THEN_CLEAR, TESTS),

   CASE("interlock", RGBA8, WITH_INTERLOCK),
   CASE("interlock-multisample", RGBA8, WITH_INTERLOCK | WITH_DISCARD, 4, TESTS),
   CASE("emulator", RGBA8, WITH_DUAL | WITH_DISCARD | WITH_DEPTH_OUT | THEN_DRAW, DUAL,
        TESTS),

   CASE("between/nothing", RGBA8, THEN_NOTHING),
   CASE("between/draws", RGBA8, THEN_DRAW | WITH_DISCARD, TESTS),
   CASE("between/clears", RGBA8, THEN_CLEAR | WITH_DISCARD, TESTS),
   CASE("between/blits", RGBA8, THEN_BLIT | WITH_DISCARD, TESTS),
   CASE("between/texturing", RGBA8, THEN_SAMPLE | WITH_DISCARD, TESTS),
   CASE("between/flushes", RGBA8, THEN_FLUSH | WITH_DISCARD, TESTS),
   CASE("between/contexts", RGBA8, THEN_SHARE | WITH_DISCARD, TESTS),
   CASE("between/viewports", RGBA8, THEN_VIEWPORT | WITH_DEPTH_OUT | WITH_VIEWPORTS, TESTS),
   CASE_ON(API_COMPAT, "between/fixed-function", RGBA8, THEN_LEGACY | WITH_GL_COLOR, OVER, TESTS,
           .state.stipple = true),

   ADVANCED("multiply", MULTIPLY), ADVANCED("screen", SCREEN), ADVANCED("overlay", OVERLAY),
   ADVANCED("darken", DARKEN), ADVANCED("lighten", LIGHTEN), ADVANCED("color-dodge", COLORDODGE),
   ADVANCED("color-burn", COLORBURN), ADVANCED("hard-light", HARDLIGHT),
   ADVANCED("soft-light", SOFTLIGHT), ADVANCED("difference", DIFFERENCE),
   ADVANCED("exclusion", EXCLUSION), ADVANCED("hue", HSL_HUE),
   ADVANCED("saturation", HSL_SATURATION), ADVANCED("color", HSL_COLOR),
   ADVANCED("luminosity", HSL_LUMINOSITY),
   CASE_ON(API_ES, "advanced/es", RGBA8, WITH_DISCARD, TESTS, .state.advanced = GL_HARDLIGHT_KHR),
   CASE("advanced/multisample", RGBA8, 0, 4, .state.advanced = GL_DIFFERENCE_KHR),
   {0},
};
/* clang-format on */

static void
run_random(struct test *t, const void *params)
{
   const unsigned seed = *(const unsigned *)params * 0x9e3779b1u;
   struct setup *setup = test_alloc(t, 1, sizeof(*setup));

   t->random[1] = seed;
   t->random[2] = seed >> 16;
   setup_pick(t, setup);
   fetch_compare(t, setup);
}

struct test_case
fetch_case_random(const char *name, const unsigned *seed)
{
   return (struct test_case){name, TAG_FETCH, run_random, seed, API_COMPAT};
}
