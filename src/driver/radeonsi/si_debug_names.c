/* SPDX-License-Identifier: MIT */

#include "si_debug_names.h"

#include "ac_shader_debug_info.h"
#include "si_build_pm4.h"
#include "util/u_dynarray.h"
#include "util/u_upload_mgr.h"

#define HEADER "names call "
#define FRAME "names frame"

struct si_debug_line {
   unsigned offset, size, number;
   const char *place;
};

struct range {
   uint64_t address, size;
};

static struct range
range_of(struct pipe_resource *resource, uint64_t offset, uint64_t size)
{
   if (!resource)
      return (struct range){0};

   const struct si_resource *res = si_resource(resource);
   return resource->target == PIPE_BUFFER ? (struct range){res->gpu_address + offset, size}
                                          : (struct range){res->gpu_address, res->bo_size};
}

static struct range
buffer_range(struct si_context *sctx, mesa_shader_stage stage, unsigned index)
{
   const struct si_buffer_resources *bound = &sctx->const_and_shader_buffers[stage];
   const uint32_t *descriptors =
      sctx->descriptors[si_const_and_shader_buffer_descriptors_idx(stage)].list;

   return range_of(bound->buffers[index], bound->offsets[index], descriptors[index * 4 + 2]);
}

static struct range
find_range(struct si_context *sctx, const char *kind, mesa_shader_stage stage, unsigned slot)
{
   if (!strcmp(kind, "image") && slot < SI_NUM_IMAGES) {
      const struct pipe_image_view *view = &sctx->images[stage].views[slot];
      return range_of(view->resource, view->u.buf.offset, view->u.buf.size);
   }

   if (!strcmp(kind, "texture") && slot < SI_NUM_SAMPLERS && sctx->samplers[stage].views[slot]) {
      const struct pipe_sampler_view *view = sctx->samplers[stage].views[slot];
      return range_of(view->texture, view->u.buf.offset, view->u.buf.size);
   }

   if (!strcmp(kind, "uniform") && slot < SI_NUM_CONST_BUFFERS)
      return buffer_range(sctx, stage, si_get_constbuf_slot(slot));

   if ((!strcmp(kind, "buffer") || !strcmp(kind, "counter")) && slot < SI_NUM_SHADER_BUFFERS)
      return buffer_range(sctx, stage, si_get_shaderbuf_slot(slot));

   return (struct range){0};
}

/* Returns NULL for a record that is not understood. */
static char *
resolve(struct si_context *sctx, const char *record)
{
   static const char *const stages[] = {"vertex",   "control",  "evaluation",
                                        "geometry", "fragment", "compute"};
   char kind[16], name[16], *rest;
   int length = 0;

   if (sscanf(record, "%15s %15s%n", kind, name, &length) != 2)
      return NULL;

   const unsigned slot = strtoul(record + length, &rest, 10);
   struct range range = {0};

   for (unsigned stage = 0; stage < ARRAY_SIZE(stages); stage++) {
      if (!strcmp(name, stages[stage]))
         range = find_range(sctx, kind, stage, slot);
   }
   return ralloc_asprintf(NULL, "%s %s %" PRIx64 " %" PRIx64 "%s", kind, name,
                          range.address & BITFIELD64_MASK(48), range.size, rest);
}

static void
emit_text(struct radeon_cmdbuf *cs, const char *text, unsigned size)
{
   radeon_begin(cs);
   radeon_emit(PKT3(PKT3_NOP, DIV_ROUND_UP(size, 4) - 1, 0));
   for (unsigned done = 0; done < size; done += 4) {
      uint32_t word = 0;

      memcpy(&word, text + done, MIN2(size - done, 4));
      radeon_emit(word);
   }
   radeon_end();
}

/* Frees it. */
static void
add_record(struct util_dynarray *records, char *record)
{
   if (record)
      util_dynarray_append_array(records, char, record, strlen(record) + 1);
   ralloc_free(record);
}

/* They go into a buffer, since a full command buffer is submitted, which would hide races. */
static void
emit_records(struct si_context *sctx, const char *title, struct util_dynarray *records)
{
   struct pipe_resource *buffer = NULL;
   unsigned offset = 0;
   char text[96];

   if (records->size)
      u_upload_data_ref(sctx->b.stream_uploader, 0, records->size, 4, records->data, &offset,
                        &buffer);
   if (buffer) {
      radeon_add_to_buffer_list(sctx, &sctx->gfx_cs, si_resource(buffer),
                                RADEON_USAGE_READ | RADEON_PRIO_FENCE_TRACE);
   }

   snprintf(text, sizeof(text), "%.40s at %" PRIx64 " %" PRIx64, title,
            range_of(buffer, offset, 0).address, range_of(buffer, 0, records->size).size);
   emit_text(&sctx->gfx_cs, text, strlen(text) + 1);
   pipe_resource_reference(&buffer, NULL);
   util_dynarray_fini(records);
}

