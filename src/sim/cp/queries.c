/* SPDX-License-Identifier: MIT */

#include "cp/queries.h"

#include "common/amdgpu_devices.h"
#include "common/sid.h"

#include "backend/depth.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "geometry/assembly.h"
#include "geometry/legacy_vs.h"

#define RESULT_VALID (1ull << 63)
#define MESH_STATISTICS 3

void
cp_write_occlusion_counts(uint64_t address)
{
   draw_finish_all();

   /* One render back end has done all the work. */
   uint64_t value = depth_samples_passed | RESULT_VALID;
   u_foreach_bit (backend, chip.device->dev.enabled_rb_pipes_mask) {
      vm_write(address + 16ull * backend, &value, sizeof(value));
      value = RESULT_VALID;
   }
}

void
cp_write_statistics(uint64_t address)
{
   static const uint64_t mesh[MESH_STATISTICS];

   draw_finish_all();
   vm_write(address, statistics.counts, sizeof(statistics.counts));
   if (chip.level >= GFX11)
      vm_write(address + sizeof(statistics.counts), mesh, sizeof(mesh));
}

void
cp_write_stream_counts(uint64_t address, unsigned stream)
{
   const uint64_t counts[] = {statistics.streams[stream].needed | RESULT_VALID,
                              statistics.streams[stream].written | RESULT_VALID};

   vm_write(address, counts, sizeof(counts));
}

void
cp_update_feedback_buffer(const struct packet *p)
{
   const uint32_t control = packet_word(p, 0), source = control >> 1 & 3;
   const unsigned unit = control & STRMOUT_DATA_TYPE(1) ? 4 : 1;
   uint32_t *offset = &legacy_feedback_offsets[control >> 8 & 3];

   if (control & STRMOUT_STORE_BUFFER_FILLED_SIZE)
      vm_write(packet_address(p, 1), &(uint32_t){*offset * unit}, sizeof(*offset));

   if (source == STRMOUT_OFFSET_FROM_PACKET)
      *offset = packet_word(p, 3);
   else if (source == STRMOUT_OFFSET_FROM_MEM)
      *offset = vm_read32(packet_address(p, 3)) / unit;
   else if (source != STRMOUT_OFFSET_NONE)
      stop_unsupported("a feedback buffer's offset from its filled size");
}
