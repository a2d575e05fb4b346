/* SPDX-License-Identifier: MIT */

#include "race/shadow.h"

#include <stdlib.h>

#include "util/hash_table.h"

#include "base/alloc.h"
#include "memory/vm.h"
#include "race/findings.h"
#include "race/handover.h"
#include "race/judge.h"

#define MAX_SHIFT 4
#define RECENT_PAGES 1024

enum slot {
   SLOT_STORE,
   SLOT_ATOMIC,
   SLOT_LOAD,
   SLOT_OTHER_LOAD,
   SLOTS,
};

/* A cell is as large as the page's smallest access. Most pages need only some of the arrays. */
struct page {
   uint64_t number;
   unsigned shift;
   race_mark *marks[SLOTS];
   uint8_t *stored; /* what the last store wrote */
};

static struct hash_table_u64 *pages;
static struct page *recent[RECENT_PAGES];

static struct page *
find_page(uint64_t number, bool create)
{
   struct page **known = &recent[number % RECENT_PAGES];

   if (*known && (*known)->number == number)
      return *known;
   if (!pages)
      pages = _mesa_hash_table_u64_create(NULL);

   *known = _mesa_hash_table_u64_search(pages, number);
   if (!*known && create) {
      *known = sim_alloc(sizeof(**known));
      **known = (struct page){number, MAX_SHIFT};
      _mesa_hash_table_u64_insert(pages, number, *known);
   }
   return *known;
}

static race_mark
get_mark(const struct page *page, enum slot slot, unsigned cell)
{
   return page->marks[slot] ? page->marks[slot][cell] : 0;
}

static void
set_mark(struct page *page, enum slot slot, unsigned cell, race_mark mark)
{
   const race_mark old = get_mark(page, slot, cell);

   if (old == mark)
      return;
   if (!page->marks[slot])
      page->marks[slot] = sim_alloc((VM_PAGE_SIZE >> page->shift) * sizeof(race_mark));

   page->marks[slot][cell] = mark;
   if (mark)
      race_event_of(mark)->references++;
   if (old)
      race_event_unref(race_event_of(old));
}

static void
drop_marks(struct page *page)
{
   for (unsigned slot = 0; slot < SLOTS; slot++) {
      for (unsigned cell = 0; page->marks[slot] && cell < VM_PAGE_SIZE >> page->shift; cell++)
         set_mark(page, slot, cell, 0);
      free(page->marks[slot]);
   }
}

static void
split_cells(struct page *page, unsigned shift)
{
   struct page coarse = *page;

   *page = (struct page){coarse.number, shift, .stored = coarse.stored};
   for (unsigned slot = 0; slot < SLOTS; slot++) {
      for (unsigned cell = 0; coarse.marks[slot] && cell < VM_PAGE_SIZE >> shift; cell++)
         set_mark(page, slot, cell, coarse.marks[slot][cell >> (coarse.shift - shift)]);
   }
   drop_marks(&coarse);
}

static void
check(race_mark earlier, race_mark mark, uint64_t address)
{
   if (!earlier || earlier == mark)
      return;

   race_mark pair[2] = {earlier, mark};
   const enum race_cause cause = race_judge(pair, address);

   if (cause != RACE_NONE)
      race_add_finding(pair, cause, address);
}

/* Two loads that nothing orders are enough: a store races with one, whoever makes it. */
static void
add_load(struct page *page, unsigned cell, race_mark mark)
{
   const race_mark first = get_mark(page, SLOT_LOAD, cell);
   const race_mark second = get_mark(page, SLOT_OTHER_LOAD, cell);

   if (!first || (race_event_of(first) != race_event_of(mark) && race_precedes(first, mark)))
      set_mark(page, SLOT_LOAD, cell, mark);
   else if (first != mark && (!second || race_event_of(second) != race_event_of(mark)))
      set_mark(page, SLOT_OTHER_LOAD, cell, mark);
}

