/* SPDX-License-Identifier: MIT */

#include "core/in_flight.h"

#include "base/alloc.h"
#include "base/numeric.h"
#include "base/rng.h"
#include "base/speed.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/observe.h"
#include "memory/atomic.h"
#include "memory/cache.h"

#define MAX_OUTSTANDING 63

static struct list_head spare = {&spare, &spare};

enum counter
access_real_counter(enum counter counter)
{
   if (chip.level >= GFX12)
      return counter;
   if (counter == COUNTER_SAMPLE || (counter == COUNTER_STORE && chip.level < GFX10))
      return COUNTER_LOAD;
   return counter == COUNTER_SCALAR ? COUNTER_LDS : counter;
}

struct access *
access_create(enum access_kind kind, enum counter counter, uint64_t lanes)
{
   struct access *a;
   if (list_is_empty(&spare)) {
      a = sim_alloc_lasting(sizeof(*a));
   } else {
      a = list_first_entry(&spare, struct access, link);
      list_del(&a->link);
      memset(a, 0, offsetof(struct access, bytes));
   }
   a->kind = kind;
   a->counter = access_real_counter(counter);
   a->lanes = lanes;
   return a;
}

static void
perform_atomic(const struct wave *w, struct access *a, struct texel_port *port, unsigned lane)
{
   const unsigned bytes = MIN2(a->bytes[lane], sizeof(uint64_t));
   uint64_t old = 0, value = 0, compare = 0;

   memcpy(&value, a->data[lane], bytes);
   memcpy(&compare, (uint8_t *)a->data[lane] + bytes, bytes);
   if (bytes && a->is_image) {
      texel_load(port, &a->places[lane], &old, bytes);
      value = atomic_apply(a->atomic, bytes, old, value, compare);
      texel_store(port, &a->places[lane], &value, bytes);
   } else if (bytes) {
      cache_read(w->unit, CACHE_VECTOR, CACHE_ALL, a->address[lane], &old, bytes);
      value = atomic_apply(a->atomic, bytes, old, value, compare);
      cache_write(w->unit, a->address[lane], &value, bytes);
   }
   memcpy(a->data[lane], &old, sizeof(old));
}

static void
move_bytes(const struct wave *w, const struct access *a, uint64_t va, void *data, unsigned size)
{
   if (a->kind == ACCESS_STORE)
      cache_write(w->unit, va, data, size);
   else
      cache_read(w->unit, a->scalar ? CACHE_SCALAR : CACHE_VECTOR, a->policy.bypass, va, data,
                 size);
}

static void
perform_on_buffer(const struct wave *w, struct access *a)
{
   const unsigned full = sizeof(*a->data);

   for (uint64_t lanes = a->lanes; lanes;) {
      const unsigned lane = u_bit_scan64(&lanes);
      unsigned bytes = a->bytes[lane];

      if (a->dword_stride) {
         for (unsigned done = 0; done < bytes; done += 4) {
            move_bytes(w, a, a->address[lane] + U64(done / 4) * a->dword_stride,
                       &a->data[lane][done / 4], MIN2(4, bytes - done));
         }
         continue;
      }

      /* Lanes that go on where the one before stopped are moved with it. */
      while (lanes && bytes == (first_one(lanes) - lane) * full &&
             a->address[first_one(lanes)] == a->address[lane] + bytes)
         bytes += a->bytes[u_bit_scan64(&lanes)];
      move_bytes(w, a, a->address[lane], (uint8_t *)a->data + (size_t)lane * full, bytes);
   }
}

ALWAYS_INLINE static void
perform_on_image(struct access *a, struct texel_port *port, unsigned bytes)
{
   const bool load = a->kind == ACCESS_LOAD;

   u_foreach_bit64 (lane, a->lanes) {
      if (a->bytes[lane] && load)
         texel_load(port, &a->places[lane], a->data[lane], bytes);
      else if (a->bytes[lane])
         texel_store(port, &a->places[lane], a->data[lane], bytes);
   }
}

static void
perform_lanes(const struct wave *w, struct access *a)
{
   const bool atomic = a->kind == ACCESS_ATOMIC;
   struct texel_port port = {TEXEL_SHADER, w->unit, atomic ? CACHE_ALL : a->policy.bypass, atomic};

   if (a->kind == ACCESS_LOAD)
      memset(a->data, 0, util_last_bit64(a->lanes) * sizeof(*a->data));

   if (atomic) {
      u_foreach_bit64 (lane, a->lanes)
         perform_atomic(w, a, &port, lane);
   } else if (!a->is_image) {
      perform_on_buffer(w, a);
   } else if (a->format.bytes == 4) {
      perform_on_image(a, &port, 4);
   } else {
      perform_on_image(a, &port, a->format.bytes);
   }
}

static bool
must_precede(const struct access *earlier, const struct access *later)
{
   /* The scalar and the vector path do not wait for each other. */
   return !earlier->performed && earlier->scalar == later->scalar && earlier->low < later->high &&
          later->low < earlier->high;
}

