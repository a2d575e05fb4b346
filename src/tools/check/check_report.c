/* SPDX-License-Identifier: MIT */

#include <json.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "check.h"

#include "gl/cli.h"

#define MAX_LISTED 5

const char *
outcome_name(enum outcome outcome)
{
   static const char *const names[NUM_OUTCOMES] = {"not run", "pass",  "skip",
                                                   "fail",    "crash", "timeout"};

   return names[outcome];
}

/* NULL unless it is a probe that got an answer. A crash or a hang is one. */
static const char *
finding(const struct job *job)
{
   if (!job->probe || job->outcome == OUTCOME_NOT_RUN || job->outcome == OUTCOME_SKIP ||
       job->outcome == OUTCOME_FAIL)
      return NULL;
   return job->came_out_right ? job->probe->if_right : job->probe->if_wrong;
}

void
report_job(const struct plan *plan, const struct job *job)
{
   printf("[%3d/%u] %-46s %s", (int)(job - plan->jobs) + 1, plan->count, job->name,
          outcome_name(job->outcome));
   if (job->outcome != OUTCOME_PASS)
      printf(": %s", job->result.detail);
   else if (job->options.timed)
      printf(" %10.1f us", job->result.gpu_ns / 1000.0);
   else if (finding(job))
      printf(": %s", finding(job));
   putchar('\n');
}

static size_t
group_length(const struct job *job)
{
   return strcspn(job->name, "/");
}

static bool
same_group(const struct job *a, const struct job *b)
{
   return !strncmp(a->name, b->name, group_length(a) + 1);
}

/* Of the jobs in the same group as that one, or of all. */
static void
print_counts(const struct plan *plan, const struct job *member)
{
   unsigned counts[NUM_OUTCOMES] = {0};

   for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
      counts[job->outcome] += !member || same_group(job, member);

   printf("%-10.*s %5u %5u %5u %8u\n", member ? (int)group_length(member) : 5,
          member ? member->name : "total", counts[OUTCOME_PASS],
          counts[OUTCOME_FAIL] + counts[OUTCOME_CRASH] + counts[OUTCOME_TIMEOUT],
          counts[OUTCOME_SKIP], counts[OUTCOME_NOT_RUN]);
}

void
report_summary(const struct plan *plan)
{
   const struct job *end = plan->jobs + plan->count;
   const char *heading = "\nAssumptions about the hardware:\n";

   printf("\n%-10s %5s %5s %5s %8s\n", "group", "pass", "fail", "skip", "not run");
   for (const struct job *job = plan->jobs; job < end; job++) {
      const struct job *first = plan->jobs;

      while (!same_group(first, job))
         first++;
      if (first == job)
         print_counts(plan, job);
   }
   print_counts(plan, NULL);

   for (const struct job *job = plan->jobs; job < end; job++) {
      if (job->settles) {
         printf("%s  %-8s %s\n", heading, outcome_name(job->outcome), job->settles);
         heading = "";
      }
   }
}

void
report_for_pasting(const struct driver *driver, const struct plan *plan)
{
   const struct job *end = plan->jobs + plan->count;
   unsigned passed = 0, listed = 0;
   struct utsname system;

   uname(&system);
   for (const struct job *job = plan->jobs; job < end; job++)
      passed += job->outcome == OUTCOME_PASS;

   printf("\nFor a bug report:\n  %s%s\n  OpenGL %s; Linux %s\n", driver->renderer,
          getenv("POPS_SIM_GPU") ? ", simulated" : "", driver->version, system.release);
   printf("  pops-check " POPS_VERSION ", %zu-bit, size %u: %u of %u pass\n", 8 * sizeof(void *),
          plan->jobs[0].options.size, passed, plan->count);

   for (const struct job *job = plan->jobs; job < end; job++) {
      if (finding(job))
         printf("  %s: %s\n", job->probe->rule, finding(job));
      else if (job->outcome >= OUTCOME_FAIL && listed++ < MAX_LISTED)
         printf("  %s: %s: %s\n", job->name, outcome_name(job->outcome), job->result.detail);
   }
   if (listed > MAX_LISTED)
      printf("  and %u more failures\n", listed - MAX_LISTED);
}

