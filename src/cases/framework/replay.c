/* SPDX-License-Identifier: MIT */

#include "cases/framework/replay.h"

static bool
covers(const struct vertex v[3], int64_t x, int64_t y)
{
   unsigned left_of = 0;

   for (unsigned i = 0; i < 3; i++) {
      const struct vertex *a = &v[i], *b = &v[(i + 1) % 3];

      left_of += (b->x - a->x) * (y - a->y) > (b->y - a->y) * (x - a->x);
   }
   return left_of == 0 || left_of == 3;
}

static void
invoke(const struct program *program, struct invocation *in)
{
   const unsigned coverage = in->coverage;

   if (!program->desc.per_sample && !in->t->sample_shading) {
      if (coverage)
         program->desc.twin(in);
      return;
   }

   for (unsigned bit = 1; bit <= coverage; bit <<= 1) {
      in->coverage = coverage & bit;
      if (in->coverage)
         program->desc.twin(in);
   }
}

void
replay_triangle(struct test *t, const struct program *program, const struct vertex v[3])
{
   static const struct vertex centre = {SUBPIXELS / 2, SUBPIXELS / 2};
   const struct vertex *positions = test_samples(t) > 1 ? t->sample_positions : &centre;
   struct invocation in = {.t = t, .data = program->desc.data, .id = v->id, .z = v->z};
   struct vertex min = v[0], max = v[0];

   for (unsigned i = 1; i < 3; i++) {
      min = (struct vertex){MIN2(min.x, v[i].x), MIN2(min.y, v[i].y)};
      max = (struct vertex){MAX2(max.x, v[i].x), MAX2(max.y, v[i].y)};
   }

   for (in.y = min.y / SUBPIXELS; in.y <= max.y / SUBPIXELS; in.y++) {
      for (in.x = min.x / SUBPIXELS; in.x <= max.x / SUBPIXELS; in.x++) {
         in.coverage = 0;
         for (unsigned s = 0; s < test_samples(t); s++) {
            if (covers(v, in.x * SUBPIXELS + positions[s].x, in.y * SUBPIXELS + positions[s].y))
               in.coverage |= 1u << s;
         }
         invoke(program, &in);
      }
   }
}

void
replay_add_color(const struct invocation *in, uint32_t value)
{
   const struct target *target = &in->t->target;

   for (unsigned s = 0; s < target->samples; s++) {
      if (test_samples(in->t) == 1 || in->coverage & (1u << s)) {
         uint32_t *color = cell(target->color, in, s);

         *color = float_bits(bits_float(*color) + (value & 0xfff));
      }
   }
}
