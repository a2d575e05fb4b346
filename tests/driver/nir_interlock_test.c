/* SPDX-License-Identifier: MIT */

/* Unit tests of the interlock passes. It reports each as a piglit subtest. */

#include "nir_discard.h"
#include "nir_interlock.h"
#include "nir_sketch.h"

struct test {
   const char *name;
   const char *before;
   const char *after; /* NULL if nothing may change */
};

static const struct test lower_tests[] = {
   {"no section", "a=readonly store(a)", "a=readonly~ store(a)"},
   {"barriers are rebuilt", "begin store end", "begin store! end"},
   {"only the section is coherent", "a=load begin b=load store atomic end c=load",
    "a=load begin b=load! store! atomic! end c=load"},
   {"read-only loads are ordered", "a=readonly begin b=readonly end c=readonly",
    "a=readonly~ begin b=readonly! end c=readonly"},
   {"coherent loads keep their side", "a=coherent begin end b=coherent",
    "a=coherent! begin end b=coherent!"},
   {"textures are not ordered", "begin a=tex end", "begin a=tex end"},
   {"begin without end", "a=alu begin store b=alu", "a=alu begin store! b=alu end"},
   {"end without begin", "store end", "store"},
   {"begin after the last end", "begin end begin store", "begin store! end"},
   {"sections in two branches", "a=alu if(x) { begin store end } else { begin end } b=alu",
    "a=alu begin if(x) { store! } end b=alu"},
   {"section in a loop", "loop { begin store end break(x) } store",
    "begin loop { store! break(x) } end store"},
   {"user barriers stay", "begin barrier store barrier end",
    "begin barrier store! barrier end"},
   {"ordering runs to the end", "a=alu if(x) { order store } order store b=alu",
    "a=alu begin if(x) { store! } store! b=alu end"},
   {"ordering releases earlier accesses", "a=readonly store order",
    "a=readonly store! begin end"},
   {"ordering covers later textures", "a=tex order b=tex",
    "a=tex begin b=tex! end"},
   {"ordering outlasts an end", "begin store end order store",
    "begin store! store! end"},
};

