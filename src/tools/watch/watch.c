/* SPDX-License-Identifier: MIT */

/* Preloaded by pops-run into every process. It says so if the program loads an OpenGL driver that
 * is not ours, as one does that brings its own or resets the environment.
 *
 * The dynamic linker's audit interface is made for this, but with it a program that has jemalloc
 * does not start.
 */

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool
is_driver(const char *path)
{
   static const char *const patterns[] = {
      "*_dri.so", "libgallium*.so", "libOSMesa*", "libvk_swiftshader.so", "libnvidia-*glcore.so*",
   };
   const char *slash = strrchr(path, '/');

   for (unsigned i = 0; i < sizeof(patterns) / sizeof(*patterns); i++) {
      if (!fnmatch(patterns[i], slash ? slash + 1 : path, 0))
         return true;
   }
   return false;
}

/* The processes of a run agree through a file, which names the last run that has been told. */
static bool
is_first_to_tell(void)
{
   const char *run = getenv("POPS_RUN_ID"), *path = getenv("POPS_RUN_TOLD");
   const int fd = run && path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
   char last[64] = "";

   if (fd < 0)
      return true;

   flock(fd, LOCK_EX);
   const bool first = read(fd, last, sizeof(last) - 1) < 0 || strcmp(last, run) != 0;
   (void)!pwrite(fd, run, strlen(run) + 1, 0);
   close(fd);
   return first;
}

/* Steam's container shows our files under other paths. */
static bool
is_among(const char *path, const char *folders)
{
   const char *slash = strrchr(path, '/');
   struct stat loaded, ours;

   while (slash && folders && *folders && !stat(path, &loaded)) {
      const size_t length = strcspn(folders, ":");
      char candidate[PATH_MAX];

      snprintf(candidate, sizeof(candidate), "%.*s%s", (int)length, folders, slash);
      if (!stat(candidate, &ours) && ours.st_dev == loaded.st_dev && ours.st_ino == loaded.st_ino)
         return true;
      folders += length + (folders[length] == ':');
   }
   return false;
}

static void
check(const char *path)
{
   static atomic_flag told;

   if (!is_driver(path))
      return;

   const char *ours = getenv("POPS_RUN_DRIVER");
   if (!ours || !strncmp(path, ours, strlen(ours)) || access(path, F_OK) ||
       is_among(path, getenv("POPS_RUN_LIBRARIES")))
      return;

   if (!atomic_flag_test_and_set(&told) && is_first_to_tell()) {
      dprintf(STDERR_FILENO, "pops-run: warning: %s loads another OpenGL driver, %s\n",
              program_invocation_short_name, path);
   }
}

static int
check_loaded(struct dl_phdr_info *library, size_t size, void *data)
{
   check(library->dlpi_name);
   return 0;
}

__attribute__((constructor, destructor)) static void
check_all(void)
{
   dl_iterate_phdr(check_loaded, NULL);
}

/* Not inlined, so that the call below it can be a jump. */
__attribute__((noinline)) static void *
before_loading(const char *path)
{
   static void *_Atomic next;
   const int error = errno;

   check_all();
   if (path)
      check(path);
   if (!next)
      next = dlsym(RTLD_NEXT, "dlopen");
   errno = error;
   return next;
}

/* dlopen() searches the run path of its caller, whom it knows by the return address. */
__attribute__((visibility("default"))) void *
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
dlopen(const char *path, int flags)
{
   return ((__typeof__(dlopen) *)before_loading(path))(path, flags);
}
