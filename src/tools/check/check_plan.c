/* SPDX-License-Identifier: MIT */

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#include "cases/catalog.h"
#include "cases/groups/tables.h"
#include "gl/cli.h"

#define MAX_JOBS 512
#define MIN_PROBE_SIZE 32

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
   {"fetch/tests/equal-depths", "FETCH-1: a shader computes the depth block's depth"},
   {"fetch/multisample/4x", "FETCH-2: shaders can store to a multisampled target"},
   {"fetch/tests/stencil-out", "FETCH-3: shaders can store to depth and stencil"},
   {"fetch/format/packed", "FETCH-4: a store rounds narrow channels as the colour block does"},
   {"fetch/format/alpha-and-luminance", "FETCH-5: a store undoes the swizzle of such formats"},
   {"intrawave/mode/pixel-ordered-4x-ssbo", "WAVE-2: the collision mask is as documented"},
};

/* Run again with intrawave collisions, which only GFX9 to GFX10.3 have; others ignore the option.
 */
static const char *const intrawave_patterns[] = {
   "basic/*",   "mode/pixel-ordered-4x-*", "mode/sample-ordered-4x-*", "memory/subgroup-vote",
   "discard/*", "shape/depth-emulation",   "shape/a-buffer",           NULL,
};

static bool
matches(const char *const *patterns, const char *name)
{
   while (*patterns && fnmatch(*patterns, name, 0))
      patterns++;
   return *patterns;
}

static struct job *
add(struct plan *plan, const struct test_case *test_case, struct test_options options,
    const char *prefix, const char *name, const char *suffix)
{
   if (plan->count == MAX_JOBS)
      abort();

   struct job *job = &plan->jobs[plan->count++];
   *job = (struct job){.test_case = test_case, .options = options};
   snprintf(job->name, sizeof(job->name), "%s%s%s", prefix, name, suffix);
   return job;
}

static void
add_timings(struct plan *plan, const struct test_case *test_case, struct test_options options)
{
   static const char *const suffixes[2][2] = {{"/low", "/low-narrowed"},
                                              {"/heavy", "/heavy-narrowed"}};

   for (unsigned heavy = 0; heavy < 2; heavy++) {
      for (unsigned narrow = 0; narrow < 2; narrow++) {
         options.workload = heavy ? WORKLOAD_HEAVY : WORKLOAD_LOW;
         options.narrow = narrow;
         add(plan, test_case, options, "", test_case->name, suffixes[heavy][narrow]);
      }
   }
}

static void
add_probes(struct plan *plan, struct test_options options, bool may_hang)
{
   options.size = options.size < MIN_PROBE_SIZE ? MIN_PROBE_SIZE : options.size;

   for (const struct probe *probe = probes; probe->rule; probe++) {
      const struct test_case *c = &helper_load_case;

      for (unsigned i = 0; probe->test_case && strcmp(c->name, probe->test_case) != 0; i++)
         c = test_case_at(i);
      if (probe->may_hang == may_hang)
         add(plan, c, options, "probe/", probe->rule, "")->probe = probe;
   }
}

/* All that could be asked for, in its order. */
static struct plan
list_jobs(const struct test_options *options, bool radeonsi)
{
   struct plan plan = {cli_alloc(MAX_JOBS, sizeof(struct job))};
   const bool of_hardware = radeonsi && !options->timed;
   const struct test_case *c;

   for (unsigned risky = 0; risky < 2; risky++) {
      for (unsigned i = 0; (c = test_case_at(i)); i++) {
         if (c->tags & TAG_SLOW || !!(c->tags & TAG_RISKY) != risky)
            continue;

         if (options->timed && c->tags & TAG_BENCH)
            add_timings(&plan, c, *options);
         else
            add(&plan, c, *options, "", c->name, "");
      }
   }

   /* Last what no driver has asked of the hardware before. */
   for (unsigned may_hang = 0; of_hardware && !options->no_interlock && may_hang < 2; may_hang++)
      add_probes(&plan, *options, may_hang);
   for (unsigned i = 0; of_hardware && (c = test_case_at(i)); i++) {
      if (matches(intrawave_patterns, c->name))
         add(&plan, c, *options, "intrawave/", c->name, "")->intrawave = true;
   }
   return plan;
}

/* Whether the job runs only if a pattern selects nothing else. */
static bool
needs_asking(const struct job *job, struct request request)
{
   if (job->options.timed)
      return !(job->test_case->tags & TAG_BENCH);
   return !request.may_hang && (job->intrawave || (job->probe && job->probe->may_hang));
}

static void
select_jobs(const struct plan *plan, struct request request, const char *pattern, bool *selected)
{
   bool found = false;

   for (unsigned asked = 0; asked < 2 && !found; asked++) {
      for (unsigned i = 0; i < plan->count; i++) {
         const struct job *job = &plan->jobs[i];
         const bool named = !fnmatch(pattern, job->name, 0) ||
                            (job->options.timed && !fnmatch(pattern, job->test_case->name, 0));

         if (named && needs_asking(job, request) == asked)
            found = selected[i] = true;
      }
   }

   if (!found) {
      cli_error("no case matches '%s'; --list names them", pattern);
      exit(2);
   }
}

struct plan
plan_create(const struct test_options *options, struct request request)
{
   struct plan plan = list_jobs(options, request.radeonsi);
   bool selected[MAX_JOBS] = {0};
   unsigned count = 0;

   if (!*request.patterns)
      select_jobs(&plan, request, "*", selected);
   for (char *const *pattern = request.patterns; *pattern; pattern++)
      select_jobs(&plan, request, *pattern, selected);

   for (struct job *job = plan.jobs; job < plan.jobs + plan.count; job++) {
      for (unsigned i = 0; request.radeonsi && i < ARRAY_SIZE(assumptions); i++) {
         if (!strcmp(job->name, assumptions[i].job))
            job->settles = assumptions[i].assumption;
      }
      if (selected[job - plan.jobs])
         plan.jobs[count++] = *job;
   }
   plan.count = count;
   return plan;
}
