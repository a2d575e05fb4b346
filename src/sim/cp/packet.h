/* SPDX-License-Identifier: MIT */

/* A PM4 packet. */

#ifndef SIM_CP_PACKET_H
#define SIM_CP_PACKET_H

#include <stdint.h>

/* A packet without its header. Reading past its end stops the run. */
struct packet {
   unsigned opcode, count;
   const uint32_t *body;
};

uint32_t packet_word(const struct packet *p, unsigned index);
uint64_t packet_address(const struct packet *p, unsigned index); /* two words */

/* How many words follow the header. */
unsigned packet_body_size(uint32_t header);

typedef void packet_handler(const struct packet *p);

#endif
