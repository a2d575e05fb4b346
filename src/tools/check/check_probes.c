/* SPDX-License-Identifier: MIT */

/* The rules that docs/hardware-rules.md marks as unconfirmed. Each probe takes the driver's caution
 * away, if it has one, and runs a case that would then notice.
 */

#include "check.h"

/* clang-format off */
const struct probe probes[] = {
   {"HELP-1", NULL, NULL, false,
    "a helper lane's loads came in order",
    "a helper lane's loads are not ordered"},
   {"MEM-8", "compressed/atomics", NULL, false,
    "stores and atomics kept their order on an R32UI image that may have DCC",
    "ordered atomics do not work on an image with DCC"},
   {"STATE-9", "state/pixel-and-sample", "radeonsi_pops_unsafe_no_flush", false,
    "draws of different granularity kept their order without a flush",
    "draws of different granularity need the flush"},
   {"OOO-1", "mode/pixel-ordered-1x-ssbo", "radeonsi_pops_unsafe_out_of_order", false,
    "the order held with out-of-order rasterization allowed",
    "ordered modes need in-order rasterization"},
   {"OOO-2", "mode/pixel-unordered-2x-ssbo", "radeonsi_pops_unsafe_out_of_order", false,
    "unordered sections stayed apart with out-of-order rasterization allowed",
    "unordered modes need in-order rasterization too"},
   {"STATE-11", "state/blending", "radeonsi_pops_unsafe_oreo", true,
    "the usual OREO mode worked (GFX11 and later have it)",
    "OREO must be in its BLEND mode"},
   {"WAVE-2", "mode/pixel-ordered-4x-ssbo", "radeonsi_pops_intrawave", true,
    "intrawave collisions worked (GFX9 to GFX10.3 have them)",
    "the intrawave collision mask is not as documented"},
   {0},
};
/* clang-format on */
