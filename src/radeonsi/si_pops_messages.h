/* SPDX-License-Identifier: MIT */

#ifndef SI_POPS_MESSAGES_H
#define SI_POPS_MESSAGES_H

struct si_context;

/* Says what there is to say of the bound state, to a callback that the driver has for a moment. */
void si_pops_report_bound_state(struct si_context *sctx);

#endif
