/* SPDX-License-Identifier: MIT */

/* The comparison functions of the sampler and the depth and stencil tests. */

#ifndef SIM_BASE_COMPARE_H
#define SIM_BASE_COMPARE_H

#include "base/numeric.h"

/* From NEVER (0) to ALWAYS (7), a function is the set of relations that pass. */
static inline bool
compare_passes(unsigned function, double incoming, double stored)
{
   const unsigned relation = RELATION(incoming, stored);
   return relation == REL_UNORDERED ? (function & 5) == 5 : function & relation;
}

#endif