static void
perform(struct wave *w, struct access *a) /* NOLINT(misc-no-recursion): older accesses only */
{
   if (a->performed)
      return;

   list_for_each_entry (struct access, earlier, &w->pending, link) {
      if (earlier == a)
         break;
      if (must_precede(earlier, a))
         perform(w, earlier);
   }

   a->performed = true;
   if (a->event && !a->fetch)
      observe_lanes(w, a);
   if (a->fetch)
      a->fetch(a);
   else
      perform_lanes(w, a);
}

static uint32_t
extended(const struct access *a, uint32_t value)
{
   return a->signed_bits ? U32(extract_signed(value, 0, a->signed_bits)) : value;
}

/* Component `c` of the result. */
ALWAYS_INLINE static void
select_component(const struct access *a, format_rows rows, unsigned c, unsigned end,
                 uint32_t *restrict values)
{
   const unsigned select = a->formatted ? a->swizzle >> 3 * c & 7 : 4 + c;
   const bool integer = format_is_integer(&a->format);

   if (select >= 4) {
      for (size_t i = 0; i < end; i += 32)
         copy_32_lanes(values + i, rows[select - 4] + i);
   } else {
      for (size_t i = 0; i < end; i++)
         values[i] = select != 1 ? 0 : integer ? 1 : fui(1);
   }

   for (size_t i = 0; a->signed_bits && i < end; i++)
      values[i] = extended(a, values[i]);
   for (size_t i = 0; a->d16 && !integer && i < end; i++)
      values[i] = half_bits(uif(values[i]), false);

   /* Both of Mesa's drivers tell NIR that integers saturate. */
   for (size_t i = 0; a->d16 && integer && i < end; i++) {
      values[i] = a->format.type == TYPE_SINT ? U32(CLAMP((int32_t)values[i], INT16_MIN, INT16_MAX))
                                              : MIN2(values[i], UINT16_MAX);
   }
}

VECTORIZED static void
deliver_to_vgprs(struct wave *w, const struct access *a)
{
   const unsigned end = w->lanes & ~31u;
   const bool halves = a->d16 || a->half;
   unsigned n = a->half == HALF_HIGH;
   uint32_t values[MAX_LANES] = {0};
   format_rows rows;

   for (size_t i = 0; i < end; i++) {
      for (unsigned c = 0; c < 4; c++)
         rows[c][i] = a->data[i][c];
   }
   if (a->formatted)
      format_unpack_lanes(&a->format, rows, 0, end);

   u_foreach_bit (c, a->dmask) {
      const unsigned index = a->destination + (halves ? n / 2 : n), shift = n++ % 2 * 16;
      uint32_t *reg = w->vgprs[index];

      select_component(a, rows, c, end, values);
      for (size_t i = 0; halves && i < end; i++)
         values[i] = (reg[i] & ~(0xffffu << shift)) | (values[i] & 0xffff) << shift;
      wave_write_lanes(w, reg, values, a->lanes);

      u_foreach_bit64 (lane, w->shared_vgprs && index >= w->vgpr_count ? a->lanes : 0)
         reg[lane ^ 32] = reg[lane] = values[lane];
   }
}

static void
recycle(struct access *a)
{
   if (a->event)
      race_event_unref(a->event);
   list_del(&a->link);
   list_add(&a->link, &spare);
}

static void
complete(struct wave *w, struct access *a)
{
   w->pending_count[a->counter]--;

   /* GFX12 acknowledges a store as soon as it has reached the scope that it names. */
   if (chip.level >= GFX12 && a->kind == ACCESS_STORE && !a->policy.bypass && !a->performed) {
      a->acknowledged = true;
      return;
   }

   perform(w, a);
   u_foreach_bit64 (lane, a->dmask && a->scalar ? a->lanes : 0)
      w->sgprs[a->destination + lane] = extended(a, a->data[lane][0]);
   if (a->dmask && a->lanes && !a->scalar)
      deliver_to_vgprs(w, a);
   recycle(a);
}

static void
complete_down_to(struct wave *w, const uint8_t limits[COUNTER_COUNT])
{
   list_for_each_entry_safe (struct access, a, &w->pending, link) {
      if (!a->acknowledged && w->pending_count[a->counter] > limits[a->counter])
         complete(w, a);
   }
}

static uint64_t
time_down_to(const struct wave *w, const uint8_t limits[COUNTER_COUNT])
{
   unsigned left[COUNTER_COUNT];
   uint64_t time = w->clock;

   memcpy(left, w->pending_count, sizeof(left));
   list_for_each_entry (struct access, a, &w->pending, link) {
      if (!a->acknowledged && left[a->counter] > limits[a->counter]) {
         left[a->counter]--;
         time = MAX2(time, a->ready_at);
      }
   }
   return time;
}

