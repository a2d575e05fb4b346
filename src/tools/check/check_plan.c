/* SPDX-License-Identifier: MIT */

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#include "cases/catalog.h"
#include "gl/cli.h"

#define MAX_JOBS 512

/* What the driver takes for granted although no source settles it. The ids are those of
 * docs/hardware-rules.md.
 */
static const struct {
   const char *job, *assumption;
} assumptions[] = {
   {"basic/ssbo", "EXIT-1: the done message works with what either back end leaves in M0"},
   {"state/blending", "STATE-11: the BLEND mode of OREO suits ordered shaders"},
   {"mode/sample-ordered-4x-image", "STATE-4: sample interlock may use the exposed sample count"},
   {"mode/pixel-unordered-1x-image", "OOO-2: unordered modes exclude one another as programmed"},
   {"read/ssbo", "OOO-1: in-order rasterization is enough, for read-only sections too"},
   {"state/pixel-and-sample", "STATE-9: a flush orders draws of different granularity"},
   {"raster/smooth-lines", "STATE-6: smoothing keeps pixel granularity"},
   {"intel/some-waves", "ENTER-1: a wave may skip its wait"},
   {"state/8x-depth-multisample-off", "WA-1: the drain workaround covers depth samples"},
   {"shape/depth-emulation", "HELP-1: helper lanes stay alive in the section"},
   {"intrawave/mode/pixel-ordered-4x-ssbo", "WAVE-2: the collision mask is as documented"},
};

/* Run again with intrawave collisions, which only GFX9 to GFX10.3 have; others ignore the option.
 */
static const char *const intrawave_patterns[] = {
   "basic/*",   "mode/pixel-ordered-4x-*", "mode/sample-ordered-4x-*", "memory/subgroup-vote",
   "discard/*", "shape/depth-emulation",   "shape/a-buffer",           NULL,
};

struct builder {
   struct plan plan;
   char *const *patterns;
   bool radeonsi;
};

static bool
matches(const char *const *patterns, const char *name)
{
   while (*patterns && fnmatch(*patterns, name, 0))
      patterns++;
   return *patterns;
}

static void
add(struct builder *builder, const struct test_case *test_case, struct test_options options,
    bool intrawave, const char *suffix)
{
   struct job job = {.test_case = test_case, .options = options, .intrawave = intrawave};

   snprintf(job.name, sizeof(job.name), "%s%s%s", intrawave ? "intrawave/" : "", test_case->name,
            suffix);
   for (unsigned i = 0; builder->radeonsi && i < ARRAY_SIZE(assumptions); i++) {
      if (!strcmp(job.name, assumptions[i].job))
         job.settles = assumptions[i].assumption;
   }

   if (*builder->patterns && !matches((const char *const *)builder->patterns, job.name))
      return;
   if (builder->plan.count == MAX_JOBS)
      abort();
   builder->plan.jobs[builder->plan.count++] = job;
}

static void
add_timings(struct builder *builder, const struct test_case *test_case, struct test_options options)
{
   static const char *const suffixes[2][2] = {{"/low", "/low-narrowed"},
                                              {"/heavy", "/heavy-narrowed"}};

   for (unsigned heavy = 0; heavy < 2; heavy++) {
      for (unsigned narrow = 0; narrow < 2; narrow++) {
         options.workload = heavy ? WORKLOAD_HEAVY : WORKLOAD_LOW;
         options.narrow = narrow;
         add(builder, test_case, options, false, suffixes[heavy][narrow]);
      }
   }
}

struct plan
plan_create(const struct test_options *options, bool radeonsi, char *const *patterns)
{
   struct builder builder = {{cli_alloc(MAX_JOBS, sizeof(struct job))}, patterns, radeonsi};
   const struct test_case *c;

   for (unsigned risky = 0; risky < 2; risky++) {
      for (unsigned i = 0; (c = test_case_at(i)); i++) {
         if (c->tags & TAG_SLOW || !!(c->tags & TAG_RISKY) != risky)
            continue;

         if (!options->timed)
            add(&builder, c, *options, false, "");
         else if (c->tags & TAG_BENCH)
            add_timings(&builder, c, *options);
      }
   }

   /* Last, since no driver has used this part of the hardware before. */
   for (unsigned i = 0; radeonsi && !options->timed && (c = test_case_at(i)); i++) {
      if (matches(intrawave_patterns, c->name))
         add(&builder, c, *options, true, "");
   }
   return builder.plan;
}
