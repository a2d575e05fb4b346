/* SPDX-License-Identifier: MIT */

#include "geometry/tessellation.h"

#include "gallium/auxiliary/tessellator/p_tessellator.h"

#include "base/budget.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "core/scheduler.h"
#include "geometry/legacy_gs.h"
#include "geometry/pipeline.h"

#define MESSAGE_HS_TESSFACTOR 2

/* The values of VGT_TF_PARAM's fields. */
enum {
   DOMAIN_LINES,
   DOMAIN_TRIANGLE,
   DOMAIN_QUAD,
};
enum {
   PARTITION_INTEGER,
   PARTITION_ODD = 2,
   PARTITION_EVEN,
};
enum {
   OUTPUT_POINTS,
   OUTPUT_LINES,
   OUTPUT_CLOCKWISE,
   OUTPUT_COUNTERCLOCKWISE,
};

static struct {
   struct wave_group group;
   struct draw *draw;
   unsigned count;
   bool has_common_factor;
   float common_factor;
   uint32_t indices[BATCH_SIZE];
   struct {
      uint32_t instance, id;
   } patches[BATCH_SIZE];
} hull;

static unsigned buffers_used;

/* From GFX11 on, a group can say that all its factors are 0 or 1, and not store them. */
static bool
take_message(struct wave *w, unsigned message)
{
   hull.has_common_factor = true;
   hull.common_factor = (float)(w->sgprs[SGPR_M0] & 1);
   return message == MESSAGE_HS_TESSFACTOR && chip.level >= GFX11;
}

static const struct stage_ops hull_ops = {.message = take_message};

static void
start_wave(const struct tessellation_state *t, struct wave *w, uint32_t buffer, unsigned wave_count)
{
   const unsigned first = w->index_in_group * w->lanes;
   const unsigned inputs = batch_share(w, hull.count * t->input_points);
   const unsigned outputs = batch_share(w, hull.count * t->output_points);

   w->stage_ops = &hull_ops;
   memcpy(w->sgprs, t->hull.system_address, sizeof(t->hull.system_address));
   w->sgprs[2] = buffer;
   w->sgprs[3] = inputs | outputs << 8 | w->index_in_group << 24 | wave_count << 28;
   w->sgprs[4] = 0; /* where its factors go */
   w->sgprs[5] = chip.level >= GFX11 ? w->index_in_group : sched_scratch_offset(w, &t->hull.shader);

   for (unsigned i = 0; i < outputs; i++) {
      const unsigned patch = (first + i) / t->output_points;

      w->vgprs[0][i] = hull.patches[patch].id;
      w->vgprs[1][i] = patch | (first + i) % t->output_points << 8;
   }

   const unsigned base = !outputs && chip.misplaces_hull_vgprs ? 0 : 2;
   const unsigned instance = chip.level >= GFX12 ? 1 : chip.level >= GFX10 ? 3 : 2;
   for (unsigned i = 0; i < inputs; i++) {
      w->vgprs[base][i] = hull.indices[first + i];
      if (chip.level < GFX11)
         w->vgprs[base + 1][i] = first + i;
      w->vgprs[base + instance][i] = hull.patches[(first + i) / t->input_points].instance;
   }
}

static struct pipe_tessellator *
get_tessellator(const struct tessellation_state *t)
{
   static const enum mesa_prim domains[] = {MESA_PRIM_LINES, MESA_PRIM_TRIANGLES, MESA_PRIM_QUADS};
   static struct pipe_tessellator
      *made[DOMAIN_QUAD + 1][PARTITION_EVEN + 1][OUTPUT_COUNTERCLOCKWISE + 1];

   if (t->domain > DOMAIN_QUAD || t->partitioning == 1 || t->partitioning > PARTITION_EVEN ||
       t->output > OUTPUT_COUNTERCLOCKWISE ||
       (t->output != OUTPUT_POINTS && (t->output == OUTPUT_LINES) != (t->domain == DOMAIN_LINES)))
      stop_unsupported("tessellating domain %u with partitioning %u into topology %u", t->domain,
                       t->partitioning, t->output);

   struct pipe_tessellator **tessellator = &made[t->domain][t->partitioning][t->output];
   if (!*tessellator) {
      *tessellator =
         p_tess_init(domains[t->domain],
                     t->partitioning == PARTITION_ODD    ? PIPE_TESS_SPACING_FRACTIONAL_ODD
                     : t->partitioning == PARTITION_EVEN ? PIPE_TESS_SPACING_FRACTIONAL_EVEN
                                                         : PIPE_TESS_SPACING_EQUAL,
                     t->output == OUTPUT_CLOCKWISE, t->output == OUTPUT_POINTS);
   }
   return *tessellator;
}

