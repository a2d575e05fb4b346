/* SPDX-License-Identifier: MIT */

/* What a 32-bit process gets in place of the simulator. Without it, that would use the real GPU. */

#include <dirent.h>
#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../base/status.h"

static _Noreturn void
refuse(void)
{
   fputs("pops-sim: not simulated: a GPU for a 32-bit process\n", stderr);
   _exit(SIM_EXIT_UNSUPPORTED);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

DIR *
opendir(const char *path)
{
   if (!strcmp(path, "/dev/dri"))
      refuse();
   return ((__typeof__(opendir) *)dlsym(RTLD_NEXT, "opendir"))(path);
}

int
ioctl(int fd, unsigned long request, ...)
{
   va_list args;
   va_start(args, request);
   void *arg = va_arg(args, void *);
   va_end(args);

   if (_IOC_TYPE(request) == 'd')
      refuse();
   return ((__typeof__(ioctl) *)dlsym(RTLD_NEXT, "ioctl"))(fd, request, arg);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