void
si_emit_debug_names(struct si_context *sctx, const char *marker, unsigned size)
{
   struct util_dynarray text = UTIL_DYNARRAY_INIT;

   if (size == sizeof(FRAME) && !memcmp(marker, FRAME, size)) {
      si_need_gfx_cs_space(sctx, 0, size);
      emit_text(&sctx->gfx_cs, marker, size);
   }

   if (size <= strlen(HEADER) || size > INT_MAX || marker[size - 1] ||
       memcmp(marker, HEADER, strlen(HEADER)) != 0)
      return;

   for (size_t at = strlen(marker) + 1; at < size; at += strlen(marker + at) + 1)
      add_record(&text, resolve(sctx, marker + at));
   si_need_gfx_cs_space(sctx, 1, 0);
   emit_records(sctx, marker, &text);

   sctx->debug_names = (struct si_debug_names){true, sctx->shader.vs.cso, sctx->shader.ps.cso,
                                               sctx->cs_shader_state.program};

   /* A draw tells the scope when it updates its shaders. */
   sctx->dirty_shaders_mask |= BITFIELD_BIT(MESA_SHADER_FRAGMENT);
}

static bool
have_one_place(const struct ac_shader_debug_info *a, const struct ac_shader_debug_info *b)
{
   return a->src_loc.file && b->src_loc.file && !strcmp(a->src_loc.file, b->src_loc.file);
}

struct util_dynarray *
si_keep_debug_lines(const struct ac_shader_debug_info *infos, unsigned count, unsigned code_size)
{
   struct util_dynarray *lines = count ? ralloc(NULL, struct util_dynarray) : NULL;

   if (!lines)
      return NULL;

   util_dynarray_init(lines, lines);
   for (unsigned i = 0, next; i < count; i = next) {
      /* Code that was removed has no offset. */
      for (next = i + 1; next < count; next++) {
         if (infos[next].offset && !have_one_place(&infos[i], &infos[next]))
            break;
      }

      const unsigned start = infos[i].offset, end = next < count ? infos[next].offset : code_size;
      if (infos[i].src_loc.file && start < end) {
         const struct si_debug_line line = {start, end - start, infos[i].src_loc.line,
                                            ralloc_strdup(lines, infos[i].src_loc.file)};

         util_dynarray_append(lines, line);
      }
   }

   for (unsigned i = 0; i < count; i++)
      free(infos[i].src_loc.file);
   return lines;
}

static void
add_lines(struct util_dynarray *text, const struct si_shader *shader)
{
   if (!shader || !shader->bo)
      return;

   uint64_t address = shader->gpu_address & BITFIELD64_MASK(48);
   const struct si_shader_binary *parts[] = {
      shader->prolog ? &shader->prolog->binary : NULL,
      shader->previous_stage ? &shader->previous_stage->binary : NULL, &shader->binary};

   for (unsigned i = 0; i < ARRAY_SIZE(parts); i++) {
      if (parts[i] && parts[i]->lines) {
         util_dynarray_foreach (parts[i]->lines, const struct si_debug_line, l) {
            add_record(text, ralloc_asprintf(NULL, "line - %" PRIx64 " %x %u %s",
                                             address + l->offset, l->size, l->number, l->place));
         }
      }
      address += parts[i] ? parts[i]->exec_size : 0;
   }
}

void
si_emit_debug_names_scope(struct si_context *sctx, bool compute)
{
   const struct si_debug_names *names = &sctx->debug_names;
   const bool apply =
      compute ? names->compute == sctx->cs_shader_state.program
              : names->vertex == sctx->shader.vs.cso && names->fragment == sctx->shader.ps.cso;
   struct util_dynarray text = UTIL_DYNARRAY_INIT;

   if (apply && compute) {
      add_lines(&text, &sctx->cs_shader_state.program->shader);
   } else if (apply) {
      for (unsigned stage = 0; stage <= MESA_SHADER_FRAGMENT; stage++)
         add_lines(&text, sctx->shaders[stage].current);
   }
   emit_records(sctx, apply ? "names on" : "names off", &text);
}
