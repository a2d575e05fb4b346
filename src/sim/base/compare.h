/* SPDX-License-Identifier: MIT */

/* The comparison functions of the sampler and the depth and stencil tests. */

#ifndef SIM_BASE_COMPARE_H
#define SIM_BASE_COMPARE_H

#include "base/numeric.h"
#include "base/speed.h"

/* From NEVER (0) to ALWAYS (7), a function is the set of relations that pass. */
static inline bool
compare_passes(unsigned function, double incoming, double stored)
{
   const unsigned relation = RELATION(incoming, stored);
   return relation == REL_UNORDERED ? (function & 5) == 5 : function & relation;
}

/* The same for four pairs, as a bit for each. */
ALWAYS_INLINE static unsigned
compare_four(unsigned function, four_floats incoming, four_floats stored)
{
   const four_ints less = incoming < stored;
   const four_ints equal = incoming == stored;
   const four_ints greater = incoming > stored;
   const four_ints passes = (less & -I32(function & 1)) | (equal & -I32(function >> 1 & 1)) |
                            (greater & -I32(function >> 2 & 1)) |
                            (~(less | equal | greater) & -I32((function & 5) == 5));
   const four_ints bits = passes & (four_ints){1, 2, 4, 8};

   return bits[0] | bits[1] | bits[2] | bits[3];
}

#endif
