/* SPDX-License-Identifier: MIT */

/* Ordering for a wave whose draw has POPS off, or that is no pixel wave. */

#ifndef SIM_CORE_UNORDERED_H
#define SIM_CORE_UNORDERED_H

#include "core/wave.h"

extern const struct order_ops unordered_ops;

#endif
