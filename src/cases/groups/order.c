/* SPDX-License-Identifier: MIT */

#include "cases/groups/order.h"

#include "case_shaders.h"

#define SCRATCH_WORDS 80

struct order {
   const struct order_params *params;
   struct grid *sums, *latest, *color;
   bool multisample;
};

struct step {
   const struct order *order;
   const struct pass *pass;
   const struct program *program;
};

static bool
is_unordered(const struct pass *pass)
{
   return pass->mode == MODE_PIXEL_UNORDERED || pass->mode == MODE_SAMPLE_UNORDERED;
}

static bool
is_sample_interlock(const struct pass *pass)
{
   return pass->mode == MODE_SAMPLE_ORDERED || pass->mode == MODE_SAMPLE_UNORDERED;
}

static bool
runs_per_sample(const struct pass *pass)
{
   return pass->per_sample || pass->sample_shading;
}

static bool
owns_whole_pixel(const struct pass *pass)
{
   return pass->samples == 1 || pass->multisample_off ||
          !(is_sample_interlock(pass) || runs_per_sample(pass));
}

/* Pixel interlock with sample shading orders fragments although no invocation owns the pixel.
 * The text says so, but NVIDIA's driver orders each sample alone.
 */
static bool
needs_witness(const struct test *t, const struct pass *pass)
{
   return pass->mode == MODE_PIXEL_ORDERED && pass->per_sample && !t->options->portable;
}

static bool
discards(const struct invocation *in, enum discard place, uint32_t seen)
{
   const struct pass *pass = ((const struct step *)in->data)->pass;

   if (pass->discard != place)
      return false;

   switch (pass->victims) {
   case VICTIMS_LANES:
      return noise(in, 1) % 3 == 0;
   case VICTIMS_WAVES:
      return !(in->id & 4) || in->id % 3 == 0;
   case VICTIMS_LOADED:
      return seen & 2;
   default:
      /* True in practice, but the compiler cannot know. */
      return seen != noise(in, 2);
   }
}

static uint32_t
looked_up(const struct invocation *in, uint32_t old)
{
   const struct step *step = in->data;
   const uint32_t value = noise(in, 0);

   if (!step->pass->scratch)
      return value;
   return value + (old % SCRATCH_WORDS + SCRATCH_WORDS - in->id % SCRATCH_WORDS) % SCRATCH_WORDS *
                     SHADE_ROUNDS;
}

static void
update(const struct pass *pass, uint32_t *sum, uint32_t value)
{
   if (pass->role == ROLE_UPDATE)
      *sum = is_unordered(pass) ? *sum + value : fold(*sum, value);
}

/* Returns false if the invocation is discarded. */
static bool
section(const struct invocation *in, uint32_t *seen)
{
   const struct step *step = in->data;
   const struct pass *pass = step->pass;

   if (discards(in, DISCARD_BEFORE, *seen))
      return false;

   if (owns_whole_pixel(pass)) {
      uint32_t *sum = cell(step->order->sums, in, 0);

      *seen = *sum;
      if (discards(in, DISCARD_BEFORE_STORE, *seen))
         return false;
      update(pass, sum, looked_up(in, *sum) + in->coverage);

      if (discards(in, DISCARD_BETWEEN_STORES, *seen))
         return false;
      if (pass->discard == DISCARD_BETWEEN_STORES)
         *cell(step->order->sums, in, 1) = *seen;
   }

   for (unsigned s = 0; test_samples(in->t) > 1 && s < MAX_SAMPLES; s++) {
      if (in->coverage & (1u << s)) {
         uint32_t *sum = cell(step->order->sums, in, 1 + s);

         *seen ^= *sum;
         update(pass, sum, looked_up(in, *sum));
      }
   }

   if (needs_witness(in->t, pass))
      *cell(step->order->latest, in, 0) = in->id;

   return !discards(in, DISCARD_AFTER_STORE, *seen) && !discards(in, DISCARD_AFTER_END, *seen);
}

static void
twin(const struct invocation *in)
{
   const struct step *step = in->data;
   uint32_t seen = 0;

   if (step->pass->early_tests && in->z >= 192)
      return;

   if (step->pass->role == ROLE_PLAIN)
      seen = looked_up(in, in->id);
   else if (!section(in, &seen))
      return;

   if (step->pass->output == OUTPUT_BLENDED)
      replay_add_color(in, seen);
   else if (step->pass->output == OUTPUT_REPLACED)
      *cell(step->order->color, in, 0) = float_bits(seen & 0xfff);
}

