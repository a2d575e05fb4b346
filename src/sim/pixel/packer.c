/* SPDX-License-Identifier: MIT */

#include "pixel/packer.h"

#include "backend/depth.h"
#include "backend/merge.h"
#include "backend/tiles.h"
#include "base/alloc.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "core/export_targets.h"
#include "core/scheduler.h"
#include "pixel/inputs.h"
#include "pixel/pixel_wave.h"
#include "pops/overlap.h"
#include "pops/section.h"

/* Far fewer than there are POPS wave ids. */
#define MAX_UNRETIRED 128

static struct packer {
   struct pixel_wave *open;
   struct list_head launched;
   unsigned unretired;
} packers[CHIP_MAX_PACKERS];

static struct list_head spare = {&spare, &spare};
static unsigned late_depth_waves;

static bool
tests_late(const struct draw *draw)
{
   return !draw->depth.early && (draw->depth.test || draw->depth.stencil || draw->depth.bounds);
}

static void
recycle_if_done(struct pixel_wave *p)
{
   if (p->retired && p->released) {
      race_actor_unref(p->fragments.actor);
      draw_unref(p->fragments.draw);
      list_add(&p->link, &spare);
   }
}

static void
mark_released(struct wave_group *group)
{
   struct pixel_wave *p = (struct pixel_wave *)group;
   p->released = true;
   recycle_if_done(p);
}

static void
end_wave(struct wave *w)
{
   struct pixel_wave *pixels = (struct pixel_wave *)w->group;
   struct packer *packer = &packers[pixels->packer];

   if (w->order)
      pops_wave_end(w, pixels->exported_done);
   if (!pixels->exported_done &&
       (chip.level < GFX10 || pixels->fragments.draw->pixel.has_export_space))
      stop_fault("EXPORT-1", "a pixel wave with export space ends without a final export");

   pixels->ended = true;
   list_for_each_entry_safe (struct pixel_wave, p, &packer->launched, link) {
      if (!p->ended)
         break;
      merge_fragments(&p->fragments);
      list_del(&p->link);
      packer->unretired--;
      late_depth_waves -= tests_late(p->fragments.draw);
      p->retired = true;
      recycle_if_done(p);
   }
}

static void
export_pixels(struct wave *w, const struct export_data *data)
{
   struct pixel_wave *p = (struct pixel_wave *)w->group;
   const uint64_t exec = wave_exec(w);
   const unsigned second = data->target - EXPORT_DUAL_SOURCE0;
   const bool dual = chip.level >= GFX11 && second < 2;

   if (p->exported_done)
      stop_fault("EXPORT-1", "an export follows the one with done");
   if (!dual && data->target > (chip.level >= GFX11 ? EXPORT_MRTZ : EXPORT_NULL))
      stop_fault("BAD-EXPORT", "a pixel shader exports to target %u", data->target);

   for (unsigned c = 0; c < 4 && data->target != EXPORT_NULL; c++) {
      if (data->channels[c] && !dual)
         wave_write_lanes(w, p->fragments.exports[data->target][c], data->channels[c], exec);

      /* A dual-source export holds both colours of the even pixels, or of the odd ones. */
      for (unsigned lane = 0; data->channels[c] && dual && lane < w->lanes; lane++)
         p->fragments.exports[lane & 1][c][(lane & ~1u) | second] = data->channels[c][lane];
   }

   if (chip.level >= GFX11 ? data->done : data->valid_mask)
      p->fragments.valid = exec;
   if (data->done) {
      p->exported_done = true;
      if (w->order)
         pops_export_done(w);
   }
}

static const struct stage_ops pixel_ops = {.export = export_pixels, .end = end_wave};

static void
describe_fragments(struct fragments *f, struct wave *w)
{
   struct race_actor *actor = f->actor = w->actor;

   actor->references++; /* for the colour block, which comes after the wave */
   actor->has_section = f->draw->pops.enabled;
   actor->quads = sim_alloc(f->quad_count * sizeof(*actor->quads));
   w->observed_lanes = 0;

   for (unsigned i = 0; i < f->quad_count; i++) {
      const struct quad *q = &f->quads[i];
      const struct gradients *g = &f->gradients[q->primitive];
      struct race_quad *quad = &actor->quads[i];

      *quad = (struct race_quad){q->x, q->y, .layer = g->layer, g->name.id, g->name.instance};
      for (unsigned pixel = 0; pixel < 4; pixel++) {
         quad->covered[pixel] = q->alive[pixel];
         quad->excluded[pixel] = actor->has_section ? pops_samples(f->draw, q->alive[pixel]) : 0;
         w->observed_lanes |= (uint64_t)(q->alive[pixel] != 0) << (4 * i + pixel);
      }
   }
}

