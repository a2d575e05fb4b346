/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "check.h"

const char *
outcome_name(enum outcome outcome)
{
   static const char *const names[NUM_OUTCOMES] = {"not run", "pass",  "skip",
                                                   "fail",    "crash", "timeout"};

   return names[outcome];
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

static void
print_member(FILE *file, const char *before, const char *key, const char *text)
{
   fprintf(file, "%s\"%s\": \"", before, key);
   for (const unsigned char *c = (const unsigned char *)text; *c; c++)
      fprintf(file, *c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
   fputc('"', file);
}

static const char *
boolean(bool value)
{
   return value ? "true" : "false";
}

void
report_json(FILE *file, const struct driver *driver, const struct plan *plan)
{
   const struct test_options *options = &plan->jobs[0].options;
   struct utsname system;

   uname(&system);
   print_member(file, "{\n  ", "vendor", driver->vendor);
   print_member(file, ",\n  ", "renderer", driver->renderer);
   print_member(file, ",\n  ", "driver", driver->version);
   print_member(file, ",\n  ", "kernel", system.release);
   print_member(file, ",\n  ", "machine", system.machine);
   fprintf(file,
           ",\n  \"simulated\": %s,\n  \"extensions\": {\"ARB\": %s, \"NV\": %s, \"INTEL\": %s},\n"
           "  \"size\": %u,\n  \"portable\": %s,\n  \"interlock_calls\": %s,\n  \"results\": [",
           boolean(getenv("POPS_SIM_GPU")), boolean(driver->arb), boolean(driver->nv),
           boolean(driver->intel), options->size, boolean(options->portable),
           boolean(!options->no_interlock));

   for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
      print_member(file, job == plan->jobs ? "\n    {" : ",\n    {", "name", job->name);
      print_member(file, ", ", "result", outcome_name(job->outcome));
      if (job->result.detail[0])
         print_member(file, ", ", "detail", job->result.detail);
      if (job->settles)
         print_member(file, ", ", "assumption", job->settles);
      if (job->options.timed && job->outcome == OUTCOME_PASS)
         fprintf(file, ", \"gpu_ns\": %" PRIu64, job->result.gpu_ns);
      fputc('}', file);
   }
   fputs("\n  ]\n}\n", file);
}
