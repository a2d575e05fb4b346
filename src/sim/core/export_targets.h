/* SPDX-License-Identifier: MIT */

/* Export targets. */

#ifndef SIM_CORE_EXPORT_TARGETS_H
#define SIM_CORE_EXPORT_TARGETS_H

enum {
   EXPORT_MRT0 = 0,
   EXPORT_MRTZ = 8,
   EXPORT_NULL = 9,
   EXPORT_POS0 = 12,
   EXPORT_PRIMITIVE = 20,
   EXPORT_DUAL_SOURCE0 = 21,
   EXPORT_PARAM0 = 32,
};

#endif
