/* SPDX-License-Identifier: MIT */

#include "chip/regs.h"

extern const struct reg_field reg_fields_GFX9[], reg_fields_GFX10[], reg_fields_GFX10_3[],
   reg_fields_GFX11[], reg_fields_GFX11_5[], reg_fields_GFX12[];

const struct reg_field *reg_fields;
uint32_t *reg_file;

enum reg_queue reg_queue;

void
regs_init(enum amd_gfx_level level)
{
   static const struct reg_field *const tables[] = {
      [GFX9] = reg_fields_GFX9,   [GFX10] = reg_fields_GFX10,     [GFX10_3] = reg_fields_GFX10_3,
      [GFX11] = reg_fields_GFX11, [GFX11_5] = reg_fields_GFX11_5, [GFX12] = reg_fields_GFX12,
   };
   reg_fields = tables[level];
   regs_select_queue(REG_QUEUE_GRAPHICS);
}

void
regs_select_queue(enum reg_queue queue)
{
   static uint32_t files[REG_QUEUE_COUNT][REG_FILE_DWORDS];
   reg_file = files[queue];
   reg_queue = queue;
}
