/* SPDX-License-Identifier: MIT */

#include "core/shader_setup.h"

#include "chip/chip.h"
#include "chip/regs.h"
#include "core/counters.h"

void
shader_setup_finish(struct shader_setup *s, uint32_t rsrc1, const uint32_t *user_data)
{
   const bool compute = s->stage == STAGE_COMPUTE;
   const unsigned vgpr_granule = s->lanes == 32 ? 8 : 4;

   s->work = race_work_latest();
   s->entry &= VM_ADDRESS_MASK;
   s->vgprs = MIN2(((rsrc1 & 63) + 1) * vgpr_granule, MAX_VGPRS);
   s->shared_vgprs = s->lanes == 64 ? MIN2(s->shared_vgprs, MAX_VGPRS - s->vgprs) : 0;
   s->float_mode = rsrc1 >> 12 & 0xff;
   s->user_count = MIN2(s->user_count, ARRAY_SIZE(s->user_data));
   memcpy(s->user_data, user_data, s->user_count * sizeof(uint32_t));
   s->stats = counters_of_shader(s->stage, s->entry, s->lanes == 64);

   const unsigned size_granule = chip.level >= GFX11 ? 256 : 1024;
   if (compute) {
      s->scratch_size = FIELD(COMPUTE_TMPRING_SIZE, WAVESIZE) * size_granule;
      s->scratch_waves = FIELD(COMPUTE_TMPRING_SIZE, WAVES);
      s->scratch_base =
         reg_address(REG(COMPUTE_DISPATCH_SCRATCH_BASE_LO), REG(COMPUTE_DISPATCH_SCRATCH_BASE_HI));
      s->border_table = reg_address(REG(TA_CS_BC_BASE_ADDR), REG(TA_CS_BC_BASE_ADDR_HI));
   } else {
      s->scratch_size = FIELD(SPI_TMPRING_SIZE, WAVESIZE) * size_granule;
      s->scratch_waves = FIELD(SPI_TMPRING_SIZE, WAVES);
      s->scratch_base = reg_address(REG(SPI_GFX_SCRATCH_BASE_LO), REG(SPI_GFX_SCRATCH_BASE_HI));
      s->border_table = reg_address(REG(TA_BC_BASE_ADDR), REG(TA_BC_BASE_ADDR_HI));
   }
}
