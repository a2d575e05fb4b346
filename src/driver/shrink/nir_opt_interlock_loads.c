/* SPDX-License-Identifier: MIT */

/* Issues the loads that follow a store together with the section's first, and keeps their values
 * up to date in registers. Each would otherwise be a trip to memory of its own.
 *
 *    store(A, i, x);                  v = load(A, j);  w = load(B, k);
 *    store(C, i, y);        ->        store(A, i, x);  if (i == j) v = x;
 *    v = load(A, j);                  store(C, i, y);  if (C overlaps B) w = load(B, k);
 *    w = load(B, k);
 *
 * Overlapping invocations are kept out, and nothing orders any other without a barrier or an
 * atomic, so only the invocation's own stores can change what it loads.
 */

#include "nir_interlock_private.h"
#include "util/hash_table.h"

/* These keep the pass linear, and the registers and selects that it adds few. */
#define MAX_ACCESSES 32
#define MAX_EARLY_DWORDS 16
#define MAX_UPDATES 32
#define MAX_ADDRESS_INSTRS 64

struct access {
   nir_intrinsic_instr *intr;

   /* Of a load that moves. */
   nir_intrinsic_instr *early;
   nir_variable *value;
   uint32_t stores; /* a bit for each access that may change it */
};

struct state {
   struct access accesses[MAX_ACCESSES];
   unsigned count;
   bool helpers_matter; /* whose stores have no effect */

   nir_builder b; /* where the early loads go */
   nir_block *block;
   unsigned position; /* instructions of a lower index come before that */
   struct hash_table *copies;
   unsigned budget;
};

static bool
is_image(const nir_intrinsic_instr *intr)
{
   return intr->intrinsic == nir_intrinsic_image_deref_load ||
          intr->intrinsic == nir_intrinsic_image_deref_store;
}

static bool
is_store(const nir_intrinsic_instr *intr)
{
   return !nir_intrinsic_infos[intr->intrinsic].has_dest;
}

/* Then its descriptor is valid for every invocation, and checks the bounds. */
static bool
has_fixed_binding(const nir_intrinsic_instr *intr)
{
   return (is_image(intr) || !nir_intrinsic_has_image_dim(intr)) &&
          nir_interlock_alias(intr, intr) == ALIAS_SAME_BINDING;
}

/* Whether a load gives the very bits that were stored. */
static bool
holds_words(const nir_intrinsic_instr *intr)
{
   if ((is_store(intr) ? intr->src[is_image(intr) ? 3 : 0].ssa : &intr->def)->bit_size != 32)
      return false;
   if (!is_image(intr))
      return true;

   const nir_variable *image = nir_deref_instr_get_variable(nir_src_as_deref(intr->src[0]));
   const enum glsl_sampler_dim dim = nir_intrinsic_image_dim(intr);

   return (image->data.image.format == PIPE_FORMAT_R32_UINT ||
           image->data.image.format == PIPE_FORMAT_R32_SINT) &&
          dim != GLSL_SAMPLER_DIM_CUBE && dim != GLSL_SAMPLER_DIM_MS;
}

/* Whether the load's value can be kept up to date after the store. */
static bool
can_update(const struct state *state, nir_intrinsic_instr *load, nir_intrinsic_instr *store)
{
   return has_fixed_binding(store) &&
          (nir_interlock_alias(load, store) == ALIAS_OTHER_BINDING ||
           (holds_words(load) && holds_words(store) && !state->helpers_matter));
}

static bool
contains(nir_cf_node *node, const nir_block *block)
{
   return nir_cf_node_cf_tree_first(node)->index <= block->index &&
          block->index <= nir_cf_node_cf_tree_last(node)->index;
}