static const struct test shrink_tests[] = {
   {"already narrow", "a=tex begin b=load c=alu(a,b) store(c) end"},
   {"begin moves down", "begin a=ubo(u) b=tex(a) store(b) end",
    "a=ubo(u) b=tex(a) begin store(b) end"},
   {"independent work passes a load", "begin d=load a=tex b=ddx(a) c=alu(b,d) store(c) end",
    "a=tex b=ddx(a) begin d=load c=alu(b,d) store(c) end"},
   {"dependent texture stays", "begin d=load a=tex(d) store(a) end"},
   {"ordered texture stays", "order d=load a=tex store(a)", "begin d=load a=tex store(a) end"},
   {"independent loop", "begin d=load loop { a=alu break(a) } store(a,d) end",
    "loop { a=alu break(a) } begin d=load store(a,d) end"},
   {"independent branch with its phi",
    "begin d=load if(x) { a=tex } else { b=alu } p=phi(a,b) store(p,d) end",
    "if(x) { a=tex } else { b=alu } p=phi(a,b) begin d=load store(p,d) end"},
   {"dependent branch gives up its work", "begin d=load if(d) { a=tex b=alu(a,d) store(b) } end",
    "a=tex begin d=load if(d) { b=alu(a,d) store(b) } end"},
   {"texture takes its branch along",
    "begin store if(u) { a=tex b=ubo(u) c=alu(a,b) store(c) } end",
    "b=ubo(u) if { a=tex c=alu(a,b) } begin store if(u) { store(c) } end"},
   {"loop takes its branches along",
    "begin d=load if(x) { if(u) { } else { loop { a=alu break(a) } store(a,d) } } end",
    "if { if { } else { loop { a=alu break(a) } } } begin d=load if(x) { if(u) { } else { store(a,d) } } end"},
   {"unsafe load takes its branch along", "begin store if(x) { a=unsafe(u) store(a) } end",
    "if { a=unsafe(u) } begin store if(x) { store(a) } end"},
   {"guarded value feeds a dependent branch",
    "begin d=load if(x) { a=tex if(d) { b=alu(a) store(b) } } end",
    "if { a=tex b=alu(a) } begin d=load if(x) { if(d) { store(b) } } end"},
   {"unsafe load keeps a dependent branch", "begin d=load if(d) { a=unsafe(u) store(a) } end"},
   {"divergent index keeps a dependent branch", "begin d=load if(d) { a=ubo(x) store(a) } end"},
   {"unsafe load stays in its loop", "begin loop { break(x) a=unsafe(u) store(a) } end"},
   {"unsafe load stays behind a discard in its branch",
    "begin d=load if(x) { demote(d) a=unsafe(u) store(a) } end"},
   {"texture keeps a uniform branch in a dependent one",
    "begin d=load if(d) { if(u) { a=tex store(a) } } end"},
   {"unsafe load stays behind a discard", "begin d=load demote(d) a=unsafe(u) store(a) end"},
   {"loop stays behind a discard", "begin d=load demote(d) loop { break(x) } store end",
    "begin d=load demote(d) store end loop { break(x) }"},
   {"discard passes a load", "begin d=load demote(x) store(d) end",
    "demote(x) begin d=load store(d) end"},
   {"discard does not pass a store", "begin store demote(x) store end"},
   {"discard does not pass a subgroup operation",
    "begin d=load a=reduce(d) demote(x) store(a) end"},
   {"subgroup operation does not pass a discard", "begin d=load demote(d) a=reduce store(a) end"},
   {"scratch keeps its order", "begin d=load scratch(d) scratch(x) store end"},
   {"end moves up", "begin store a=alu demote(a) end export(a)",
    "begin store end a=alu demote(a) export(a)"},
   {"output work moves below the end", "begin d=load a=alu(d) b=alu(a) store(d) end export(b)",
    "begin d=load store(d) end a=alu(d) b=alu(a) export(b)"},
   {"derivative stays ahead of a terminate",
    "begin d=load a=ddx(d) terminate(d) store end export(a)"},
   {"accesses outside stay outside", "store begin d=load end e=load store(e,d)"},
   {"empty section", "begin a=alu end export(a)", "begin end a=alu export(a)"},
   {"loads go together", "begin a=load b=alu(a) c=load store(b,c) end",
    "begin a=load c=load b=alu(a) store(b,c) end"},
   {"conditional load joins them", "begin a=load if(a) { b=load store(b) } end",
    "begin a=load b=load if(a) { store(b) } end"},
   {"load does not pass a store", "begin a=load store(a) b=load store(b) end"},
   {"load does not pass a conditional store", "begin a=load if(a) { store } b=load store(b) end"},
   {"restrict load passes another binding", "begin a=load1 store1(a) b=load2 store2(b) end",
    "begin a=load1 b=load2 store1(a) store2(b) end"},
   {"restrict load does not pass its own binding", "begin a=load1 store2(a) b=load2 store1(b) end"},
   {"plain bindings may alias", "begin a=load3 store3(a) b=load4 store4(b) end"},
   {"unknown binding may alias", "begin a=load store(a) b=load1 store1(b) end"},
   {"load does not pass a barrier", "begin a=load1 store1(a) barrier b=load2 atomic(b) end"},
   {"load does not leave a loop", "begin a=load loop { b=load break(b) } store(a) end"},
   {"dependent load stays", "begin a=load b=alu(a) c=load(b) store(c) end"},
   {"load does not pass a volatile one", "begin a=volatile b=alu(a) c=load store(b,c) end"},
   {"barrier stays between accesses", "begin store barrier store end"},
   {"nothing passes a clock", "begin d=load t=clock a=tex store(a,d) b=alu(t) end export(b)"},
   {"fetch stays ahead of a store", "begin d=load a=tex(d) store end export(a)"},
   {"discard stays in the section after a write", "store begin d=load demote(x) store(d) end"},
   {"begin stays ahead of a branch if an access follows", "begin if(x) { store } end atomic"},
   {"outer barriers leave", "begin barrier atomic barrier end", "barrier begin atomic end barrier"},
   {"begin enters the only branch", "begin a=alu if(a) { b=tex d=load store(b,d) } end",
    "a=alu if(a) { b=tex begin d=load store(b,d) } end"},
   {"begin enters nested branches", "begin if(u) { if(x) { } else { store } } end",
    "if(u) { if(x) { } else { begin store } } end"},
   {"begin stays out of a loop", "begin loop { store break(x) } end"},
   {"begin stays ahead of two branches", "begin if(x) { store } else { atomic } end"},
   {"hoisting stops at the register limit",
    "begin d=load a=alu b=alu(x,x) c=alu(u,x) e=alu(a,d) f=alu(b,e) g=alu(c,f) h=alu(x,u) "
    "i=alu(x,u) j=alu(h,g) k=alu(i,j) store(k) end",
    "a=alu b=alu(x,x) c=alu(u,x) h=alu(x,u) begin d=load e=alu(a,d) f=alu(b,e) g=alu(c,f) "
    "i=alu(x,u) j=alu(h,g) k=alu(i,j) store(k) end"},
   {"registers are counted at the begin",
    "begin d=load a=alu b=alu c=alu e=alu f=alu g=alu(a,b) h=alu(c,g) i=alu(e,h) j=alu(f,i) "
    "store(j,d) end",
    "a=alu b=alu c=alu e=alu f=alu g=alu(a,b) h=alu(c,g) i=alu(e,h) j=alu(f,i) begin d=load "
    "store(j,d) end"},
};

