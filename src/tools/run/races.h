/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_RACES_H
#define POPS_RUN_RACES_H

/* Turns the race checker on, and returns in a new process. The old one waits for that, and ends as
 * it did, but with status 72 in place of 0 if any process of the program had a race.
 */
void run_watch_for_races(void);

#endif
