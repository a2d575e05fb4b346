/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_CACHE_H
#define POPS_RUN_CACHE_H

/* Points Mesa at a folder of our own within the user's cache. Returns it, or NULL if the user has
 * no home.
 */
const char *run_select_cache(void);

#endif
