/* SPDX-License-Identifier: MIT */

#include "core/in_flight.h"

#include "base/alloc.h"
#include "base/numeric.h"
#include "base/rng.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "memory/atomic.h"
#include "memory/cache.h"
#include "surface/texel.h"

#define MAX_OUTSTANDING 63

static struct list_head spare = {&spare, &spare};

static enum counter
hardware_counter(enum counter counter)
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
      a = sim_alloc(sizeof(*a));
   } else {
      a = list_first_entry(&spare, struct access, link);
      list_del(&a->link);
      memset(a, 0, offsetof(struct access, bytes));
   }
   a->kind = kind;
   a->counter = hardware_counter(counter);
   a->lanes = lanes;
   return a;
}

static void
read_memory(const struct wave *w, const struct access *a, unsigned bypass, uint64_t va, void *data,
            unsigned size)
{
   if (a->is_image)
      texel_load(&(struct texel_port){TEXEL_SHADER, w->unit, bypass}, va, data, size);
   else
      cache_read(w->unit, a->scalar ? CACHE_SCALAR : CACHE_VECTOR, bypass, va, data, size);
}

static void
write_memory(const struct wave *w, const struct access *a, uint64_t va, const void *data,
             unsigned size)
{
   if (a->is_image)
      texel_store(&(struct texel_port){TEXEL_SHADER, w->unit}, va, data, size);
   else
      cache_write(w->unit, va, data, size);
}

static void
perform_atomic(struct wave *w, struct access *a, unsigned lane)
{
   const unsigned bytes = a->bytes[lane];
   uint64_t old = 0, value = 0, compare = 0;

   memcpy(&value, a->data[lane], bytes);
   memcpy(&compare, (uint8_t *)a->data[lane] + bytes, bytes);
   if (bytes) {
      read_memory(w, a, CACHE_ALL, a->address[lane], &old, bytes);
      value = atomic_apply(a->atomic, bytes, old, value, compare);
      write_memory(w, a, a->address[lane], &value, bytes);
   }
   memcpy(a->data[lane], &old, sizeof(old));
}

static void
perform_lane(struct wave *w, struct access *a, unsigned lane)
{
   const unsigned bytes = a->bytes[lane], piece = a->dword_stride ? 4 : 16;

   if (a->kind == ACCESS_LOAD)
      memset(a->data[lane], 0, sizeof(a->data[lane]));

   for (unsigned done = 0; done < bytes; done += piece) {
      const uint64_t va = a->address[lane] + U64(done / 4) * a->dword_stride;
      const unsigned size = MIN2(piece, bytes - done);
      if (a->kind == ACCESS_STORE)
         write_memory(w, a, va, &a->data[lane][done / 4], size);
      else
         read_memory(w, a, a->policy.bypass, va, &a->data[lane][done / 4], size);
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
   if (a->fetch)
      a->fetch(a);
   u_foreach_bit64 (lane, a->fetch ? 0 : a->lanes)
      (a->kind == ACCESS_ATOMIC ? perform_atomic : perform_lane)(w, a, lane);
}

static void
set_half(uint32_t *reg, bool high, uint32_t value)
{
   *reg = high ? (*reg & 0xffff) | value << 16 : (*reg & 0xffff0000) | (value & 0xffff);
}

static void
deliver_lane(struct wave *w, const struct access *a, unsigned lane)
{
   uint32_t values[4];
   memcpy(values, a->data[lane], sizeof(values));

   if (a->formatted) {
      format_unpack(&a->format, a->data[lane], values);
      format_swizzle(&a->format, a->swizzle, values);
   } else if (a->signed_bits) {
      values[0] = U32(extract_signed(values[0], 0, a->signed_bits));
   }

   if (a->scalar) {
      w->sgprs[a->destination + lane] = values[0];
      return;
   }

   unsigned n = a->half == HALF_HIGH;
   u_foreach_bit (c, a->dmask) {
      const bool narrow = a->d16 && !format_is_integer(&a->format);
      const uint32_t value = narrow ? _mesa_float_to_half(uif(values[c])) : values[c];
      if (a->d16 || a->half)
         set_half(&w->vgprs[a->destination + n / 2][lane], n % 2, value);
      else
         w->vgprs[a->destination + n][lane] = value;
      n++;
   }

   for (unsigned reg = MAX2(a->destination, w->vgpr_count);
        w->shared_vgprs && reg < a->destination + (a->d16 || a->half ? (n + 1) / 2 : n); reg++)
      w->vgprs[reg][lane ^ 32] = w->vgprs[reg][lane];
}

static void
recycle(struct access *a)
{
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
   u_foreach_bit64 (lane, a->dmask ? a->lanes : 0)
      deliver_lane(w, a, lane);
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

   a->low = a->fetch ? a->low : UINT64_MAX;
   u_foreach_bit64 (lane, a->performed || a->fetch ? 0 : a->lanes) {
      if (a->bytes[lane]) {
         a->low = MIN2(a->low, a->address[lane]);
         a->high = MAX2(a->high, a->address[lane] + a->bytes[lane] + U64(3) * a->dword_stride);
      }
   }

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

void
access_gather(const struct wave *w, unsigned first_vgpr, unsigned lane, unsigned dmask, bool d16,
              const struct format *format, uint32_t components[4])
{
   unsigned n = 0;

   memset(components, 0, 4 * sizeof(uint32_t));
   u_foreach_bit (c, dmask) {
      const uint32_t reg = w->vgprs[first_vgpr + (d16 ? n / 2 : n)][lane];
      const uint32_t half = reg >> 16 * (n++ % 2) & 0xffff;

      components[c] = !d16                        ? reg
                      : format->type == TYPE_UINT ? half
                      : format->type == TYPE_SINT ? U32(extract_signed(half, 0, 16))
                                                  : fui(half_value(half));
   }
}