static const char *
defines(struct test *t, const struct order_params *params, const struct pass *pass)
{
   const char *text = test_format(
      t,
      "#define ROLE %d\n#define DISCARD %d\n#define VICTIMS %d\n#define OUTPUT %d\n"
      "#define UNORDERED %d\n#define SCRATCH %d\n#define EARLY_TESTS %d\n#define WITNESS %d\n%s%s",
      pass->role, pass->discard, pass->victims, pass->output, is_unordered(pass),
      pass->scratch ? SCRATCH_WORDS : 0, pass->early_tests, needs_witness(t, pass),
      params->readonly && pass->role == ROLE_READ ? "#define ACCESS readonly\n" : "",
      params->uniform_address ? "uniform ivec2 u_pixel;\n#define pixel u_pixel\n" : "");

#define DEFINE_ENUM(name, values) values
#define DEFINE_VALUE(value) text = test_format(t, "%s#define %s %d\n", text, #value, value);
   ORDER_ENUMS(DEFINE_ENUM, DEFINE_VALUE)
   return text;
}

static void
create_grids(struct test *t, struct order *order, unsigned num_passes)
{
   const struct order_params *params = order->params;
   unsigned samples = 1;

   for (const struct pass *pass = params->passes; pass < params->passes + num_passes; pass++) {
      samples = MAX2(samples, pass->samples);
      if (pass->output != OUTPUT_NONE && !order->color)
         order->color = grid_create_color(t, pass->samples);
      if (needs_witness(t, pass) && !order->latest) {
         order->latest = grid_create(
            t, (struct grid_desc){.name = "latest", .storage = params->storage, .layers = 2});
      }
   }

   /* What an output that is declared but not written leaves there is undefined. */
   if (order->color && params->passes[0].output == OUTPUT_UNWRITTEN)
      order->color->desc.unchecked = true;

   const bool second_store = params->passes[0].discard == DISCARD_BETWEEN_STORES;
   order->multisample = samples > 1;
   order->sums = grid_create(t, (struct grid_desc){
                                   .name = "sums",
                                   .storage = params->storage,
                                   .layers = order->multisample || second_store ? 1 + samples : 1,
                                   .incoherent = params->incoherent,
                                });
}

/* Touches only what differs from the previous pass, to leave stale driver state in place. */
static void
set_state(struct test *t, const struct order *order, const struct pass *pass,
          const struct pass *previous)
{
   const bool new_context = pass->second_context != (previous && previous->second_context);

   if (new_context)
      draw_switch_context(t, pass->second_context);

   if (!previous || new_context || pass->samples != previous->samples ||
       pass->depth != previous->depth) {
      const bool has_color = order->color && order->color->desc.layers == pass->samples;

      /* The extensions order the fragments of one framebuffer. */
      if (previous)
         glMemoryBarrier(GL_ALL_BARRIER_BITS);
      draw_set_target(t,
                      (struct target){pass->samples, has_color ? order->color : NULL, pass->depth});
      if (pass->depth) {
         glEnable(GL_DEPTH_TEST);
         glDepthFunc(pass->early_tests ? GL_LESS : GL_ALWAYS);
         glDepthMask(!pass->early_tests);
      }
   }

   const GLboolean writes = pass->output != OUTPUT_NONE && pass->output != OUTPUT_MASKED;
   glColorMask(writes, writes, writes, writes);
   draw_set_additive(pass->output == OUTPUT_BLENDED);
   draw_set_multisample(t, !pass->multisample_off, pass->sample_shading);
}

void
order_run(struct test *t, const void *data)
{
   const struct order_params *params = data;
   const struct range scene = params->stack ? scene_stack(t, params->stack) : scene_workload(t);
   struct order order = {params};
   struct step steps[ARRAY_SIZE(params->passes)];
   unsigned count = 1;

   while (count < ARRAY_SIZE(steps) && params->passes[count].samples)
      count++;
   create_grids(t, &order, count);

   for (unsigned i = 0; i < count; i++) {
      const struct pass *pass = &params->passes[i];

      steps[i] = (struct step){&order, pass};
      steps[i].program =
         program_create(t, (struct program_desc){
                              .source = order_frag,
                              .defines = defines(t, params, pass),
                              .spelling = pass->role == ROLE_PLAIN ? SPELLING_NONE : pass->spelling,
                              .mode = pass->mode,
                              .multisample = order.multisample,
                              .per_sample = pass->per_sample,
                              .twin = twin,
                              .data = &steps[i],
                           });
   }

   const unsigned draws = params->draws ? params->draws : count > 1 ? 6 * count : 1;
   for (unsigned i = 0; i < draws; i++) {
      const struct step *step = &steps[i % count];

      set_state(t, &order, step->pass, i ? steps[(i - 1) % count].pass : NULL);
      program_set(step->program, "u_whole_pixel", owns_whole_pixel(step->pass));
      draw(t, step->program, range_part(scene, i, draws));
      if (step->pass->flush)
         glFlush();
   }
}