static bool
may_precede(const nir_instr *first, const nir_instr *second)
{
   bool precedes = first->index < second->index;

   for (nir_cf_node *node = &first->block->cf_node; node; node = node->parent) {
      if (node->type == nir_cf_node_loop && contains(node, second->block))
         return true;

      if (node->type == nir_cf_node_if && contains(node, second->block)) {
         const unsigned other_side = nir_if_first_else_block(nir_cf_node_as_if(node))->index;
         precedes &= (first->block->index < other_side) == (second->block->index < other_side);
      }
   }
   return precedes;
}

static bool
is_available(const struct state *state, nir_instr *instr)
{
   return instr->index < state->position && nir_block_dominates(instr->block, state->block);
}

static bool
can_copy_src(nir_src *src, void *data)
{
   struct state *state = data;
   nir_instr *instr = nir_def_instr(src->ssa);

   if (is_available(state, instr))
      return true;
   if (!state->budget || instr->type == nir_instr_type_phi || instr->type == nir_instr_type_tex ||
       !nir_interlock_may_speculate(nir_interlock_instr_effects(instr)))
      return false;

   state->budget--;
   return nir_foreach_src(instr, can_copy_src, state);
}

static nir_instr *copy_early(struct state *state, nir_instr *instr);

static bool
copy_src(nir_src *src, void *data)
{
   struct state *state = data;

   if (!is_available(state, nir_def_instr(src->ssa)) &&
       !_mesa_hash_table_search(state->copies, src->ssa))
      copy_early(state, nir_def_instr(src->ssa));
   return true;
}

static nir_instr *
copy_early(struct state *state, nir_instr *instr)
{
   nir_foreach_src(instr, copy_src, state);

   nir_instr *copy = nir_instr_clone_deep(state->b.shader, instr, state->copies);
   nir_builder_instr_insert(&state->b, copy);
   return copy;
}

/* pass_flags marks what was looked at and found to be pure. */
static bool
src_is_pure(nir_src *src, void *loop)
{
   nir_instr *instr = nir_def_instr(src->ssa);

   if (instr->pass_flags || !contains(loop, instr->block))
      return true;

   instr->pass_flags = 1;
   return !(nir_interlock_instr_effects(instr) & ~EFFECTS_OF_PURE_CODE) &&
          nir_foreach_src(instr, src_is_pure, loop);
}

/* A loop whose course depends on memory may be waiting for another invocation. */
static bool
may_poll(nir_shader *shader, nir_block *inner)
{
   nir_cf_node *loop = nir_interlock_outermost_loop(inner);
   if (!loop)
      return false;

   nir_shader_clear_pass_flags(shader);
   nir_foreach_block_in_cf_node (block, loop) {
      nir_if *nif = nir_block_get_following_if(block);
      if (nif && !src_is_pure(&nif->condition, loop))
         return true;
   }
   return false;
}

/* The stores that may change a load, or 0 if it has to stay or group_loads can move it. */
static uint32_t
find_stores(struct state *state, nir_intrinsic_instr *load)
{
   uint32_t stores = 0;

   if (is_store(load) || !has_fixed_binding(load))
      return 0;

   for (unsigned i = 0; i < state->count; i++) {
      nir_intrinsic_instr *store = state->accesses[i].intr;

      if (is_store(store) && may_precede(&store->instr, &load->instr) &&
          nir_interlock_alias(store, load) != ALIAS_NEVER) {
         if (!can_update(state, load, store))
            return 0;
         stores |= BITFIELD_BIT(i);
      }
   }

   state->budget = MAX_ADDRESS_INSTRS;
   return stores && nir_foreach_src(&load->instr, can_copy_src, state) &&
                !may_poll(state->b.shader, load->instr.block)
             ? stores
             : 0;
}

