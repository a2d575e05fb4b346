/* SPDX-License-Identifier: MIT */

#include "nir_sketch.h"

#include "nir_builder.h"
#include "nir_interlock.h"

#define MEMORY (nir_var_image | nir_var_mem_ssbo | nir_var_mem_global)

static nir_instr *
build_tex(nir_builder *b, nir_def *handle, nir_def *coord)
{
   return nir_def_instr(nir_build_tex(b, nir_texop_tex, .coord = coord, .texture_handle = handle,
                                      .sampler_handle = handle, .dim = GLSL_SAMPLER_DIM_1D,
                                      .dest_type = nir_type_float32, .can_speculate = true));
}

static nir_instr *
build_load(nir_builder *b, nir_def *buffer, nir_def *offset, unsigned access)
{
   return nir_def_instr(nir_load_ssbo(b, 1, 32, buffer, offset, .access = access));
}

static nir_instr *
build_image_load(nir_builder *b, nir_def *handle, bool own_pixel)
{
   nir_def *zero = nir_imm_int(b, 0);
   nir_def *coord = nir_f2i32(b, nir_load_frag_coord(b));

   return nir_def_instr(nir_bindless_image_load(
      b, 1, 32, handle, own_pixel ? coord : nir_iadd_imm(b, coord, 1), zero, zero,
      .image_dim = GLSL_SAMPLER_DIM_2D, .dest_type = nir_type_uint32));
}

static nir_def *
build_descriptor(nir_builder *b, unsigned binding)
{
   nir_instr *table = nir_block_first_instr(nir_start_block(b->impl));
   assert(table);
   nir_builder top = nir_builder_at(nir_after_instr(table));

   return nir_load_global_amd(&top, 4, 32, nir_instr_def(table), nir_imm_int(&top, 0),
                              .base = binding * 16,
                              .access = ACCESS_CAN_REORDER | ACCESS_CAN_SPECULATE);
}

static nir_instr *
build_op(nir_builder *b, const char *op, nir_def *buffer, nir_def *s0, nir_def *s1)
{
   if (!strcmp(op, "begin"))
      return &nir_begin_invocation_interlock(b)->instr;
   if (!strcmp(op, "end"))
      return &nir_end_invocation_interlock(b)->instr;
   if (!strcmp(op, "order"))
      return &nir_begin_fragment_shader_ordering(b)->instr;
   if (!strcmp(op, "barrier"))
      return &nir_barrier(b, .memory_scope = SCOPE_DEVICE, .memory_semantics = NIR_MEMORY_ACQ_REL,
                          .memory_modes = MEMORY)
                 ->instr;

   /* With a digit, the access is to that binding, and those below 3 are restrict. */
   const unsigned digit = op[strlen(op) - 1] - '0';
   if (digit <= 9) {
      nir_def *descriptor = build_descriptor(b, digit);
      const unsigned access = digit < 3 ? ACCESS_RESTRICT : 0;

      return op[0] == 'l' ? build_load(b, descriptor, s0, access)
                          : &nir_store_ssbo(b, s0, descriptor, s1, .access = access)->instr;
   }

   if (!strcmp(op, "load"))
      return build_load(b, buffer, s0, 0);
   if (!strcmp(op, "readonly"))
      return build_load(b, buffer, s0, ACCESS_NON_WRITEABLE | ACCESS_CAN_REORDER);
   if (!strcmp(op, "coherent"))
      return build_load(b, buffer, s0, ACCESS_COHERENT | ACCESS_NON_WRITEABLE | ACCESS_CAN_REORDER);
   if (!strcmp(op, "indexed"))
      return build_load(b, s0, s1, 0);
   if (!strcmp(op, "pixel") || !strcmp(op, "texel"))
      return build_image_load(b, s0, op[0] == 'p');
   if (!strcmp(op, "clock"))
      return nir_def_instr(nir_shader_clock(b, SCOPE_SUBGROUP));
   if (!strcmp(op, "volatile"))
      return build_load(b, buffer, s0, ACCESS_VOLATILE);
   if (!strcmp(op, "store"))
      return &nir_store_ssbo(b, s0, buffer, s1)->instr;
   if (!strcmp(op, "atomic"))
      return nir_def_instr(nir_ssbo_atomic(b, 32, buffer, s1, s0, .atomic_op = nir_atomic_op_iadd));
   if (!strcmp(op, "scratch"))
      return &nir_store_scratch(b, s0, s1, .align_mul = 4)->instr;

   /* The second is a load that may fault, such as that of a bindless descriptor. */
   if (!strcmp(op, "ubo") || !strcmp(op, "unsafe"))
      return nir_def_instr(nir_load_ubo(b, 1, 32, buffer, s0, .range = ~0, .align_mul = 4,
                                        .access = op[1] == 'b' ? ACCESS_CAN_SPECULATE : 0));
   if (!strcmp(op, "tex"))
      return build_tex(b, buffer, s0);
   if (!strcmp(op, "alu"))
      return nir_def_instr(nir_fadd(b, s0, s1));
   if (!strcmp(op, "ddx"))
      return nir_def_instr(nir_ddx(b, s0));
   if (!strcmp(op, "reduce"))
      return nir_def_instr(nir_reduce(b, s0, .reduction_op = nir_op_iadd));
   if (!strcmp(op, "phi"))
      return nir_def_instr(nir_if_phi(b, s0, s1));

   if (!strcmp(op, "demote"))
      return &nir_demote_if(b, nir_ine_imm(b, s0, 0))->instr;
   if (!strcmp(op, "terminate"))
      return &nir_terminate_if(b, nir_ine_imm(b, s0, 0))->instr;
   if (!strcmp(op, "export"))
      return &nir_export_amd(b, s0)->instr;

   fprintf(stderr, "unknown operation '%s'\n", op);
   abort();
}

