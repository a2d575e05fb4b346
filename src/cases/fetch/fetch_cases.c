/* SPDX-License-Identifier: MIT */

#include "cases/fetch/fetch_cases.h"

#include "cases/fetch/run.h"

/* clang-format off */
#define CASE_ON(api, name, ...) \
   {"fetch/" name, TAG_FETCH, fetch_run, &(const struct fetch_setup){__VA_ARGS__}, api}
#define CASE(name, ...) CASE_ON(API_CORE, name, __VA_ARGS__)
#define FORMATS(name, suffix) CASE("format/" name, {GL_R##suffix, GL_RG##suffix, GL_RGBA##suffix})
#define ADVANCED(name, equation) \
   CASE("advanced/" name, {GL_RGBA16}, FETCH_THEN_NOTHING, .advanced = GL_##equation##_KHR)

#define RGBA8 {GL_RGBA8}
#define DEPTH .depth_format = GL_DEPTH24_STENCIL8, .depth_func = GL_LEQUAL
#define TESTS DEPTH, .stencil = {{GL_NOTEQUAL, GL_INCR, GL_INVERT, GL_INCR_WRAP}, \
                                 {GL_ALWAYS, GL_KEEP, GL_DECR, GL_REPLACE}}
#define OVER .blend = {{GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA}, \
                       {GL_FUNC_ADD, GL_CONSTANT_COLOR, GL_ONE_MINUS_DST_ALPHA}}
#define DUAL .blend = {{GL_FUNC_ADD, GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_ALPHA}, \
                       {GL_FUNC_REVERSE_SUBTRACT, GL_SRC1_ALPHA, GL_ONE}}

