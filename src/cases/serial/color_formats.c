/* SPDX-License-Identifier: MIT */

#include "cases/serial/color_formats.h"

/* clang-format off */
#define FAMILY(suffix, kind, steps, rounding)                           \
   {GL_R##suffix, kind, {steps, steps, steps, steps}, rounding},        \
   {GL_RG##suffix, kind, {steps, steps, steps, steps}, rounding},       \
   {GL_RGBA##suffix, kind, {steps, steps, steps, steps}, rounding}

const struct color_format formats[] = {
   FAMILY(8, KIND_UNORM, 255, 1.0f / 255),
   FAMILY(16, KIND_UNORM, 65535, 1.0f / 2048),
   FAMILY(8_SNORM, KIND_SNORM, 127, 1.0f / 127),
   FAMILY(16_SNORM, KIND_SNORM, 32767, 1.0f / 2048),
   FAMILY(16F, KIND_FLOAT, 1024, 1.0f / 1024),
   FAMILY(32F, KIND_FLOAT, 65536, 1.0f / 65536),
   FAMILY(8UI, KIND_UINT, 255, 0),
   FAMILY(16UI, KIND_UINT, 65535, 0),
   FAMILY(32UI, KIND_UINT, 0xfffffffe, 0),
   FAMILY(8I, KIND_SINT, 127, 0),
   FAMILY(16I, KIND_SINT, 32767, 0),
   FAMILY(32I, KIND_SINT, 0x7fffffff, 0),
   {GL_RGB8, KIND_UNORM, {255, 255, 255, 255}, 1.0f / 255},
   {GL_RGB16F, KIND_FLOAT, {1024, 1024, 1024, 1024}, 1.0f / 1024},
   {GL_SRGB8_ALPHA8, KIND_SRGB, {255, 255, 255, 255}, 1.0f / 112},
   {GL_RGB565, KIND_UNORM, {31, 63, 31, 255}, 1.0f / 31},
   {GL_RGBA4, KIND_UNORM, {15, 15, 15, 15}, 0},
   {GL_RGB5_A1, KIND_UNORM, {31, 31, 31, 1}, 0},
   {GL_RGB10_A2, KIND_UNORM, {1023, 1023, 1023, 3}, 0},
   {GL_RGB10_A2UI, KIND_UINT, {1023, 1023, 1023, 3}, 0},
   {GL_R11F_G11F_B10F, KIND_FLOAT, {64, 64, 32, 256}, 1.0f / 32},
   {0},
};

static const struct color_format compatibility_formats[] = {
   {GL_ALPHA8, KIND_UNORM, {255, 255, 255, 255}, 1.0f / 255},
   {GL_LUMINANCE8, KIND_UNORM, {255, 255, 255, 255}, 1.0f / 255},
   {GL_LUMINANCE8_ALPHA8, KIND_UNORM, {255, 255, 255, 255}, 1.0f / 255},
   {GL_INTENSITY8, KIND_UNORM, {255, 255, 255, 255}, 1.0f / 255},
};
/* clang-format on */

const struct color_format *
format_named(GLenum name)
{
   const struct color_format *format = formats;

   for (unsigned i = 0; i < sizeof(compatibility_formats) / sizeof(*format); i++) {
      if (compatibility_formats[i].name == name)
         return &compatibility_formats[i];
   }
   while (format->name && format->name != name)
      format++;
   return format;
}

const char *
format_prefix(const struct color_format *format)
{
   return format->kind == KIND_UINT ? "u" : format->kind == KIND_SINT ? "i" : "";
}
