/* SPDX-License-Identifier: MIT */

/* Preloaded to stop the monotonic clock. Mesa's buffer cache ages by it, which would make GPU
 * addresses, and the shaders that hold one, differ between two runs of the same driver.
 */

#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int
clock_gettime(clockid_t clock_id, struct timespec *tp)
{
   if (clock_id != CLOCK_MONOTONIC)
      return (int)syscall(SYS_clock_gettime, clock_id, tp);

   /* Far ahead, so that the kernel finds no deadline already over. */
   *tp = (struct timespec){.tv_sec = 1 << 30};
   return 0;
}
