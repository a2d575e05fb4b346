/* SPDX-License-Identifier: MIT */

/* The unit that orders waves, and the judge of how shaders use it. Rule ids are those of
 * docs/hardware-rules.md. Up to GFX10.3 a wave sets its packer, polls, sleeps and sends a message.
 * From GFX11 on an export waits its turn, and an event tells when that has come. */

#ifndef SIM_POPS_SECTION_H
#define SIM_POPS_SECTION_H

#include "pops/overlap.h"

/* Whether an overlapped wave is still in its section. */
bool pops_must_wait(const struct pops_wave *pops);

/* Makes the wave an ordered one, writes its POPS SGPRs, and returns how many there are. */
unsigned pops_launch(struct wave *w, struct pops_wave *pops, uint32_t *sgprs);

/* These are for ordered waves. */
void pops_export_done(struct wave *w);
void pops_wave_end(struct wave *w, bool exported_done);

#endif
