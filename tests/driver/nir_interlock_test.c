/* SPDX-License-Identifier: MIT */

/* nir_interlock_test PASS SKETCH: lowers the shader, runs the pass, and prints what that made of
 * it. passes/PASS.txt holds the tests.
 */

#include "nir_discard.h"
#include "nir_interlock.h"
#include "nir_sketch.h"

static void
shrink_with(struct sketch *sketch, nir_shrink_interlock_options options)
{
   options.conditional_begin = true;
   options.max_divergent_dwords = 4;
   options.max_uniform_dwords = 16;
   nir_opt_shrink_interlock(sketch->shader, &options);
}

static void
shrink(struct sketch *sketch)
{
   shrink_with(sketch, (nir_shrink_interlock_options){.hoist_later_textures = true});
}

static void
shrink_to_export(struct sketch *sketch)
{
   shrink_with(sketch, (nir_shrink_interlock_options){.ends_with_shader = true});
}

static void
shrink_to_exits(struct sketch *sketch)
{
   shrink_with(sketch,
               (nir_shrink_interlock_options){.ends_with_shader = true, .discards_leave = true});
}

static void
interleave(struct sketch *sketch)
{
   shrink_with(sketch, (nir_shrink_interlock_options){.interleave = true});
}

static void
remove_barriers(struct sketch *sketch)
{
   nir_gather_interlock_locality(sketch->shader);
   nir_opt_interlock_barriers(sketch->shader, false);
}

static void
remove_exclusive_barriers(struct sketch *sketch)
{
   nir_gather_interlock_locality(sketch->shader);
   nir_opt_interlock_barriers(sketch->shader, true);
}

static void
extend(struct sketch *sketch)
{
   nir_extend_interlock_over_writes(sketch->shader);
}

static void
guard(struct sketch *sketch)
{
   nir_guard_discarded_resources(sketch->shader);
}

static void
defer(struct sketch *sketch)
{
   nir_shader_gather_info(sketch->shader, nir_shader_get_entrypoint(sketch->shader));
   nir_defer_interlock_discards(sketch->shader);
}

static void
repeat(struct sketch *sketch)
{
   nir_repeat_interlock_per_layer(sketch->shader, sketch->values['x'], sketch->values['u']);
}

/* These are faulty passes, for the validator to stop. */
static void
raise_marked(struct sketch *sketch)
{
   nir_instr *passed = nir_instr_prev(sketch->marked);

   while (passed->type != nir_instr_type_intrinsic)
      passed = nir_instr_prev(passed);
   nir_instr_move(nir_before_instr(passed), sketch->marked);
}

static void
sink_marked(struct sketch *sketch)
{
   nir_if *nif = nir_block_get_following_if(sketch->marked->block);

   nir_instr_move(nir_before_cf_list(&nif->then_list), sketch->marked);
}

static void
strip_marked(struct sketch *sketch)
{
   nir_intrinsic_instr *intr = nir_instr_as_intrinsic(sketch->marked);

   nir_intrinsic_set_access(intr, nir_intrinsic_access(intr) & ~(ACCESS_COHERENT | ACCESS_ORDERED));
}

static void
remove_marked(struct sketch *sketch)
{
   nir_instr_remove(sketch->marked);
}

static const struct {
   const char *name;
   void (*run)(struct sketch *);
} passes[] = {
   {"shrink", shrink},
   {"shrink-to-export", shrink_to_export},
   {"shrink-to-exits", shrink_to_exits},
   {"interleave", interleave},
   {"barrier", remove_barriers},
   {"exclusive-barrier", remove_exclusive_barriers},
   {"extend", extend},
   {"guard", guard},
   {"defer", defer},
   {"repeat", repeat},
   {"raise", raise_marked},
   {"sink", sink_marked},
   {"strip", strip_marked},
   {"remove", remove_marked},
};

static const char *
print(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);

   nir_index_ssa_defs(impl);
   nir_progress(true, impl, nir_metadata_none);
   return nir_shader_as_str(shader, shader);
}

int
main(int argc, char **argv)
{
   if (argc != 3)
      return 2;

   glsl_type_singleton_init_or_ref();
   struct sketch sketch = sketch_parse(argv[2]);
   const char *before = "";

   sketch_lower(&sketch);
   for (unsigned i = 0; i < ARRAY_SIZE(passes); i++) {
      if (!strcmp(argv[1], passes[i].name)) {
         before = print(sketch.shader);

         struct nir_interlock_order *order = nir_interlock_record_order(sketch.shader);
         passes[i].run(&sketch);
         nir_validate_shader(sketch.shader, "after the pass");
         nir_interlock_check_order(sketch.shader, order, "after the pass");
      }
   }
   nir_validate_ssa_dominance(sketch.shader, NULL);

   const char *after = print(sketch.shader);
   fputs(strcmp(before, after) ? after : "unchanged\n", stdout);
   return 0;
}
