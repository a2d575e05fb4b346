/* SPDX-License-Identifier: MIT */

/* Whether a screen offers the extensions. */

#include "si_pipe.h"
#include "si_pops.h"

#if AMD_LLVM_AVAILABLE
#include <llvm/Config/llvm-config.h>
#endif

bool
si_pops_screen_is_supported(const struct si_screen *sscreen)
{
#if AMD_LLVM_AVAILABLE
   const unsigned llvm_major = sscreen->use_aco ? 0 : LLVM_VERSION_MAJOR;
#else
   const unsigned llvm_major = 0;
#endif

   return si_pops_is_supported(sscreen->info.gfx_level, sscreen->info.has_graphics, llvm_major);
}
