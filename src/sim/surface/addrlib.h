/* SPDX-License-Identifier: MIT */

/* AMD's library of memory layouts, set up for the chip. */

#ifndef SIM_SURFACE_ADDRLIB_H
#define SIM_SURFACE_ADDRLIB_H

#include "addrlib/inc/addrinterface.h"
#include "util/macros.h"

ADDR_HANDLE addrlib(void);

/* addrlib rejects impossible surfaces by assertion or SIGTRAP. The build routes both here. */
NORETURN void addrlib_assertion(const char *text) __asm__("__wrap___assert_fail");

#endif
