/* SPDX-License-Identifier: MIT */

/* Wrapping and filtering, for a whole wave. */

#ifndef SIM_SURFACE_FILTER_H
#define SIM_SURFACE_FILTER_H

#include "surface/sampler.h"
#include "surface/texture_reader.h"

void filter_sample(const struct sampler *s, const struct sample_request *r,
                   struct texture_reader *reader, uint32_t results[][4]);

#endif
