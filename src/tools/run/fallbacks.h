/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_FALLBACKS_H
#define POPS_RUN_FALLBACKS_H

/* The folders of the libraries that one architecture's part of the tarball has to bring, each after
 * a colon. There are none if the system cannot run such programs at all.
 */
const char *run_needed_fallbacks(const char *part);

#endif