static void
check_cell(const struct page *page, unsigned cell, race_mark mark, const void *data)
{
   const struct race_event *event = race_event_of(mark);
   const unsigned offset = cell << page->shift;
   const uint64_t address = page->number * VM_PAGE_SIZE + offset;
   const race_mark store = get_mark(page, SLOT_STORE, cell);

   if (store && race_event_of(store)->source == RACE_COLOR) {
      if (event->source != RACE_COLOR)
         check(store, mark, address);
   } else if (store && (!data || memcmp(page->stored + offset, data, 1u << page->shift) != 0)) {
      check(store, mark, address);
   }

   if (event->kind != RACE_ATOMIC)
      check(get_mark(page, SLOT_ATOMIC, cell), mark, address);
   if (event->kind != RACE_LOAD) {
      check(get_mark(page, SLOT_LOAD, cell), mark, address);
      check(get_mark(page, SLOT_OTHER_LOAD, cell), mark, address);
   }
}

static void
add_to_cell(struct page *page, unsigned cell, race_mark mark, const void *data)
{
   const enum race_kind kind = race_event_of(mark)->kind;

   if (kind == RACE_LOAD) {
      add_load(page, cell, mark);
   } else if (kind == RACE_ATOMIC) {
      set_mark(page, SLOT_ATOMIC, cell, mark);
   } else {
      for (unsigned slot = 0; slot < SLOTS; slot++)
         set_mark(page, slot, cell, slot == SLOT_STORE ? mark : 0);
   }

   if (data) {
      page->stored = page->stored ?: sim_alloc(VM_PAGE_SIZE);
      memcpy(page->stored + (cell << page->shift), data, 1u << page->shift);
   }
}

static bool
holds_signal(const struct page *page, unsigned cell)
{
   const race_mark store = get_mark(page, SLOT_STORE, cell);

   return get_mark(page, SLOT_ATOMIC, cell) || (store && race_event_of(store)->is_signal);
}

void
race_touch(struct race_event *event, unsigned lane, uint64_t address, unsigned bytes,
           const void *data, struct race_texel texel)
{
   const race_mark mark = race_mark_of(event, lane);
   const unsigned shift = __builtin_ctzll(address | bytes | 1u << MAX_SHIFT);

   address &= VM_ADDRESS_MASK;
   race_begin_access(texel);

   for (unsigned done = 0; done < bytes;) {
      struct page *page = find_page((address + done) / VM_PAGE_SIZE, true);
      const void *part = data ? (const uint8_t *)data + done : NULL;

      if (page->shift > shift)
         split_cells(page, shift);

      const unsigned cell = (address + done) % VM_PAGE_SIZE >> page->shift;
      if ((event->kind == RACE_ATOMIC || event->is_coherent) && holds_signal(page, cell))
         race_acquire(event, address + done);

      check_cell(page, cell, mark, part);
      add_to_cell(page, cell, mark, part);
      if (event->is_signal)
         race_release(event, address + done);
      done += 1u << page->shift;
   }
}

void
race_touch_by_packet(enum race_kind kind, uint64_t address, uint64_t bytes)
{
   struct race_work *work = race_work_begin();

   if (!work)
      return;

   struct race_actor *actor = race_actor_create(work, RACE_PACKET, NULL);
   struct race_event *event = race_event_create(actor, kind);

   address &= VM_ADDRESS_MASK;
   race_begin_access((struct race_texel){0});

   for (uint64_t at = address; at < address + bytes;) {
      const struct page *page = find_page(at / VM_PAGE_SIZE, false);

      if (page)
         check_cell(page, at % VM_PAGE_SIZE >> page->shift, race_mark_of(event, 0), NULL);
      at = (at | ((page ? 1u << page->shift : VM_PAGE_SIZE) - 1)) + 1;
   }

   race_event_unref(event);
   race_actor_unref(actor);
   race_work_unref(work);
}

void
race_forget_all(void)
{
   if (!pages)
      return;

   hash_table_u64_foreach(pages, entry)
   {
      struct page *page = entry.data;

      drop_marks(page);
      free(page->stored);
      free(page);
   }
   _mesa_hash_table_u64_destroy(pages);
   pages = NULL;
   memset(recent, 0, sizeof(recent));
}
