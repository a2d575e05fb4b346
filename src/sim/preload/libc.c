/* SPDX-License-Identifier: MIT */

/* Stands in for those functions of libc that can reach a GPU.
 *
 * Mesa's drm-shim does the same, but allocates memory in them, which hangs a program whose
 * allocator calls them, and knows the device by its descriptor's number, which no other process
 * can. For any file that is not ours, this allocates nothing and takes no lock.
 */

/* Both spellings of each function are defined here. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/sysmacros.h>

#include "base/status.h"
#include "kernel/entry.h"

_Static_assert(sizeof(struct stat) == sizeof(struct stat64), "the 64-bit spellings are aliases");

#define EXPORT __attribute__((visibility("default")))

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ALIAS(name, other) EXPORT extern __typeof__(name) name __attribute__((alias(#other)))
/* NOLINTEND(bugprone-macro-parentheses) */

#define NEXT(name)                                                                                 \
   ({                                                                                              \
      static __typeof__(name) *_Atomic next;                                                       \
      if (!next)                                                                                   \
         next = dlsym(RTLD_NEXT, #name);                                                           \
      (__typeof__(name) *)next;                                                                    \
   })

static const struct kernel_entry *
kernel(void)
{
   static const struct kernel_entry *_Atomic entry;

   if (!entry)
      entry = dlsym(RTLD_DEFAULT, "pops_sim_kernel");
   if (!entry) {
      /* Not $ORIGIN, which is another library's if that one wraps dlopen(). */
      char path[PATH_MAX];
      Dl_info self;

      dladdr((void *)kernel, &self);
      snprintf(path, sizeof(path), "%.*s/libpops_gpu.so",
               (int)(strrchr(self.dli_fname, '/') - self.dli_fname), self.dli_fname);

      void *library = dlopen(path, RTLD_NOW);
      if (!library) {
         fprintf(stderr, "pops-sim: cannot load the simulated GPU: %s\n", dlerror());
         _exit(SIM_EXIT_UNSUPPORTED);
      }
      entry = dlsym(library, "pops_sim_kernel");
   }
   return entry;
}

static bool
starts_with(const char *text, const char *start)
{
   return !strncmp(text, start, strlen(start));
}

/* The machine's own GPUs are hidden. The parameter is volatile since libc declares it non-null. */
static bool
is_ours(const char *volatile path)
{
   return path && (!strcmp(path, "/dev/dri") || starts_with(path, "/dev/dri/") ||
                   starts_with(path, "/sys/dev/char/226:"));
}

static enum kernel_file_kind
kind_of(int fd, struct stat *st)
{
   return NEXT(fstat)(fd, st) ? KERNEL_NOT_OURS : kernel_kind_of_file(fd, st);
}

static int
open_ours(const char *path, int flags)
{
   const struct kernel_node *node = kernel()->look_up(path);

   return node ? kernel()->open(node, flags) : -1;
}

#define MODE_ARGUMENT(flags)                                                                       \
   ({                                                                                              \
      va_list args;                                                                                \
      va_start(args, flags);                                                                       \
      const mode_t mode = va_arg(args, mode_t);                                                    \
      va_end(args);                                                                                \
      mode;                                                                                        \
   })

/* The names that libc gives its parameters are reserved.
 * NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
 */

EXPORT int
open(const char *path, int flags, ...)
{
   return is_ours(path) ? open_ours(path, flags) : NEXT(open)(path, flags, MODE_ARGUMENT(flags));
}

EXPORT int
openat(int folder, const char *path, int flags, ...)
{
   return is_ours(path) ? open_ours(path, flags)
                        : NEXT(openat)(folder, path, flags, MODE_ARGUMENT(flags));
}

EXPORT FILE *
fopen(const char *path, const char *mode)
{
   if (!is_ours(path))
      return NEXT(fopen)(path, mode);

   const int fd = open_ours(path, O_CLOEXEC);
   return fd < 0 ? NULL : fdopen(fd, mode);
}

EXPORT int
access(const char *path, int mode)
{
   if (!is_ours(path))
      return NEXT(access)(path, mode);
   return kernel()->look_up(path) ? 0 : -1;
}

static void
describe(mode_t type, struct stat *st)
{
   *st = (struct stat){
      .st_mode = type | (type == S_IFCHR ? 0666 : 0555),
      .st_nlink = 1,
      .st_rdev = type == S_IFCHR ? makedev(KERNEL_DRM_MAJOR, KERNEL_RENDER_MINOR) : 0,
   };
}

EXPORT int
stat(const char *path, struct stat *st)
{
   if (!is_ours(path))
      return NEXT(stat)(path, st);

   const struct kernel_node *node = kernel()->look_up(path);
   if (node)
      describe(node->type == S_IFLNK ? S_IFDIR : node->type, st);
   return node ? 0 : -1;
}

EXPORT int
fstat(int fd, struct stat *st)
{
   const int result = NEXT(fstat)(fd, st);
   const enum kernel_file_kind kind = result ? KERNEL_NOT_OURS : kernel_kind_of_file(fd, st);

   if (kind == KERNEL_DEVICE)
      describe(S_IFCHR, st);
   else if (kind == KERNEL_DMA_BUF)
      st->st_size -= KERNEL_TRAILER_SIZE;
   return result;
}

/* This is how programs learn a dma-buf's size. */
EXPORT off_t
lseek(int fd, off_t offset, int whence)
{
   struct stat st;

   if (whence == SEEK_END && kind_of(fd, &st) == KERNEL_DMA_BUF)
      offset -= KERNEL_TRAILER_SIZE;
   return NEXT(lseek)(fd, offset, whence);
}

EXPORT ssize_t
readlink(const char *path, char *target, size_t size)
{
   if (!is_ours(path))
      return NEXT(readlink)(path, target, size);

   const struct kernel_node *node = kernel()->look_up(path);
   if (!node || node->type != S_IFLNK) {
      errno = node ? EINVAL : ENOENT;
      return -1;
   }
   size = strnlen(node->text, size);
   memcpy(target, node->text, size);
   return (ssize_t)size;
}

EXPORT char *
realpath(const char *path, char *resolved)
{
   if (!is_ours(path))
      return NEXT(realpath)(path, resolved);
   if (!kernel()->look_up(path))
      return NULL;
   return resolved ? memcpy(resolved, path, strlen(path) + 1) : strdup(path);
}

/* A listing borrows a stream of the root folder, so that the other calls on it work. */
static struct listing {
   DIR *_Atomic stream;
   struct dirent entry;
   bool ended;
} listings[64];

static struct listing *
find_listing(DIR *stream)
{
   for (unsigned i = 0; i < sizeof(listings) / sizeof(*listings); i++) {
      if (listings[i].stream == stream)
         return &listings[i];
   }
   return NULL;
}

EXPORT DIR *
opendir(const char *path)
{
   if (!is_ours(path))
      return NEXT(opendir)(path);

   const struct kernel_node *node = kernel()->look_up(path);
   if (!node || node->type != S_IFDIR) {
      errno = node ? ENOTDIR : ENOENT;
      return NULL;
   }

   DIR *stream = NEXT(opendir)("/");
   for (struct listing *listing; stream && (listing = find_listing(NULL));) {
      if (atomic_compare_exchange_strong(&listing->stream, &(DIR *){NULL}, stream)) {
         listing->ended = false;
         listing->entry = (struct dirent){.d_ino = 1, .d_reclen = sizeof(struct dirent)};
         snprintf(listing->entry.d_name, sizeof(listing->entry.d_name), "%s", node->text);
         return stream;
      }
   }
   if (stream)
      closedir(stream);
   errno = EMFILE;
   return NULL;
}

EXPORT struct dirent *
readdir(DIR *stream)
{
   struct listing *listing = find_listing(stream);

   if (!listing)
      return NEXT(readdir)(stream);
   if (listing->ended)
      return NULL;
   listing->ended = true;
   return &listing->entry;
}

EXPORT int
closedir(DIR *stream)
{
   struct listing *listing = find_listing(stream);

   if (listing)
      listing->stream = NULL;
   return NEXT(closedir)(stream);
}

static bool
takes_ioctl(int fd, unsigned long request)
{
   const int error = errno;
   struct stat st = {0};
   bool ours = false;

   /* A real GPU's are taken too, to be refused. */
   if (_IOC_TYPE(request) == 'd' || _IOC_TYPE(request) == 'b')
      ours = kind_of(fd, &st) || (S_ISCHR(st.st_mode) && major(st.st_rdev) == KERNEL_DRM_MAJOR);
   else if (_IOC_TYPE(request) == '>')
      ours = kernel_is_sync_file(fd);

   errno = error;
   return ours;
}

EXPORT int
ioctl(int fd, unsigned long request, ...)
{
   va_list args;
   va_start(args, request);
   void *arg = va_arg(args, void *);
   va_end(args);

   return takes_ioctl(fd, request) ? kernel()->ioctl(fd, (uint32_t)request, arg)
                                   : NEXT(ioctl)(fd, request, arg);
}

EXPORT void *
mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
   struct stat st;

   if (!(flags & MAP_ANONYMOUS) && kind_of(fd, &st) == KERNEL_DEVICE) {
      fd = kernel()->resolve_mapping(fd, size, &offset);
      if (fd < 0)
         return MAP_FAILED;
   }
   return NEXT(mmap)(address, size, protection, flags, fd, offset);
}

/* What fortified programs call. */
int __open_2(const char *path, int flags), __open64_2(const char *path, int flags);
ssize_t __readlink_chk(const char *path, char *target, size_t size, size_t room);
char *__realpath_chk(const char *path, char *resolved, size_t room);

EXPORT int
__open_2(const char *path, int flags)
{
   return is_ours(path) ? open_ours(path, flags) : NEXT(__open_2)(path, flags);
}

EXPORT ssize_t
__readlink_chk(const char *path, char *target, size_t size, size_t room)
{
   return is_ours(path) && size <= room ? readlink(path, target, size)
                                        : NEXT(__readlink_chk)(path, target, size, room);
}

EXPORT char *
__realpath_chk(const char *path, char *resolved, size_t room)
{
   return is_ours(path) && room >= PATH_MAX ? realpath(path, resolved)
                                            : NEXT(__realpath_chk)(path, resolved, room);
}

ALIAS(open64, open);
ALIAS(openat64, openat);
ALIAS(__open64_2, __open_2);
ALIAS(fopen64, fopen);
ALIAS(stat64, stat);
ALIAS(fstat64, fstat);
ALIAS(lseek64, lseek);
ALIAS(readdir64, readdir);
ALIAS(mmap64, mmap);

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
