/* SPDX-License-Identifier: MIT */

/* The formats that OpenGL can render colours to. */

#ifndef COLOR_FORMATS_H
#define COLOR_FORMATS_H

#include "gl/opengl.h"

enum format_kind {
   KIND_UNORM,
   KIND_SNORM,
   KIND_FLOAT,
   KIND_SRGB,
   KIND_UINT,
   KIND_SINT,
};

struct color_format {
   GLenum name;
   enum format_kind kind;
   /* Each channel holds this many steps above 0 exactly; an integer's step is 1. */
   unsigned steps[4];
   float rounding; /* the largest, of a value up to 1; 0 if it is too coarse to blend */
};

/* Those of the core profile. It ends with an empty entry. */
extern const struct color_format formats[];

const struct color_format *format_named(GLenum name);

/* What GLSL puts before "vec4" and "sampler". */
const char *format_prefix(const struct color_format *format);

#endif