static struct pipe_tessellation_factors
read_factors(const struct tessellation_state *t, unsigned patch)
{
   const unsigned count = 2 * (t->domain + 1);
   float f[6];

   for (unsigned i = 0; i < ARRAY_SIZE(f); i++)
      f[i] = hull.common_factor;
   if (!hull.has_common_factor)
      vm_read(t->factors + sizeof(float) * count * patch, f, sizeof(float) * count);

   if (t->domain == DOMAIN_LINES)
      return (struct pipe_tessellation_factors){{f[1], f[0]}};
   if (t->domain == DOMAIN_TRIANGLE)
      return (struct pipe_tessellation_factors){{f[0], f[1], f[2]}, {f[3]}};
   return (struct pipe_tessellation_factors){{f[0], f[1], f[2], f[3]}, {f[4], f[5]}};
}

static void
tessellate(const struct tessellation_state *t, unsigned patch, uint32_t buffer)
{
   struct pipe_tessellator *tessellator = get_tessellator(t);
   const struct pipe_tessellation_factors factors = read_factors(t, patch);
   struct pipe_tessellator_data mesh = {0};
   struct input_primitive p = {MIN2(t->output + 1, 3), .id = hull.patches[patch].id, .edges = 7,
                               .patches = buffer};

   p_tessellate(tessellator, &factors, &mesh);
   budget_spend(mesh.num_indices);

   for (unsigned first = 0; first + p.count <= mesh.num_indices; first += p.count) {
      for (unsigned c = 0; c < p.count; c++) {
         const uint32_t point = mesh.indices[first + c];

         p.vertices[c] = (struct vertex_input){point, patch, p.id, mesh.domain_points_u[point],
                                               mesh.domain_points_v[point]};
      }
      legacy_gs_add(hull.draw, &p);
   }
}

void
tessellation_close_group(void)
{
   if (!hull.count)
      return;

   const struct tessellation_state *t = &hull.draw->geometry.tessellation;
   const unsigned threads = hull.count * MAX2(t->input_points, t->output_points);
   const unsigned wave_count = DIV_ROUND_UP(threads, t->hull.shader.lanes);
   struct wave *waves[BATCH_SIZE / 32];

   if (buffers_used >= t->buffer_count) {
      legacy_gs_close_batch();
      geometry_finish_all();
      buffers_used = 0;
   }
   const uint32_t buffer = buffers_used++ * t->buffer_size;

   draw_count(hull.draw, STAT_VERTEX_INVOCATIONS, (uint64_t)hull.count * t->input_points);
   draw_count(hull.draw, STAT_PATCHES, hull.count);
   hull.has_common_factor = false;
   sched_launch(&t->hull.shader, &hull.group, 8, wave_count, waves);
   for (unsigned i = 0; i < wave_count; i++)
      start_wave(t, waves[i], buffer, wave_count);
   while (hull.group.occupied)
      sched_step();

   for (unsigned patch = 0; patch < hull.count; patch++)
      tessellate(t, patch, buffer);
   hull.count = 0;
}

void
tessellation_add(struct draw *draw, const uint32_t *indices, uint32_t instance, uint32_t id)
{
   const struct tessellation_state *t = &draw->geometry.tessellation;

   hull.draw = draw;
   memcpy(&hull.indices[(size_t)hull.count * t->input_points], indices,
          t->input_points * sizeof(*indices));
   hull.patches[hull.count].instance = instance;
   hull.patches[hull.count].id = id;
   if (++hull.count == t->hull.max_primitives)
      tessellation_close_group();
}