static void
parse_word(struct sketch *sketch, nir_builder *b, nir_def *buffer, const char *word,
           const char *next)
{
   const bool marked = *word == '^';
   word += marked;

   const char *op_start = word[1] == '=' ? word + 2 : word;
   const char *args = strchr(word, '(');
   const char *op = ralloc_strndup(b->shader, op_start, strcspn(op_start, "("));
   nir_def *s0 = sketch->values[args ? (int)args[1] : 'x'];
   nir_def *s1 = sketch->values[args && args[2] == ',' ? (int)args[3] : 'u'];
   nir_cf_node *parent = nir_cursor_current_block(b->cursor)->cf_node.parent;

   if (!strcmp(op, "if")) {
      nir_push_if(b, nir_ine_imm(b, s0, 0));
   } else if (!strcmp(op, "else")) {
      nir_push_else(b, NULL);
   } else if (!strcmp(op, "loop")) {
      nir_push_loop(b);
   } else if (!strcmp(op, "break")) {
      nir_break_if(b, nir_ine_imm(b, s0, 0));
   } else if (strstr(op, "ordered")) {
      b->shader->info.fs.pixel_interlock_unordered |= !strcmp(op, "pixel_unordered");
      b->shader->info.fs.sample_interlock_unordered |= !strcmp(op, "sample_unordered");
      b->shader->info.fs.sample_interlock_ordered |= !strcmp(op, "sample_ordered");
   } else if (!strcmp(op, "}")) {
      if (!next || strcmp(next, "else") != 0)
         b->cursor = nir_after_cf_node(parent);
   } else if (strcmp(op, "{") != 0) {
      nir_instr *instr = build_op(b, op, buffer, s0, s1);

      if (marked)
         sketch->marked = instr;
      if (op_start != word)
         sketch->values[(int)word[0]] = nir_channel(b, nir_instr_def(instr), 0);
   }
}

struct sketch
sketch_parse(const char *text)
{
   static const nir_shader_compiler_options options = {0};
   nir_builder b = nir_builder_init_simple_shader(MESA_SHADER_FRAGMENT, &options, "sketch");
   struct sketch sketch = {b.shader};

   b.shader->scratch_size = 64;

   nir_load_scalar_arg_amd(&b, 1); /* the table of descriptors */
   nir_def *buffer = nir_imm_ivec4(&b, 0, 0, 0, 0);
   sketch.values['x'] = nir_load_sample_mask_in(&b);
   sketch.values['u'] = nir_load_scalar_arg_amd(&b, 1);

   char *rest = NULL;
   const char *word = strtok_r(ralloc_strdup(b.shader, text), " ", &rest);

   while (word) {
      const char *next = strtok_r(NULL, " ", &rest);
      parse_word(&sketch, &b, buffer, word, next);
      word = next;
   }
   return sketch;
}

/* Lowering makes the begin and the end anew. */
void
sketch_lower(struct sketch *sketch)
{
   const nir_intrinsic_op op = sketch->marked && sketch->marked->type == nir_instr_type_intrinsic
                                  ? nir_instr_as_intrinsic(sketch->marked)->intrinsic
                                  : nir_num_intrinsics;
   nir_interlock_section section;

   nir_lower_interlock(sketch->shader);
   if (!nir_find_interlock_section(sketch->shader, &section))
      return;
   if (op == section.begin->intrinsic)
      sketch->marked = &section.begin->instr;
   if (op == section.end->intrinsic)
      sketch->marked = &section.end->instr;
}
