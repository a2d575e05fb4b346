/* SPDX-License-Identifier: MIT */

/* Damages the driver's output on its way into the simulator, for draws that have POPS on.
 *
 * POPS_DAMAGE holds one edit a line, its fields separated by tabs:
 *
 *   register  OFFSET  KEEP  SET      the value becomes (value & KEEP) | SET
 *   event     TYPE                   removes such EVENT_WRITE packets, once POPS has been on
 *   drop      PATTERN                removes matching instructions of the pixel shader
 *   repeat    PATTERN
 *   flip      PATTERN  MASK  MASK    flips bits of their first two dwords
 *   before    PATTERN  DWORD DWORD   inserts up to two dwords; so does "after"
 *
 * A pattern is an extended regular expression that must match up to the end of the disassembly so
 * far, whose instructions are joined by ";". With a leading "1", only its first match counts.
 */

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/stop.h"
#include "chip/regs.h"
#include "core/icache.h"
#include "core/scheduler.h"
#include "cp/packet.h"
#include "cp/sync.h"
#include "geometry/assembly.h"
#include "isa/names.h"

extern __typeof__(draw_issue) real_draw_issue __asm__("__real_draw_issue");
extern __typeof__(draw_issue) damaged_draw_issue __asm__("__wrap_draw_issue");
extern __typeof__(cp_event_write) real_event_write __asm__("__real_cp_event_write");
extern __typeof__(cp_event_write) damaged_event_write __asm__("__wrap_cp_event_write");
extern __typeof__(cp_acquire_mem) real_acquire_mem __asm__("__real_cp_acquire_mem");
extern __typeof__(cp_acquire_mem) damaged_acquire_mem __asm__("__wrap_cp_acquire_mem");

static bool flush_dropped; /* since the last draw */

#define MAX_EDITS 8
#define MAX_DWORDS 8192
#define PRIVATE_CODE 0x7000000000ull /* where no driver allocates */

static struct edit {
   const char *action;
   regex_t pattern;
   bool once, spent, reported;
   uint32_t offset, values[2];
} edits[MAX_EDITS];
static unsigned edit_count;

static uint32_t
next_number(char **line)
{
   const char *field = strsep(line, "\t");
   return field ? strtoul(field, NULL, 0) : 0;
}

static void
parse_edits(char *text)
{
   for (char *line; edit_count < MAX_EDITS && (line = strsep(&text, "\n")) && *line;) {
      struct edit *e = &edits[edit_count++];
      char pattern[512];

      e->action = strsep(&line, "\t");
      if (!strcmp(e->action, "register")) {
         e->offset = next_number(&line);
      } else if (strcmp(e->action, "event") != 0) {
         const char *given = strsep(&line, "\t");
         e->once = given && isa_skip(&given, "1");
         snprintf(pattern, sizeof(pattern), "(%s)$", given ? given : "(");
         if (regcomp(&e->pattern, pattern, REG_EXTENDED | REG_NOSUB))
            abort();
      }
      e->values[0] = next_number(&line);
      e->values[1] = next_number(&line);
   }
}

/* A knock-out proves nothing unless it changed something, so each edit says when it does. */
static void
report(struct edit *e)
{
   if (!e->reported)
      fprintf(stderr, "damage: edit %u applied\n", (unsigned)(e - edits));
   e->reported = true;
}

static struct edit *
matching(const char *action, const char *history)
{
   for (struct edit *e = edits; e < edits + edit_count; e++) {
      if (!strcmp(e->action, action) && !e->spent && !regexec(&e->pattern, history, 0, NULL, 0)) {
         e->spent = e->once;
         report(e);
         return e;
      }
   }
   return NULL;
}

static unsigned
insert(const struct edit *e, uint32_t *out)
{
   if (e)
      memcpy(out, e->values, sizeof(e->values));
   return e ? 1 + (e->values[0] >> 26 == 0x3e) : 0; /* an export has two dwords */
}

