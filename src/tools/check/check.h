/* SPDX-License-Identifier: MIT */

/* pops-check. The main process never opens the GPU: it stays able to report when a case crashes or
 * hangs.
 */

#ifndef CHECK_H
#define CHECK_H

#include "cases/framework/case.h"

struct driver {
   char vendor[128], renderer[256], version[128];
   bool arb, nv, intel, fetch, depth_fetch, advanced;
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

struct probe {
   const char *rule;
   const char *test_case; /* NULL for helper_load_case */
   const char *option;    /* of the driver, to be turned on */
   bool may_hang;
   const char *if_right, *if_wrong;
};

/* check_probes.c. It ends with an empty entry. */
extern const struct probe probes[];

/* One case with one set of options, and how it went. */
struct job {
   char name[96];
   const struct test_case *test_case;
   struct test_options options;
   bool intrawave;
   const char *settles; /* an assumption about the hardware, or NULL */
   const struct probe *probe;

   enum outcome outcome;
   bool came_out_right; /* of a probe, which passes either way */
   struct test_result result;
};

struct plan {
   struct job *jobs;
   unsigned count;
};

struct request {
   char *const *patterns;
   bool radeonsi;
   bool may_hang;
};

/* check_plan.c: the jobs whose names match a pattern, or all if there is none, safest first. Exits
 * if a pattern matches nothing.
 */
struct plan plan_create(const struct test_options *options, struct request request);

/* check_process.c: each call runs a process, for a limited number of seconds. */
bool process_identify_driver(struct driver *driver);
void process_run_job(struct job *job, unsigned timeout);

/* check_report.c */
const char *outcome_name(enum outcome outcome);
void report_job(const struct plan *plan, const struct job *job);
void report_summary(const struct plan *plan);
void report_for_pasting(const struct driver *driver, const struct plan *plan);
void report_verdicts(const struct plan *plan);
void report_driver(const struct driver *driver);

/* `running` is the job that is about to start, or NULL. */
void report_json(FILE *file, const struct driver *driver, const struct plan *plan,
                 const struct job *running);

#endif
