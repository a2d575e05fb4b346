/* SPDX-License-Identifier: MIT */

/* Places waves on the compute units and runs them, each on its own clock, earliest first. */

#ifndef SIM_CORE_SCHEDULER_H
#define SIM_CORE_SCHEDULER_H

#include "core/shader_setup.h"

/* Runs the chip until there is room for the group's waves, and starts them with undefined
 * registers but for the user data, which go to SGPRs from `first_user_sgpr`. */
void sched_launch(const struct shader_setup *setup, struct wave_group *group,
                  unsigned first_user_sgpr, unsigned count, struct wave **waves);

/* The wave's offset into scratch memory. */
uint32_t sched_scratch_offset(const struct wave *w, const struct shader_setup *setup);

/* Runs the earliest wave for a while. With none that can run, reports the deadlock. */
void sched_step(void);
bool sched_stage_busy(enum stage stage);
uint64_t sched_now(void);

/* Makes a waiting wave runnable, no earlier than `time`. */
void sched_wake(struct wave *w, uint64_t time);

void sched_barrier_signal(struct wave *w);
void sched_barrier_wait(struct wave *w);

/* So many instructions without any wave ending count as a hang. */
extern uint64_t sched_watchdog;

#endif