/* A probe's answer is no part of it, and intrawave collisions are off by default. */
static void
print_verdict(const struct plan *plan, const char *feature, bool fetch)
{
   unsigned counts[NUM_OUTCOMES] = {0};

   for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
      if (!job->probe && !job->intrawave && !!(job->test_case->tags & TAG_FETCH) == fetch)
         counts[job->outcome]++;
   }

   const unsigned failed = counts[OUTCOME_FAIL] + counts[OUTCOME_CRASH] + counts[OUTCOME_TIMEOUT];
   if (failed)
      printf("%s: FAILS, in %u of the cases. Do not use it here.\n", feature, failed);
   else if (!counts[OUTCOME_PASS])
      printf("%s: not checked.\n", feature);
   else if (counts[OUTCOME_NOT_RUN])
      printf("%s: not checked to the end.\n", feature);
   else
      printf("%s: works, in all %u cases that ran.\n", feature, counts[OUTCOME_PASS]);
}

void
report_verdicts(const struct plan *plan)
{
   putchar('\n');
   print_verdict(plan, "Interlock", false);
   print_verdict(plan, "Framebuffer fetch", true);
}

void
report_driver(const struct driver *driver)
{
   const struct {
      const char *name;
      bool present;
   } extensions[] = {
      {"GL_ARB_fragment_shader_interlock", driver->arb},
      {"GL_NV_fragment_shader_interlock", driver->nv},
      {"GL_INTEL_fragment_shader_ordering", driver->intel},
      {"GL_EXT_shader_framebuffer_fetch", driver->fetch},
      {"GL_ARM_shader_framebuffer_fetch_depth_stencil", driver->depth_fetch},
      {"GL_KHR_blend_equation_advanced_coherent", driver->advanced},
   };
   struct utsname system;

   uname(&system);
   printf("GPU:    %s%s\nKernel: Linux %s\nDriver: OpenGL %s\n", driver->renderer,
          getenv("POPS_SIM_GPU") ? ", simulated" : "", system.release, driver->version);
   for (unsigned i = 0; i < ARRAY_SIZE(extensions); i++)
      printf("%-7s %s\n", extensions[i].present ? "yes" : "no", extensions[i].name);
}

static void
add_text(json_object *object, const char *key, const char *text)
{
   json_object_object_add(object, key, json_object_new_string(text));
}

static void
add_flag(json_object *object, const char *key, bool value)
{
   json_object_object_add(object, key, json_object_new_boolean(value));
}

static json_object *
job_as_json(const struct job *job)
{
   json_object *object = json_object_new_object();

   add_text(object, "name", job->name);
   add_text(object, "result", outcome_name(job->outcome));
   if (job->result.detail[0])
      add_text(object, "detail", job->result.detail);
   if (job->settles)
      add_text(object, "assumption", job->settles);
   if (finding(job))
      add_text(object, "finding", finding(job));
   if (job->options.timed && job->outcome == OUTCOME_PASS)
      json_object_object_add(object, "gpu_ns", json_object_new_uint64(job->result.gpu_ns));
   return object;
}

void
report_json(FILE *file, const struct driver *driver, const struct plan *plan,
            const struct job *running)
{
   const struct test_options *options = &plan->jobs[0].options;
   json_object *report = json_object_new_object(), *extensions = json_object_new_object(),
               *results = json_object_new_array();
   struct utsname system;

   uname(&system);
   add_text(report, "vendor", driver->vendor);
   add_text(report, "renderer", driver->renderer);
   add_text(report, "driver", driver->version);
   add_text(report, "kernel", system.release);
   add_text(report, "machine", system.machine);
   add_flag(report, "simulated", getenv("POPS_SIM_GPU"));
   add_flag(extensions, "ARB", driver->arb);
   add_flag(extensions, "NV", driver->nv);
   add_flag(extensions, "INTEL", driver->intel);
   json_object_object_add(report, "extensions", extensions);
   json_object_object_add(report, "size", json_object_new_uint64(options->size));
   add_flag(report, "portable", options->portable);
   add_flag(report, "interlock_calls", !options->no_interlock);
   if (running)
      add_text(report, "stopped_during", running->name);

   for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
      json_object_array_add(results, job_as_json(job));
   json_object_object_add(report, "results", results);

   fprintf(file, "%s\n",
           json_object_to_json_string_ext(report, JSON_C_TO_STRING_PRETTY |
                                                     JSON_C_TO_STRING_SPACED |
                                                     JSON_C_TO_STRING_NOSLASHESCAPE));
   json_object_put(report);
}
