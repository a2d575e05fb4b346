/* SPDX-License-Identifier: MIT */

/* Preloaded, it makes amdgpu that of Linux 6.1. */

#include <stdlib.h>
#include <xf86drm.h>

drmVersionPtr
drmGetVersion(int fd)
{
   drmVersionPtr version = calloc(1, sizeof(*version));

   if (version)
      *version = (drmVersion){.version_major = 3, .version_minor = 49};
   return version;
}
