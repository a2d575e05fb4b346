/* SPDX-License-Identifier: MIT */

/* GFX10's format codes in GFX9's terms, from Mesa's register database. */

#ifndef SIM_CHIP_FORMAT_CODES_H
#define SIM_CHIP_FORMAT_CODES_H

#include <stdbool.h>
#include <stdint.h>

#define FORMAT_CODE_COUNT 512
struct format_code {
   const char *name;
   uint8_t layout, type;
   bool clamp; /* a float format that stands in for fixed-point depth */
};

extern const struct format_code format_codes_GFX10[], format_codes_GFX11[];

#endif
