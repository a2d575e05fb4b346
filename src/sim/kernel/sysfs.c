/* SPDX-License-Identifier: MIT */

#include "kernel/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>

#include "common/amdgpu_devices.h"

#include "chip/chip.h"
#include "kernel/client.h"
#include "kernel/file_kind.h"

#define NODE "renderD128"
#define SYS "/sys/dev/char/226:128"

static char device_id[16], revision[16];

static const struct {
   const char *path;
   struct kernel_node node;
} nodes[] = {
   {"/dev/dri", {S_IFDIR, NODE}},
   {"/dev/dri/", {S_IFDIR, NODE}},
   {"/dev/dri/" NODE, {S_IFCHR}},
   {SYS, {S_IFDIR, "device"}},
   {SYS "/uevent", {S_IFREG, "MAJOR=226\nMINOR=128\nDEVNAME=dri/" NODE "\n"}},
   {SYS "/device", {S_IFDIR, "drm"}},
   {SYS "/device/drm", {S_IFDIR, NODE}},
   {SYS "/device/subsystem", {S_IFLNK, "../../../bus/pci"}},
   {SYS "/device/uevent", {S_IFREG, "DRIVER=amdgpu\nPCI_SLOT_NAME=0000:04:00.0\n"}},
   {SYS "/device/vendor", {S_IFREG, "0x1002\n"}},
   {SYS "/device/device", {S_IFREG, device_id}},
   {SYS "/device/revision", {S_IFREG, revision}},
   {SYS "/device/subsystem_vendor", {S_IFREG, "0x1002\n"}},
   {SYS "/device/subsystem_device", {S_IFREG, "0x0000\n"}},
};

void
sysfs_init(void)
{
   snprintf(device_id, sizeof(device_id), "0x%04x\n", chip.device->dev.device_id);
   snprintf(revision, sizeof(revision), "0x%02x\n", chip.device->dev.pci_rev);
}

const struct kernel_node *
sysfs_look_up(const char *path)
{
   for (unsigned i = 0; i < ARRAY_SIZE(nodes); i++) {
      if (!strcmp(nodes[i].path, path))
         return &nodes[i].node;
   }
   errno = ENOENT;
   return NULL;
}

int
sysfs_open(const struct kernel_node *node, int flags)
{
   if (node->type == S_IFCHR)
      return descriptor_create(KERNEL_DEVICE, CLIENT_MEMORY_SIZE, flags & O_CLOEXEC);
   if (node->type != S_IFREG) {
      errno = EACCES;
      return -1;
   }

   const int fd = memfd_create("pops-sim sysfs", flags & O_CLOEXEC ? MFD_CLOEXEC : 0);
   if (fd >= 0 && pwrite(fd, node->text, strlen(node->text), 0) < 0) {
      close(fd);
      return -1;
   }
   return fd;
}
