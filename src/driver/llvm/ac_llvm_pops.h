/* SPDX-License-Identifier: MIT */

/* Entering and leaving the ordered section of primitive ordered pixel shading (POPS). */

#ifndef AC_LLVM_POPS_H
#define AC_LLVM_POPS_H

struct ac_llvm_context;
struct ac_shader_args;

/* Waits for the overlapped waves, and acquires. It may be in a branch, but not in a loop. */
void ac_build_pops_enter(struct ac_llvm_context *ctx, const struct ac_shader_args *args);

/* Releases, and lets overlapping waves go on. It must be in top-level control flow, and no kill or
 * demote may come between the two: LLVM's early exit neither waits for stores nor leaves the
 * section, which hangs the GPU.
 */
void ac_build_pops_exit(struct ac_llvm_context *ctx, const struct ac_shader_args *args);

#endif
