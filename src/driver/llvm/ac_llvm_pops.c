/* SPDX-License-Identifier: MIT */

/* The sequences are those of docs/drivers/amd/hw/pops.rst, and the same as ACO's. They need
 * LLVM 19.
 */

#include "ac_llvm_pops.h"

#include "ac_llvm_build.h"
#include "ac_shader_args.h"

/* The operand of s_setreg_b32. */
#define HWREG(id, offset, size) ((id) | (offset) << 6 | ((size)-1) << 11)
#define HWREG_GFX9_MODE_PACKER HWREG(1, 24, 2)
#define HWREG_GFX10_POPS_PACKER HWREG(25, 0, 3)

#define SENDMSG_ORDERED_PS_DONE 7

/* The fields of the COLLISION_WAVEID argument. */
#define COLLISION_CURRENT_WAVE 0
#define COLLISION_NEWEST_OVERLAPPED_WAVE 16
#define COLLISION_PACKER 28
#define COLLISION_DID_OVERLAP 31
#define WAVE_ID_BITS 10

/* These act on the whole wave. LLVM does not know that, and unless they are convergent it copies
 * them into both sides of a divergent branch.
 */
static LLVMValueRef
build_wave_op(struct ac_llvm_context *ctx, const char *name, LLVMTypeRef type, LLVMValueRef *params,
              unsigned num_params)
{
   return ac_build_intrinsic(ctx, name, type, params, num_params, AC_ATTR_CONVERGENT);
}

static LLVMValueRef
const_i32(struct ac_llvm_context *ctx, unsigned value)
{
   return LLVMConstInt(ctx->i32, value, false);
}

/* Keeps the instruction scheduler from moving work into the section. */
static void
build_schedule_barrier(struct ac_llvm_context *ctx)
{
   build_wave_op(ctx, "llvm.amdgcn.sched.barrier", ctx->voidt, &ctx->i32_0, 1);
}

/* Keeps LLVM from moving accesses, without emitting anything. A wider acquire would invalidate
 * caches that the section's accesses bypass anyway.
 */
static void
build_compiler_fence(struct ac_llvm_context *ctx, LLVMAtomicOrdering ordering)
{
   LLVMBuildFence(ctx->builder, ordering, true, "");
}

static void
build_set_priority(struct ac_llvm_context *ctx, unsigned priority)
{
   LLVMValueRef param = LLVMConstInt(ctx->i16, priority, false);

   build_wave_op(ctx, "llvm.amdgcn.s.setprio", ctx->voidt, &param, 1);
}

static void
build_set_packer(struct ac_llvm_context *ctx, LLVMValueRef collision)
{
   LLVMValueRef params[2];

   if (ctx->gfx_level >= GFX10) {
      /* The packer's number, above an enable bit. */
      LLVMValueRef packer = ac_unpack_param(ctx, collision, COLLISION_PACKER, 2);
      params[0] = const_i32(ctx, HWREG_GFX10_POPS_PACKER);
      params[1] = LLVMBuildShl(ctx->builder, packer, ctx->i32_1, "");
   } else {
      /* One bit for each of the two packers. */
      params[0] = const_i32(ctx, HWREG_GFX9_MODE_PACKER);
      params[1] = ac_unpack_param(ctx, collision, COLLISION_PACKER, 1);
   }
   params[1] = LLVMBuildAdd(ctx->builder, params[1], ctx->i32_1, "");

   build_wave_op(ctx, "llvm.amdgcn.s.setreg", ctx->voidt, params, 2);

   /* The exiting ID depends on that register, which LLVM does not know: two wait states. */
   build_wave_op(ctx, "llvm.amdgcn.s.nop", ctx->voidt, &ctx->i16_1, 1);
}

static LLVMValueRef
build_must_wait(struct ac_llvm_context *ctx, LLVMValueRef newest, LLVMValueRef offset)
{
   /* This is the next wave to leave, not the last that left. */
   LLVMValueRef exiting = build_wave_op(ctx, "llvm.amdgcn.pops.exiting.wave.id", ctx->i32, NULL, 0);

   exiting = LLVMBuildAdd(ctx->builder, exiting, offset, "");
   return LLVMBuildICmp(ctx->builder, LLVMIntULE, exiting, newest, "");
}