static void
rewrite(uint64_t entry, unsigned size, bool wave64, uint32_t *out)
{
   static unsigned start_of[MAX_DWORDS], place_of[MAX_DWORDS];
   static char history[MAX_DWORDS * 64];
   unsigned length = 0, n = 0;

   for (unsigned i = 0; i < edit_count; i++)
      edits[i].spent = false;

   for (unsigned at = 0; at < size; at += icache_fetch(entry + at, wave64)->size) {
      const struct inst *inst = icache_fetch(entry + at, wave64);
      length += snprintf(history + length, 128, ";%.120s", inst->text);

      start_of[at / 4] = n;
      n += insert(matching("before", history), &out[n]);
      place_of[at / 4] = n;

      const struct edit *flip = matching("flip", history);
      const unsigned copies = matching("drop", history) ? 0 : matching("repeat", history) ? 2 : 1;
      for (unsigned i = 0; i < copies * inst->size / 4; i++) {
         const unsigned word = i % (inst->size / 4);
         out[n++] = inst->raw[word] ^ (flip && word < 2 ? flip->values[word] : 0);
      }
      if (!copies)
         place_of[at / 4] = UINT32_MAX;
      n += insert(matching("after", history), &out[n]);
   }

   for (unsigned at = 0; at < size; at += icache_fetch(entry + at, wave64)->size) {
      const struct inst *inst = icache_fetch(entry + at, wave64);
      const unsigned place = place_of[at / 4];
      if (inst->is_branch && place != UINT32_MAX)
         out[place] = (out[place] & ~0xffffu) |
                      ((start_of[(inst->branch_target - entry) / 4] - place - 1) & 0xffff);
   }
}

/* Points the draw at an edited copy of its pixel shader. */
static void
damage_shader(void)
{
   static struct {
      uint32_t original[MAX_DWORDS / 4];
      uint64_t copy;
   } last;
   static uint64_t next_copy = PRIVATE_CODE;
   const uint64_t entry = reg_address(REG(SPI_SHADER_PGM_LO_PS), REG(SPI_SHADER_PGM_HI_PS));
   const bool wave64 = !FIELD(SPI_PS_IN_CONTROL, PS_W32_EN);
   const unsigned size = icache_program_size(entry, wave64);
   uint32_t code[ARRAY_SIZE(last.original)] = {0};

   if (size > sizeof(code))
      stop_unsupported("damaging a shader of %u bytes", size);
   vm_read(entry, code, size);

   if (memcmp(code, last.original, sizeof(code)) != 0) {
      const size_t bytes = MAX_DWORDS * sizeof(uint32_t);
      uint32_t *out = sim_alloc(bytes);
      rewrite(entry, size, wave64, out);
      memcpy(last.original, code, sizeof(code));
      vm_map(vm_selected(), last.copy = next_copy, bytes, out, NULL, false);
      next_copy += bytes;
   }
   *REG_ARRAY(SPI_SHADER_PGM_LO_PS) = last.copy >> 8;
   *REG_ARRAY(SPI_SHADER_PGM_HI_PS) = 0;
}

void
damaged_draw_issue(const struct draw_call *call)
{
   static uint32_t saved[REG_FILE_DWORDS];
   static char *text;
   const char *given = getenv("POPS_DAMAGE");

   if (!given || !FIELD(DB_SHADER_CONTROL, PRIMITIVE_ORDERED_PIXEL_SHADER)) {
      flush_dropped = false;
      real_draw_issue(call);
      return;
   }
   if (!text) {
      parse_edits(text = strdup(given));
      sched_watchdog = 1u << 22;
   }

   memcpy(saved, reg_file, sizeof(saved));
   damage_shader();
   for (struct edit *e = edits; e < edits + edit_count; e++) {
      uint32_t *value = &reg_file[e->offset / 4 % REG_FILE_DWORDS];
      if (e->offset && *value != ((*value & e->values[0]) | e->values[1])) {
         *value = (*value & e->values[0]) | e->values[1];
         report(e);
      }
   }
   flush_dropped = false;
   real_draw_issue(call);
   memcpy(reg_file, saved, sizeof(saved));
}

void
damaged_event_write(const struct packet *p)
{
   for (struct edit *e = edits; e < edits + edit_count; e++) {
      if (!strcmp(e->action, "event") && e->values[0] == (packet_word(p, 0) & 63)) {
         report(e);
         flush_dropped = true;
         return;
      }
   }
   real_event_write(p);
}

/* A flush that was part of a barrier, as for reading the result, is made up for. */
void
damaged_acquire_mem(const struct packet *p)
{
   if (flush_dropped)
      cp_wait_idle();
   flush_dropped = false;
   real_acquire_mem(p);
}
