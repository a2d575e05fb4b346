/* SPDX-License-Identifier: MIT */

/* pops-check. The main process never opens the GPU: it stays able to report when a case crashes or
 * hangs.
 */

#ifndef CHECK_H
#define CHECK_H

#include "cases/framework/case.h"

struct driver {
   char vendor[128], renderer[256], version[128];
   bool arb, nv, intel;
};

enum outcome {
   OUTCOME_NOT_RUN,
   OUTCOME_PASS,
   OUTCOME_SKIP,
   OUTCOME_FAIL,
   OUTCOME_CRASH,
   OUTCOME_TIMEOUT,
   NUM_OUTCOMES,
};

/* One case with one set of options, and how it went. */
struct job {
   char name[96];
   const struct test_case *test_case;
   struct test_options options;
   bool intrawave;
   const char *settles; /* an assumption about the hardware, or NULL */

   enum outcome outcome;
   struct test_result result;
};

struct plan {
   struct job *jobs;
   unsigned count;
};

/* check_plan.c: the jobs whose names match a pattern, or all if there is none, safest first. */
struct plan plan_create(const struct test_options *options, bool radeonsi, char *const *patterns);

/* check_process.c: each call runs a process, for a limited number of seconds. */
bool process_identify_driver(struct driver *driver);
void process_run_job(struct job *job, unsigned timeout);

/* check_report.c */
const char *outcome_name(enum outcome outcome);
void report_job(const struct plan *plan, const struct job *job);
void report_summary(const struct plan *plan);
void report_json(FILE *file, const struct driver *driver, const struct plan *plan);

#endif