static void
build_poll_loop(struct ac_llvm_context *ctx, LLVMValueRef collision)
{
   LLVMBuilderRef builder = ctx->builder;
   LLVMValueRef current = ac_unpack_param(ctx, collision, COLLISION_CURRENT_WAVE, WAVE_ID_BITS);
   LLVMValueRef newest =
      ac_unpack_param(ctx, collision, COLLISION_NEWEST_OVERLAPPED_WAVE, WAVE_ID_BITS);

   /* GFX9 reports one too few from the other side of a wraparound. */
   if (ctx->gfx_level == GFX9) {
      LLVMValueRef wrapped = LLVMBuildICmp(builder, LLVMIntUGT, newest, current, "");
      newest = LLVMBuildAdd(builder, newest, LLVMBuildZExt(builder, wrapped, ctx->i32, ""), "");
   }

   /* No ID is ahead of the current wave's, so mapping that to UINT32_MAX undoes the wraparound. */
   LLVMValueRef offset = LLVMBuildNot(builder, current, "");
   newest = LLVMBuildAdd(builder, newest, offset, "");

   /* With the first test outside, the loop is one block and the wave is quicker to leave it. */
   ac_build_ifcc(ctx, build_must_wait(ctx, newest, offset), 6901);
   ac_build_bgnloop(ctx, 6902);
   {
      /* From GFX10 on, a wave that leaves wakes the others. */
      LLVMValueRef delay = const_i32(ctx, ctx->gfx_level >= GFX10 ? UINT16_MAX : 3);
      build_wave_op(ctx, "llvm.amdgcn.s.sleep", ctx->voidt, &delay, 1);

      ac_build_ifcc(ctx, LLVMBuildNot(builder, build_must_wait(ctx, newest, offset), ""), 6903);
      ac_build_break(ctx);
      ac_build_endif(ctx, 6903);
   }
   ac_build_endloop(ctx, 6902);
   ac_build_endif(ctx, 6901);
}

void
ac_build_pops_enter(struct ac_llvm_context *ctx, const struct ac_shader_args *args)
{
   assert(ctx->gfx_level >= GFX9);
   build_schedule_barrier(ctx);

   if (ctx->gfx_level >= GFX11) {
      build_wave_op(ctx, "llvm.amdgcn.s.wait.event.export.ready", ctx->voidt, NULL, 0);
   } else {
      LLVMValueRef collision = ac_get_arg(ctx, args->pops_collision_wave_id);
      LLVMValueRef did_overlap = ac_unpack_param(ctx, collision, COLLISION_DID_OVERLAP, 1);

      /* Polling without an overlap hangs. */
      ac_build_ifcc(ctx, LLVMBuildICmp(ctx->builder, LLVMIntNE, did_overlap, ctx->i32_0, ""), 6900);
      build_set_packer(ctx, collision);
      build_poll_loop(ctx, collision);
      ac_build_endif(ctx, 6900);
   }

   /* Other waves wait for this one. */
   build_set_priority(ctx, 3);
   build_compiler_fence(ctx, LLVMAtomicOrderingAcquire);
}

void
ac_build_pops_exit(struct ac_llvm_context *ctx, const struct ac_shader_args *args)
{
   /* Ordered data is never read with scalar loads, so their counter does not matter. */
   build_compiler_fence(ctx, LLVMAtomicOrderingRelease);
   ac_build_waitcnt(ctx, AC_WAIT_LOAD | AC_WAIT_STORE | AC_WAIT_SAMPLE);

   /* From GFX11 on, the last export leaves the section. */
   if (ctx->gfx_level < GFX11) {
      /* M0 is probably ignored, but this is what AMD's compiler passes. */
      LLVMValueRef params[] = {const_i32(ctx, SENDMSG_ORDERED_PS_DONE),
                               ac_get_arg(ctx, args->prim_mask)};

      build_wave_op(ctx, "llvm.amdgcn.s.sendmsg", ctx->voidt, params, 2);
      build_set_priority(ctx, 0);
      build_schedule_barrier(ctx);
   }
}