bool
access_wait(struct wave *w, const uint8_t limits[COUNTER_COUNT])
{
   const uint64_t time = time_down_to(w, limits);
   if (time > w->clock) {
      w->clock = time;
      w->memory_waits++;
      return false;
   }
   complete_down_to(w, limits);
   return true;
}

static void
find_span(struct access *a)
{
   uint64_t low = UINT64_MAX, high = 0;

   u_foreach_bit64 (lane, a->lanes) {
      if (a->bytes[lane]) {
         low = MIN2(low, a->address[lane]);
         high = MAX2(high, a->address[lane] + a->bytes[lane]);
      }
   }
   a->low = low;
   a->high = high + U64(3) * a->dword_stride;
}

void
access_issue(struct wave *w, struct access *a, unsigned latency)
{
   if (w->pending_count[a->counter] == MAX_OUTSTANDING) {
      uint8_t limits[COUNTER_COUNT];
      memset(limits, WAIT_NONE, sizeof(limits));
      limits[a->counter] = MAX_OUTSTANDING - 1;
      w->clock = time_down_to(w, limits);
      complete_down_to(w, limits);
   }

   if (!a->performed && !a->fetch)
      find_span(a);

   if (unlikely(w->actor) && !a->performed)
      observe_issue(w, a);

   a->instruction = w->instructions;
   a->ready_at = w->clock + latency;
   a->latest_at = a->ready_at;
   list_addtail(&a->link, &w->pending);
   w->pending_count[a->counter]++;

   if (a->performed)
      return;
   if (a->kind != ACCESS_LOAD && w->order)
      w->order_ops->note_write(w);
   a->latest_at += timing.steady ? 0 : rng_below(LINGER);
   if (rng_below(a->kind == ACCESS_LOAD ? 2 : 4) == 0)
      perform(w, a);
}

void
access_count(struct wave *w, enum counter counter, unsigned latency)
{
   struct access *a = access_create(ACCESS_LOAD, counter, 0);
   a->performed = true;
   access_issue(w, a, latency);
}

bool
access_has_writes_since(const struct wave *w, uint64_t instruction)
{
   list_for_each_entry (struct access, a, &w->pending, link) {
      if (a->kind != ACCESS_LOAD && a->lanes && !a->acknowledged && !a->is_private &&
          a->instruction >= instruction)
         return true;
   }
   return false;
}

static void
perform_up_to(struct wave *w, uint64_t time, bool all_acknowledged)
{
   list_for_each_entry_safe (struct access, a, &w->pending, link) {
      if (a->latest_at <= time || (all_acknowledged && a->acknowledged))
         perform(w, a);
      if (a->performed && a->acknowledged)
         recycle(a);
   }
}

void
access_expire(struct wave *w)
{
   perform_up_to(w, w->clock, false);
}

void
access_publish(struct wave *w)
{
   perform_up_to(w, w->clock, true);
}

uint64_t
access_latest(const struct wave *w)
{
   uint64_t time = w->clock;
   list_for_each_entry (struct access, a, &w->pending, link)
      time = MAX2(time, a->performed || a->kind == ACCESS_LOAD ? a->ready_at : a->latest_at);
   return time;
}

void
access_drain(struct wave *w)
{
   list_for_each_entry_safe (struct access, a, &w->pending, link) {
      perform(w, a);
      recycle(a);
   }
   memset(w->pending_count, 0, sizeof(w->pending_count));
}

VECTORIZED void
access_gather(const struct wave *w, struct access *a, unsigned first_vgpr, unsigned dmask,
              bool repeat_first)
{
   const unsigned type = a->format.type, end = w->lanes;
   format_rows components, rows = {0};
   unsigned n = 0;

   for (unsigned c = 0; c < 4; c++) {
      const unsigned index = (dmask >> c & 1 ? n++ : 0) + (a->half == HALF_HIGH);
      const uint32_t *reg = w->vgprs[first_vgpr + (a->d16 ? index / 2 : index)];

      if (!(dmask >> c & 1) && !(repeat_first && dmask))
         memset(components[c], 0, sizeof(components[c]));
      else
         memcpy(components[c], reg, sizeof(components[c]));

      for (size_t i = 0; a->d16 && i < end; i++) {
         const uint32_t half = components[c][i] >> index % 2 * 16 & 0xffff;

         components[c][i] = type == TYPE_UINT   ? half
                            : type == TYPE_SINT ? U32(extract_signed(half, 0, 16))
                                                : fui(half_value(half));
      }
   }

   /* Where several components name one channel, the first supplies it. */
   for (unsigned c = 4; c-- > 0;) {
      const unsigned select = a->formatted ? a->swizzle >> 3 * c & 7 : 4 + c;

      if (select >= 4)
         memcpy(rows[select - 4], components[c], sizeof(components[c]));
   }
   if (a->formatted)
      format_pack_lanes(&a->format, rows, 0, end);

   for (size_t i = 0; i < end; i++) {
      for (unsigned c = 0; c < 4; c++)
         a->data[i][c] = rows[c][i];
   }
}