const struct test_case fetch_cases[] = {
   CASE("basic", RGBA8),
   CASE_ON(API_ES, "es", {GL_RGBA8, GL_R32UI}, FETCH_DISCARD, TESTS),
   CASE("non-coherent", RGBA8, FETCH_NON_COHERENT),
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

   CASE("place/level", RGBA8, .place = PLACE_LEVEL),
   CASE("place/layer", RGBA8, .place = PLACE_LAYER),
   CASE("place/layered", RGBA8, FETCH_DISCARD, .place = PLACE_LAYERED, TESTS),
   CASE("place/slice", RGBA8, .place = PLACE_SLICE),
   CASE("place/face", RGBA8, .place = PLACE_FACE),
   CASE("place/1d", RGBA8, .place = PLACE_1D),
   CASE("place/window", RGBA8, .place = PLACE_WINDOW),

   CASE("multisample/2x", RGBA8, 0, 2),
   CASE("multisample/4x", RGBA8, FETCH_THEN_DRAW, 4, TESTS),
   CASE("multisample/8x", RGBA8, FETCH_DISCARD, 8, TESTS),
   CASE("multisample/disabled", RGBA8, FETCH_MULTISAMPLE_OFF, 4, TESTS),
   CASE("multisample/mask", RGBA8, FETCH_MASK_OUT, 4, TESTS),
   CASE("multisample/alpha-to-coverage", RGBA8, FETCH_ALPHA_TO_COVERAGE, 4, TESTS),

   CASE("merge/blend", {GL_RGBA8, GL_RGBA16F, GL_R32UI}, OVER),
   CASE("merge/changing-factors", RGBA8, FETCH_THEN_SWAP_FACTORS, OVER),
   CASE("merge/dual-source", RGBA8, FETCH_DUAL, DUAL),
   CASE("merge/logic", {GL_RGBA8, GL_RG16UI, GL_RGB565}, .logic = GL_XOR),
   CASE("merge/logic-signed", {GL_RGBA8_SNORM, GL_RGBA8I}, .logic = GL_EQUIV),
   CASE("merge/logic-signed-4x", {GL_RGBA8_SNORM}, FETCH_THEN_DRAW, 4, .logic = GL_NOR),
   CASE("merge/dual-source-no-alpha", {GL_RG16_SNORM}, FETCH_DUAL, DUAL),
   CASE("merge/masks", {GL_RGBA8, GL_RGBA16F, GL_RG32UI}, .masked = 0x1f6),

   CASE("tests/early", RGBA8, TESTS),
   CASE("tests/declared-early", RGBA8, FETCH_EARLY_TESTS | FETCH_DISCARD | FETCH_ATOMIC, TESTS),
   CASE("tests/declared-early-disabled", RGBA8, FETCH_EARLY_TESTS | FETCH_DISCARD | FETCH_ATOMIC |
        FETCH_MULTISAMPLE_OFF | FETCH_QUERY, 4, TESTS),
   CASE("tests/viewports", RGBA8, FETCH_DEPTH_OUT | FETCH_VIEWPORTS, TESTS),
   CASE("tests/discard", RGBA8, FETCH_DISCARD, TESTS),
   CASE_ON(API_COMPAT, "tests/alpha", RGBA8, FETCH_ALPHA_TEST, TESTS),
   CASE("tests/depth-out", RGBA8, FETCH_DEPTH_OUT, TESTS),
   CASE("tests/depth-out-16", RGBA8, FETCH_DEPTH_OUT, .depth_format = GL_DEPTH_COMPONENT16,
        .depth_func = GL_LESS),
   CASE("tests/depth-out-32", RGBA8, FETCH_DEPTH_OUT, .depth_format = GL_DEPTH32F_STENCIL8,
        .depth_func = GL_GEQUAL),
   CASE("tests/stencil-out", RGBA8, FETCH_STENCIL_OUT, TESTS),
   CASE("tests/after-a-depth-pass", RGBA8, FETCH_SLOPED | FETCH_DISCARD, DEPTH),
   CASE("tests/side-effects", RGBA8, FETCH_ATOMIC, TESTS),
   CASE("query/early", RGBA8, FETCH_QUERY, TESTS),
   CASE("query/discard", RGBA8, FETCH_QUERY | FETCH_DISCARD | FETCH_KEEP_DEPTH, DEPTH),
   CASE("query/multisample", RGBA8, FETCH_QUERY | FETCH_DEPTH_OUT, 4, TESTS),

   CASE("interlock", RGBA8, FETCH_INTERLOCK),
   CASE("interlock-multisample", RGBA8, FETCH_INTERLOCK | FETCH_DISCARD, 4, TESTS),
   CASE("emulator", RGBA8, FETCH_DUAL | FETCH_DISCARD | FETCH_DEPTH_OUT | FETCH_THEN_DRAW, DUAL,
        TESTS),

   CASE("between/nothing", RGBA8, FETCH_THEN_NOTHING),
   CASE("between/draws", RGBA8, FETCH_THEN_DRAW | FETCH_DISCARD, TESTS),
   CASE("between/clears", RGBA8, FETCH_THEN_CLEAR | FETCH_DISCARD, TESTS),
   CASE("between/blits", RGBA8, FETCH_THEN_BLIT | FETCH_DISCARD, TESTS),
   CASE("between/texturing", RGBA8, FETCH_THEN_SAMPLE | FETCH_DISCARD, TESTS),
   CASE("between/flushes", RGBA8, FETCH_THEN_FLUSH | FETCH_DISCARD, TESTS),

   ADVANCED("multiply", MULTIPLY), ADVANCED("screen", SCREEN), ADVANCED("overlay", OVERLAY),
   ADVANCED("darken", DARKEN), ADVANCED("lighten", LIGHTEN), ADVANCED("color-dodge", COLORDODGE),
   ADVANCED("color-burn", COLORBURN), ADVANCED("hard-light", HARDLIGHT),
   ADVANCED("soft-light", SOFTLIGHT), ADVANCED("difference", DIFFERENCE),
   ADVANCED("exclusion", EXCLUSION), ADVANCED("hue", HSL_HUE),
   ADVANCED("saturation", HSL_SATURATION), ADVANCED("color", HSL_COLOR),
   ADVANCED("luminosity", HSL_LUMINOSITY),
   CASE_ON(API_ES, "advanced/es", RGBA8, FETCH_DISCARD, TESTS, .advanced = GL_HARDLIGHT_KHR),
   CASE("advanced/multisample", RGBA8, 0, 4, .advanced = GL_DIFFERENCE_KHR),
   {0},
};
/* clang-format on */
