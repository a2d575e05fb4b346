/* SPDX-License-Identifier: MIT */

/* What the kernel says about the chip, from Mesa's tables of real devices. */

#ifndef SIM_KERNEL_INFO_H
#define SIM_KERNEL_INFO_H

/* The driver's name and version, and the PCI device in sysfs. */
void kernel_describe_device(void);

/* DRM_AMDGPU_INFO. Returns 0 or an errno value. */
int kernel_info(int fd, void *arg);

#endif