static const struct test shrink_to_export_tests[] = {
   {"later work moves above the begin", "begin d=load store(d) end a=tex b=alu(a,d) export(b)",
    "a=tex begin d=load store(d) b=alu(a,d) end export(b)"},
   {"output work follows the store", "begin d=load a=alu(d) store(d) end export(a)",
    "begin d=load store(d) a=alu(d) end export(a)"},
   {"end stays ahead of a discard", "begin store end demote(x) export"},
   {"end stays ahead of other accesses", "begin store end d=load export(d)"},
};

static const struct test barrier_tests[] = {
   {"between accesses", "begin store barrier store end"},
   {"no access on one side", "begin barrier store barrier end", "begin store end"},
   {"accesses outside the section count", "store begin barrier store barrier end a=load"},
   {"a loop comes around", "begin loop { barrier store barrier break(x) } end"},
   {"outside the section", "barrier begin store end barrier"},
   {"own pixel, shared with other samples", "begin a=pixel(u) barrier b=pixel(u) end"},
};

static const struct test exclusive_barrier_tests[] = {
   {"own pixel", "begin a=pixel(u) barrier b=pixel(u) end", "begin a=pixel(u) b=pixel(u) end"},
   {"another pixel", "begin a=pixel(u) barrier b=texel(u) end"},
   {"a buffer", "begin a=pixel(u) barrier store end"},
   {"own pixel outside the section", "begin a=pixel(u) barrier b=pixel(u) end c=pixel(u)"},
   {"an ordered texture", "order a=pixel(u) barrier b=tex", "begin a=pixel(u) barrier b=tex end"},
};

static const struct test extend_tests[] = {
   {"loads need no wait", "begin store end a=load export(a)"},
   {"to the last write", "begin end store if(x) { atomic } a=load export(a)",
    "begin store if(x) { atomic } end a=load export(a)"},
};

static const struct test guard_tests[] = {
   {"ahead of the discard", "begin a=indexed(x) b=pixel(x) demote(x) end"},
   {"uniform index", "begin demote(x) a=indexed(u) end"},
   {"divergent index", "begin demote(x) a=indexed(x) end",
    "begin demote(x) borrow a=indexed(x) end"},
   {"uniform handle", "begin demote(x) a=pixel(u) end", "begin demote(x) if { a=pixel(u) } end"},
   {"divergent handle", "demote(x) begin end a=pixel(x)",
    "demote(x) begin end borrow if { a=pixel(x) }"},
   {"a loop comes around", "begin loop { a=indexed(x) demote(a) break(u) } end",
    "begin loop { borrow a=indexed(x) demote(a) break(u) } end"},
};

static const struct test defer_tests[] = {
   {"discards outside", "demote(x) begin store end demote(x)"},
   {"nested discards outside", "if(x) { demote(x) store } begin end if(u) { terminate(x) }",
    "if(x) { if { store } } demote begin end if(u) { } terminate"},
   {"later writes are guarded", "begin store demote(x) d=load a=atomic store(a) end",
    "begin store d=load if { a=atomic } if { store(a) } end demote"},
   {"stores share a guard", "begin demote(x) store a=alu store(a) end",
    "begin a=alu if { store store(a) } end demote"},
   {"a discard separates guards", "begin demote(x) store demote(u) store end",
    "begin if { store } if { store } end demote"},
   {"terminate stays one", "begin if(x) { terminate(u) } store end",
    "begin if(x) { } if { store } end terminate"},
   {"subgroup operations leave discarded lanes out", "begin demote(x) a=reduce b=ddx end export(a)",
    "begin if { a=reduce } borrow b=ddx end demote export(a)"},
   {"loops let discarded lanes go", "begin loop { a=atomic demote(a) break(u) } end export(a)",
    "begin loop { break if { a=atomic } break(u) } end demote export(a)"},
   {"loops keep lanes for derivatives", "begin demote(x) loop { a=ddx break(u) } end",
    "begin loop { quad_vote break a=ddx break(u) } end demote"},
   {"ordering starts at the first write", "demote(u) store demote(x) order store",
    "demote(u) store begin if { store } end demote"},
};