static void
launch(struct packer *packer)
{
   struct pixel_wave *p = packer->open;
   struct wave *w;

   if (!p)
      return;
   packer->open = NULL;

   const bool drain = p->fragments.draw->pops.drain_on_overlap && pops_must_wait(&p->pops);
   while (packer->unretired > (drain ? 0 : MAX_UNRETIRED - 1))
      sched_step();
   sched_launch(&p->fragments.draw->pixel.shader, &p->group, 0, 1, &w);

   if (!packer->unretired++)
      list_inithead(&packer->launched);
   list_addtail(&p->link, &packer->launched);
   late_depth_waves += tests_late(p->fragments.draw);

   w->stage_ops = &pixel_ops;
   if (w->actor)
      describe_fragments(&p->fragments, w);
   pixel_write_inputs(p, w);
}

void
pixel_launch_open_waves(void)
{
   for (unsigned i = 0; i < chip.packers; i++)
      launch(&packers[i]);
}

static struct pixel_wave *
open_wave(struct draw *draw, unsigned packer)
{
   struct pixel_wave *p;
   if (list_is_empty(&spare)) {
      p = sim_alloc_lasting(sizeof(*p));
   } else {
      p = list_first_entry(&spare, struct pixel_wave, link);
      list_del(&p->link);
      memset(p, 0, offsetof(struct pixel_wave, fragments.quads));
   }

   p->group.finished = mark_released;
   p->fragments.draw = draw_ref(draw);
   p->packer = packer;
   p->fragments.valid = UINT64_MAX;
   if (draw->pops.enabled)
      pops_open_wave(&p->pops, draw, packer);
   return p;
}

static void
pack(const struct primitive *primitive, const struct quad *quad, unsigned index)
{
   struct draw *draw = primitive->draw;
   struct packer *packer = &packers[index];

   /* A quad that overlaps the open wave starts the next, unless waves resolve that themselves. */
   while (!packer->open || (draw->pops.enabled && !pops_add_quad(&packer->open->pops, quad))) {
      launch(packer);
      packer->open = open_wave(draw, index);
   }

   struct pixel_wave *p = packer->open;
   if (p->last_primitive != primitive->serial) {
      p->last_primitive = primitive->serial;
      p->prim_mask |= p->fragments.quad_count ? 1u << (15 + p->fragments.quad_count) : 0;
      p->fragments.gradients[p->primitive_count] = primitive->gradients;
      pixel_store_parameters(primitive, p->parameters[p->primitive_count++]);
   }
   p->fragments.quads[p->fragments.quad_count] = *quad;
   p->fragments.quads[p->fragments.quad_count++].primitive = p->primitive_count - 1;

   if (p->fragments.quad_count == draw->pixel.shader.lanes / 4)
      launch(packer);
}

void
pixel_add_tile(const struct primitive *p, const struct quad *quads, unsigned count)
{
   const struct draw *draw = p->draw;
   const unsigned iterations = draw->pixel.iterations;
   const unsigned packer = (quads->x / TILE_SIZE + quads->y / TILE_SIZE * 3) % chip.packers;
   const bool tests_early = draw->depth.early && depth_has_work(&draw->depth);

   /* An early test must not overtake the late tests of earlier draws. */
   while (draw->depth.early && late_depth_waves)
      sched_step();
   if (draw->depth.replaces_ranges)
      tiles_empty_ranges(draw, p->gradients.layer, quads, count);

   for (unsigned sample = 0; sample < iterations; sample++) {
      /* An invocation stands for every sample with its number modulo the iterations. */
      const unsigned own = (0xffu / BITFIELD_MASK(iterations)) << sample;
      struct depth_ports ports = DEPTH_PORTS;
      struct quad alive[QUADS_PER_TILE];
      unsigned alive_count = 0;

      for (unsigned i = 0; i < count; i++) {
         struct quad *q = &alive[alive_count];

         *q = quads[i];
         q->sample = sample;
         for (unsigned pixel = 0; pixel < 4; pixel++)
            q->alive[pixel] = quads[i].rasterized[pixel] & own;
         if (tests_early)
            depth_test(&ports, draw, &p->gradients, q, q->alive, NULL);
         alive_count += (q->alive[0] | q->alive[1] | q->alive[2] | q->alive[3]) != 0;
      }

      for (unsigned i = 0; draw->pixel.runs && i < alive_count; i++)
         pack(p, &alive[i], packer);
   }

   if (!tiles_are_affected(draw))
      return;

   /* Nor must a pass overtake the colour of earlier draws. */
   for (unsigned i = 0; draw->color.pass && i < chip.packers; i++) {
      while (packers[i].unretired)
         sched_step();
   }
   tiles_update(draw, p->gradients.layer, quads, count);
}