static nir_def *
forward_image(nir_builder *b, nir_intrinsic_instr *load, nir_intrinsic_instr *store, nir_def *old)
{
   const unsigned axes = nir_image_intrinsic_coord_components(load);
   nir_def *coord = nir_trim_vector(b, load->src[1].ssa, axes);

   /* A store outside the image is dropped. */
   nir_def *size = nir_image_deref_size(b, axes, 32, load->src[0].ssa, nir_imm_int(b, 0),
                                        .image_dim = nir_intrinsic_image_dim(load),
                                        .image_array = nir_intrinsic_image_array(load));
   nir_def *hit = nir_imm_true(b);

   for (unsigned i = 0; i < axes; i++) {
      nir_def *at = nir_channel(b, coord, i);

      hit = nir_iand(b, hit, nir_ult(b, at, nir_channel(b, size, i)));
      hit = nir_iand(b, hit, nir_ieq(b, at, nir_channel(b, store->src[1].ssa, i)));
   }

   nir_def *word = nir_channel(b, store->src[3].ssa, 0);
   return nir_vector_insert_imm(b, old, nir_bcsel(b, hit, word, nir_channel(b, old, 0)), 0);
}

static nir_def *
forward_buffer(nir_builder *b, nir_intrinsic_instr *load, nir_intrinsic_instr *store, nir_def *old)
{
   nir_def *distance = nir_isub(b, load->src[1].ssa, store->src[2].ssa);

   /* A store outside the buffer is dropped. */
   nir_def *size = nir_iand_imm(b, nir_get_ssbo_size(b, 32, load->src[0].ssa), ~3);

   for (unsigned i = 0; i < old->num_components; i++) {
      nir_def *inside = nir_ult(b, nir_iadd_imm(b, load->src[1].ssa, 4 * i), size);

      u_foreach_bit (j, nir_intrinsic_write_mask(store)) {
         nir_def *hit = nir_iand(b, inside, nir_ieq_imm(b, distance, 4 * ((int)j - (int)i)));
         nir_def *word = nir_channel(b, store->src[0].ssa, j);

         old = nir_vector_insert_imm(b, old, nir_bcsel(b, hit, word, nir_channel(b, old, i)), i);
      }
   }
   return old;
}

static void
update_after(struct state *state, unsigned index, nir_interlock_overlap_cb may_overlap)
{
   nir_intrinsic_instr *store = state->accesses[index].intr;
   nir_builder builder = nir_builder_at(nir_after_instr(&store->instr));
   nir_builder *b = &builder;
   nir_def *overlap = NULL;
   uint32_t reloads = 0;

   for (unsigned i = 0; i < state->count; i++) {
      const struct access *load = &state->accesses[i];

      if (!(load->stores & BITFIELD_BIT(index)))
         continue;

      if (nir_interlock_alias(load->intr, store) == ALIAS_SAME_BINDING) {
         nir_def *value = nir_load_var(b, load->value);

         value = (is_image(store) ? forward_image : forward_buffer)(b, load->early, store, value);
         nir_store_var(b, load->value, value, ~0u);
      } else {
         nir_def *maybe = may_overlap(b, nir_interlock_resource(load->early).ssa,
                                      nir_interlock_resource(store).ssa);

         overlap = overlap ? nir_ior(b, overlap, maybe) : maybe;
         reloads |= BITFIELD_BIT(i);
      }
   }

   if (!reloads)
      return;

   nir_push_if(b, overlap);
   u_foreach_bit (i, reloads) {
      nir_instr *again = nir_instr_clone(b->shader, &state->accesses[i].early->instr);

      nir_builder_instr_insert(b, again);
      nir_store_var(b, state->accesses[i].value, nir_instr_def(again), ~0u);
   }

   /* Otherwise the wait would follow the branch, and on GFX9 be one for the store too. */
   nir_interlock_wait_for_accesses(b);
   nir_pop_if(b, NULL);
}

static bool
gather_accesses(struct state *state, nir_function_impl *impl, nir_interlock_section section)
{
   bool inside = false;

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         inside ^= instr == &section.begin->instr || instr == &section.end->instr;

         const unsigned effects = inside ? nir_interlock_instr_effects(instr) : 0;
         if (instr->type != nir_instr_type_intrinsic ||
             !(effects & (EFFECTS_ACCESS | EFFECT_BARRIER)))
            continue;

         /* Stores are all that a load can be made to pass. */
         nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
         const bool plain_store = effects & EFFECT_WRITE && nir_interlock_is_access(intr) &&
                                  is_store(intr) &&
                                  !(nir_intrinsic_access(intr) & (ACCESS_VOLATILE | ACCESS_ATOMIC));

         if (state->count == MAX_ACCESSES ||
             (!plain_store && !nir_interlock_may_swap(effects, EFFECT_READ)))
            return false;
         state->accesses[state->count++].intr = intr;
      }
   }
   return state->count > 1;
}