static const struct test repeat_tests[] = {
   {"values leave the loop", "begin d=load store(d) end export(d)",
    "begin loop { if { d=load store(d) } break } end export(d)"},
   {"uniform values stay outside", "begin d=load a=ubo(u) store(d) end export(a)",
    "a=ubo(u) begin loop { if { d=load store(d) } break } end export(a)"},
   {"no accesses, no loop", "begin a=alu end export(a)"},
   {"control flow moves whole", "begin loop { store break(x) } end",
    "begin loop { if { loop { store break(x) } } break } end"},
   {"ordering waits for earlier stores", "store order d=load",
    "store wait begin loop { if { d=load } break } end"},
   {"an ordered texture waits for the layer before", "order a=tex store(a)",
    "wait begin loop { if { a=tex store(a) } break wait } end"},
};

static void
lower_again(struct sketch *sketch)
{
}

static void
shrink_with(struct sketch *sketch, bool ends_with_shader)
{
   const nir_shrink_interlock_options options = {
      .ends_with_shader = ends_with_shader,
      .conditional_begin = true,
      .max_divergent_dwords = 4,
      .max_uniform_dwords = 16,
   };
   nir_opt_shrink_interlock(sketch->shader, &options);
}

static void
shrink(struct sketch *sketch)
{
   shrink_with(sketch, false);
}

static void
shrink_to_export(struct sketch *sketch)
{
   shrink_with(sketch, true);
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

static bool
report(const char *group, const char *name, const char *actual, const char *expected)
{
   const bool pass = !strcmp(actual, expected);

   if (!pass)
      printf("expected: %s\n     got: %s\n", expected, actual);
   printf("PIGLIT: {\"subtest\": {\"%s: %s\" : \"%s\"}}\n", group, name, pass ? "pass" : "fail");
   return pass;
}

static bool
run_tests(const char *group, const struct test *tests, unsigned count,
          void (*pass)(struct sketch *))
{
   bool ok = true;

   for (const struct test *test = tests; test != tests + count; test++) {
      struct sketch sketch = sketch_parse(test->before);

      nir_lower_interlock(sketch.shader);
      pass(&sketch);
      nir_validate_shader(sketch.shader, test->name);
      nir_validate_ssa_dominance(sketch.shader, test->name);

      ok &= report(group, test->name, sketch_print(&sketch, pass == lower_again),
                   test->after ? test->after : test->before);
      ralloc_free(sketch.shader);
   }
   return ok;
}

static bool
run_mode_tests(void)
{
   static const struct {
      const char *name, *shader, *declared, *expected;
   } tests[] = {
      {"default", "begin end", "", "P"},
      {"declared", "begin end", "s", "s"},
      {"declared without calls", "store", "S", ""},
      {"several declared", "begin end", "ps", "P"},
      {"ordering", "order", "", "SO"},
      {"ordering with a default interlock", "order begin end", "", "PO"},
      {"ordering with a declared mode", "order", "p", "pO"},
   };
   bool ok = true;

   /* P and S are the ordered modes, p and s the unordered ones, O is orders_whole_invocation. */
   for (unsigned i = 0; i < ARRAY_SIZE(tests); i++) {
      nir_shader *shader = sketch_parse(tests[i].shader).shader;
      shader_info *info = &shader->info;

      info->fs.pixel_interlock_unordered = strchr(tests[i].declared, 'p');
      info->fs.sample_interlock_ordered = strchr(tests[i].declared, 'S');
      info->fs.sample_interlock_unordered = strchr(tests[i].declared, 's');
      nir_lower_interlock(shader);

      const char *actual =
         ralloc_asprintf(shader, "%s%s%s%s%s", info->fs.pixel_interlock_ordered ? "P" : "",
                         info->fs.pixel_interlock_unordered ? "p" : "",
                         info->fs.sample_interlock_ordered ? "S" : "",
                         info->fs.sample_interlock_unordered ? "s" : "",
                         info->fs.orders_whole_invocation ? "O" : "");
      ok &= report("mode", tests[i].name, actual, tests[i].expected);
      ralloc_free(shader);
   }
   return ok;
}

#define RUN(tests, pass) run_tests(#pass, tests, ARRAY_SIZE(tests), pass)

int
main(void)
{
   glsl_type_singleton_init_or_ref();

   bool ok = run_mode_tests();
   ok &= RUN(lower_tests, lower_again);
   ok &= RUN(shrink_tests, shrink);
   ok &= RUN(shrink_to_export_tests, shrink_to_export);
   ok &= RUN(barrier_tests, remove_barriers);
   ok &= RUN(exclusive_barrier_tests, remove_exclusive_barriers);
   ok &= RUN(extend_tests, extend);
   ok &= RUN(guard_tests, guard);
   ok &= RUN(defer_tests, defer);
   ok &= RUN(repeat_tests, repeat);

   glsl_type_singleton_decref();
   return !ok;
}
