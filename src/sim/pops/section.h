/* SPDX-License-Identifier: MIT */

/* Primitive ordered pixel shading: the unit that finds overlap and orders waves, and the judge of
 * how shaders use it. Rule ids are those of docs/hardware-rules.md. */

#ifndef SIM_POPS_H
#define SIM_POPS_H

#include "pixel.h"

/* Packing (pops_overlap.c). Adding fails if the quad must go to the next wave. */
void pops_open_wave(struct pixel_wave *p);
bool pops_add_quad(struct pixel_wave *p, const struct quad *quad);
void pops_idle(void);

/* A packer's first wave id, which depends on the seed so that ids soon wrap. */
uint64_t pops_first_id(unsigned packer);

/* Whether an overlapped wave is still in its section. */
bool pops_must_wait(const struct pixel_wave *p);

/* Writes the wave's POPS SGPRs, and returns how many there are. */
unsigned pops_launch(struct wave *w, uint32_t *sgprs);

/* GFX9 to GFX10.3. pops_sleep() returns true if it has put the wave to sleep until an exit. */
void pops_set_packer(struct wave *w, bool enabled, unsigned packer);
uint32_t pops_read_exiting_id(struct wave *w);
bool pops_sleep(struct wave *w, unsigned cycles);
void pops_message_done(struct wave *w);

/* GFX11 and later, where an export waits its turn and the event tells when that has come. The waits
 * return false if the wave has to sleep and try again. */
bool pops_await_turn(struct wave *w);
bool pops_await_export_ready(struct wave *w);
void pops_export_done(struct wave *w);

void pops_note_write(struct wave *w);
void pops_wave_end(struct wave *w);
void pops_describe(const struct wave *w);

#endif
