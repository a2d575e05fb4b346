/* SPDX-License-Identifier: MIT */

#ifndef SIM_CHIP_GPUS_H
#define SIM_CHIP_GPUS_H

/* The chips that can be simulated, named as in Mesa's drm-shim. */
#define SIM_GPUS(X)                                                                                \
   X(vega10)                                                                                       \
   X(vega20)                                                                                       \
   X(raven)                                                                                        \
   X(raven2)                                                                                       \
   X(renoir)                                                                                       \
   X(navi10)                                                                                       \
   X(navi14)                                                                                       \
   X(navi21)                                                                                       \
   X(vangogh)                                                                                      \
   X(rembrandt)                                                                                    \
   X(raphael_mendocino)                                                                            \
   X(navi31)                                                                                       \
   X(navi33)                                                                                       \
   X(phoenix)                                                                                      \
   X(strix1)                                                                                       \
   X(gfx1201)

#endif
