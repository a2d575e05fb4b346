/* SPDX-License-Identifier: MIT */

/* Random shaders, drawn in a random sequence with state changes between the draws. */

#include "cases/random/random_case.h"

#include "cases/random/random_shader.h"

#define MAX_SHADERS 3

static void
create_memories(struct test *t, struct random_inputs *inputs, unsigned samples)
{
   static const char *const names[MEMORIES] = {"m0", "m1", "m2", "m3"};
   static const enum storage storages[] = {STORAGE_IMAGE, STORAGE_BUFFER, STORAGE_IMAGE,
                                           STORAGE_BUFFER, STORAGE_IMAGE_BUFFER};

   for (unsigned i = 0; i < MEMORIES; i += 2) {
      const bool aliased = test_random(t, 2);
      struct grid_desc desc = {.layers = SLOTS * (samples > 1 ? 1 + samples : 1)};

      desc.storage = storages[test_random(t, ARRAY_SIZE(storages))];
      for (unsigned k = i; k < i + 2; k++) {
         desc.name = names[k];
         desc.incoherent = !aliased && test_random(t, 2);
         desc.restricted = !aliased && test_random(t, 2);

         struct grid *grid = grid_create(t, desc);
         inputs->memories[k] = grid;
         desc.view_of = aliased ? grid : NULL;
      }
   }

   inputs->tally = grid_create(t, (struct grid_desc){"tally", STORAGE_BUFFER});
}

static void
change_state(struct test *t, unsigned samples, struct grid *color)
{
   switch (test_random(t, 12)) {
   case 0:
   case 1:
      draw_set_multisample(t, !t->multisample, t->sample_shading);
      break;
   case 2:
   case 3:
      draw_set_multisample(t, t->multisample, !t->sample_shading);
      break;
   case 4:
      glFlush();
      break;
   case 5:
      /* The extensions order the fragments of one framebuffer. */
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
      if (test_random(t, 2))
         draw_set_target(t, (struct target){samples, color, test_random(t, 2)});
      else
         draw_set_target(t, (struct target){test_random(t, 2) ? samples : 1});
      break;
   default:
      break;
   }
}

static void
run_random(struct test *t, const void *params)
{
   static const unsigned sample_counts[] = {1, 1, 1, 2, 4, 4, 8};
   const uint32_t seed = hash(hash(*(const unsigned *)params + 1) + 1);

   t->random[1] = seed & 0xffff;
   t->random[2] = seed >> 16;

   const unsigned samples = sample_counts[test_random(t, ARRAY_SIZE(sample_counts))];
   const unsigned num_shaders = 1 + test_random(t, MAX_SHADERS), draws = 2 + test_random(t, 14);
   const struct range scene = range_part(scene_workload(t), 0, 2);
   struct random_shader shaders[MAX_SHADERS];
   const struct program *programs[MAX_SHADERS];
   struct random_inputs inputs;

   create_memories(t, &inputs, samples);
   for (unsigned i = 0; i < num_shaders; i++) {
      shaders[i] = random_shader_generate(t);
      programs[i] = program_create(t, (struct program_desc){
                                         .source = random_shader_print(t, &shaders[i]),
                                         .spelling = shaders[i].spelling,
                                         .mode = shaders[i].mode,
                                         .multisample = samples > 1,
                                         .per_sample = shaders[i].per_sample,
                                         .twin = random_shader_run,
                                         .data = &inputs,
                                      });
   }

   struct grid *color = grid_create_color(t, samples);
   draw_set_target(t, (struct target){samples, test_random(t, 4) ? color : NULL});
   draw_set_additive(true);

   for (unsigned i = 0; i < draws; i++) {
      const unsigned index = test_random(t, num_shaders);
      const struct random_shader *shader = &shaders[index];

      change_state(t, samples, color);
      glColorMask(shader->has_output, shader->has_output, shader->has_output, shader->has_output);

      inputs.shader = shader;
      inputs.key = hash(seed + i);
      inputs.whole_pixel = test_samples(t) == 1 || !(shader->mode == MODE_SAMPLE_ORDERED ||
                                                     shader->per_sample || t->sample_shading);
      program_set(programs[index], "u_key", inputs.key);
      program_set(programs[index], "u_whole_pixel", inputs.whole_pixel);
      draw(t, programs[index], range_part(scene, i, draws));
   }
}

struct test_case
test_case_random(const char *name, const unsigned *seed)
{
   return (struct test_case){name, TAG_EXTRA | TAG_RISKY, run_random, seed};
}
