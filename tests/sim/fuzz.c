/* SPDX-License-Identifier: MIT */

/* Fuzzes the simulator with a real program's submissions. It is linked into a sanitized copy of the
 * simulator; before each command buffer runs, forked children each run a corrupted copy. A child
 * must finish or stop with a message. POPS_FUZZ_RUNS is the number of children.
 */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/budget.h"
#include "base/rng.h"
#include "base/stop.h"
#include "chip/regs.h"
#include "core/icache.h"
#include "core/shader_setup.h"
#include "cp/cp.h"
#include "kernel/descriptor.h"
#include "surface/texture.h"

#define WRAPS(function)                                                                            \
   extern __typeof__(function) real_##function __asm__("__real_" #function);                       \
   extern __typeof__(function) fuzz_##function __asm__("__wrap_" #function)

WRAPS(cp_execute);
WRAPS(shader_setup_finish);
WRAPS(texture_decode);

#define ENDLESS_SECONDS 60

static enum target {
   NOTHING,
   PACKETS,
   LENGTH,
   CODE,
   RANDOM_CODE,
   USER_DATA,
   DESCRIPTORS,
   TARGET_COUNT
} target;

static uint32_t
corrupt(uint32_t word)
{
   const uint32_t choices[] = {word ^ 1u << rng_below(32), word ^ rng_below(256) << rng_below(25),
                               (uint32_t)rng_next(), -rng_below(2)};
   return choices[rng_below(ARRAY_SIZE(choices))];
}

static void
corrupt_memory(uint64_t address, uint32_t dwords, unsigned count)
{
   while (dwords && count--) {
      const uint64_t at = address + 4ull * rng_below(dwords);
      vm_write(at, &(uint32_t){corrupt(vm_read32(at))}, 4);
   }
}

void
fuzz_shader_setup_finish(struct shader_setup *s, uint32_t rsrc1, const uint32_t *user_data)
{
   real_shader_setup_finish(s, rsrc1, user_data);

   if (target == CODE && rng_below(2)) {
      corrupt_memory(s->entry, icache_program_size(s->entry, s->lanes == 64) / 4, 1 + rng_below(3));
      icache_invalidate();
   } else if (target == RANDOM_CODE) {
      /* Only instructions that can run, so that the run gets through several. */
      for (uint64_t at = s->entry; at < s->entry + 128;
           at += icache_fetch(at, s->lanes == 64)->size) {
         do {
            vm_write(at, (uint64_t[]){rng_next() & (rng_next() | 0xff000000), rng_next()}, 16);
            icache_invalidate();
         } while (icache_fetch(at, s->lanes == 64)->unsupported ||
                  icache_fetch(at, s->lanes == 64)->is_last);
      }
      s->vgprs = MAX_VGPRS;
   } else if (target == USER_DATA && s->user_count && rng_below(2)) {
      uint32_t *word = &s->user_data[rng_below(s->user_count)];
      *word = corrupt(*word);
   }
}

void
fuzz_texture_decode(struct texture *t, const uint32_t desc[8])
{
   uint32_t copy[8];
   memcpy(copy, desc, sizeof(copy));
   if (target == DESCRIPTORS) {
      uint32_t *word = &copy[1 + rng_below(5)];
      *word = corrupt(*word);
   }
   real_texture_decode(t, copy);
}

static int
find_device(void)
{
   for (int fd = 0; fd < 1024; fd++) {
      if (descriptor_identify(fd).kind == KERNEL_DEVICE)
         return fd;
   }
   abort();
}

/* GPU memory is shared with the parent until it is mapped again. */
static void
detach_memory(void)
{
   const int device = find_device();
   FILE *maps = fopen("/proc/self/maps", "r");
   static char line[4096];
   uintptr_t start, end, offset;

   while (maps && fgets(line, sizeof(line), maps)) {
      if (strstr(line, "pops-sim device") &&
          sscanf(line, "%" SCNxPTR "-%" SCNxPTR " rw-s %" SCNxPTR, &start, &end, &offset) == 3 &&
          syscall(SYS_mmap, start, end - start, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, device, offset) == -1)
         abort();
   }
}

static NORETURN void
run_child(unsigned run, enum reg_queue queue, uint64_t address, uint32_t dwords)
{
   detach_memory();
   alarm(ENDLESS_SECONDS);
   budget_limit = 1u << 19;
   rng_state += run * 0x1234567ull;
   target = PACKETS + run % (TARGET_COUNT - PACKETS);

   if (target == PACKETS)
      corrupt_memory(address, dwords, 1 + rng_below(6));
   real_cp_execute(queue, address, target == LENGTH ? rng_below(2 * dwords) : dwords);
   cp_end_submission();
   _exit(EXIT_SUCCESS);
}

void
fuzz_cp_execute(enum reg_queue queue, uint64_t address, uint32_t dwords)
{
   const char *runs = getenv("POPS_FUZZ_RUNS");

   for (unsigned run = 0; runs && run < strtoul(runs, NULL, 10); run++) {
      int status = 0;
      fflush(stdout);
      const pid_t child = fork();
      if (child == 0)
         run_child(run, queue, address, dwords);

      const bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
      const int code = exited ? WEXITSTATUS(status) : -1;
      if (code != EXIT_SUCCESS && code != SIM_EXIT_FAULT && code != SIM_EXIT_UNSUPPORTED) {
         fprintf(stderr, "fuzz: run %u crashed or did not end (wait status 0x%x)\n", run, status);
         _exit(EXIT_FAILURE);
      }
      fprintf(stderr, "fuzz: status %d\n", code);
   }
   real_cp_execute(queue, address, dwords);
}
