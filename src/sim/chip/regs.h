/* SPDX-License-Identifier: MIT */

/* Registers and descriptors by name. Each generation has its own table of positions, made from
 * Mesa's register database; a field that a generation lacks reads as 0 there. */

#ifndef SIM_CHIP_REGS_H
#define SIM_CHIP_REGS_H

#include <stdint.h>

#include "common/amd_family.h"
#include "util/u_math.h"

#include "reg_ids.h"

struct reg_field {
   uint16_t dword;
   uint16_t stride; /* to the same field of the next render target, viewport or input */
   uint8_t shift;
   uint8_t width;
};

#define REG_FILE_DWORDS 0x10000

extern const struct reg_field *reg_fields;
extern uint32_t *reg_file; /* of the queue that is executing */

enum reg_queue {
   REG_QUEUE_GRAPHICS,
   REG_QUEUE_COMPUTE,
   REG_QUEUE_COUNT
};

extern enum reg_queue reg_queue;

void regs_init(enum amd_gfx_level level);
void regs_select_queue(enum reg_queue queue);

static inline uint32_t
reg_extract(const uint32_t *dwords, enum reg_id id, unsigned index)
{
   const struct reg_field *f = &reg_fields[id];
   return (uint32_t)((dwords[f->dword + index * f->stride] >> f->shift) & ((1ull << f->width) - 1));
}

#define REG(reg) reg_extract(reg_file, REG_##reg, 0)
#define REG_N(reg, n) reg_extract(reg_file, REG_##reg, n)
#define REG_FLOAT(reg) uif(REG(reg))
#define REG_ARRAY(reg) (&reg_file[reg_fields[REG_##reg].dword])
#define FIELD(reg, field) reg_extract(reg_file, REG_##reg##__##field, 0)
#define FIELD_N(reg, field, n) reg_extract(reg_file, REG_##reg##__##field, n)
#define BUF_FIELD(desc, n, name) reg_extract(desc, REG_SQ_BUF_RSRC_WORD##n##__##name, 0)
#define IMG_FIELD(desc, n, name) reg_extract(desc, REG_SQ_IMG_RSRC_WORD##n##__##name, 0)
#define SMP_FIELD(desc, n, name) reg_extract(desc, REG_SQ_IMG_SAMP_WORD##n##__##name, 0)

/* An address that two registers hold in units of 256 bytes. */
static inline uint64_t
reg_address(uint32_t low, uint32_t high)
{
   return ((uint64_t)(high & 0xff) << 32 | low) << 8;
}

#endif
