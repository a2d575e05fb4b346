/* SPDX-License-Identifier: MIT */

/* The simulator, printing every context register at each draw that has POPS on. */

#include <stdio.h>

#include "common/sid.h"

#include "chip/regs.h"
#include "geometry/assembly.h"

extern __typeof__(draw_issue) real_draw_issue __asm__("__real_draw_issue");
extern __typeof__(draw_issue) printing_draw_issue __asm__("__wrap_draw_issue");

void
printing_draw_issue(const struct draw_call *call)
{
   if (FIELD(DB_SHADER_CONTROL, PRIMITIVE_ORDERED_PIXEL_SHADER)) {
      fputs("registers:", stderr);
      for (unsigned at = SI_CONTEXT_REG_OFFSET; at < SI_CONTEXT_REG_END; at += 4) {
         if (reg_file[at / 4])
            fprintf(stderr, " %x=%x", at, reg_file[at / 4]);
      }
      fputc('\n', stderr);
   }
   real_draw_issue(call);
}