/* At the first access, but in a branch that has them all, which the begin may yet enter. */
static void
choose_place(struct state *state)
{
   nir_instr *first = &state->accesses[0].intr->instr;
   const nir_block *last = state->accesses[state->count - 1].intr->instr.block;
   nir_cf_node *place = NULL;

   for (nir_cf_node *node = first->block->cf_node.parent; node->parent; node = node->parent) {
      const unsigned other_side =
         node->type == nir_cf_node_if ? nir_if_first_else_block(nir_cf_node_as_if(node))->index : 0;

      if (node->type == nir_cf_node_loop || !contains(node, last) ||
          (first->block->index < other_side) != (last->index < other_side))
         place = node;
   }

   /* A first load stays first: its value is needed soonest. */
   const nir_cursor beside_first =
      is_store(state->accesses[0].intr) ? nir_before_instr(first) : nir_after_instr(first);

   state->b = nir_builder_at(place ? nir_before_cf_node(place) : beside_first);
   state->block = place ? nir_cf_node_cf_tree_prev(place) : first->block;
   state->position = place ? state->block->end_ip : first->index;
}

bool
nir_opt_interlock_loads(nir_shader *shader, nir_interlock_overlap_cb may_overlap)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;
   struct state state = {0};

   if (!nir_find_interlock_section(shader, &section) || !gather_accesses(&state, impl, section))
      return nir_no_progress(impl);

   const unsigned effects = nir_interlock_effects_after(section.begin);
   if (effects & EFFECT_UNKNOWN)
      return nir_no_progress(impl);

   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_instr_index |
                                 nir_metadata_dominance | nir_metadata_divergence);
   state.helpers_matter = effects & (EFFECT_QUAD | EFFECT_LANES);
   choose_place(&state);

   unsigned dwords = 0, updates = 0;
   for (struct access *a = state.accesses; a < state.accesses + state.count; a++) {
      a->stores = find_stores(&state, a->intr);
      dwords += a->stores ? nir_interlock_def_dwords(&a->intr->def) : 0;
      updates += util_bitcount(a->stores);
   }
   if (!updates || updates > MAX_UPDATES || dwords > MAX_EARLY_DWORDS)
      return nir_no_progress(impl);

   state.copies = _mesa_pointer_hash_table_create(NULL);
   for (struct access *a = state.accesses; a < state.accesses + state.count; a++) {
      if (a->stores) {
         const nir_def *def = &a->intr->def;
         const struct glsl_type *type = glsl_vector_type(
            glsl_get_base_type(glsl_uintN_t_type(def->bit_size)), def->num_components);

         a->early = nir_instr_as_intrinsic(copy_early(&state, &a->intr->instr));
         a->value = nir_local_variable_create(impl, type, "ordered");
         nir_store_var(&state.b, a->value, &a->early->def, ~0u);
      }
   }
   _mesa_hash_table_destroy(state.copies, NULL);

   for (unsigned i = 0; i < state.count; i++)
      update_after(&state, i, may_overlap);

   for (struct access *a = state.accesses; a < state.accesses + state.count; a++) {
      if (a->stores) {
         nir_builder b = nir_builder_at(nir_before_instr(&a->intr->instr));
         nir_def_replace(&a->intr->def, nir_load_var(&b, a->value));
      }
   }

   nir_progress(true, impl, nir_metadata_none);
   nir_lower_vars_to_ssa(shader);
   return nir_progress(true, impl, nir_metadata_none);
}
