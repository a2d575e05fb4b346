; SPDX-License-Identifier: MIT
;
; A uniform value is made without the helper lanes, and then read from the first lane, which may
; be one. Answered by si_nir_wake_helpers at the start of a shader, and by SI_LLVM_FAULT_HELPERS
; after a write.
;
; RUN: -mcpu=gfx1030
; CHECK: s_and_b32 exec_lo, exec_lo,
; CHECK: v_mul_f32{{.*}} [[VALUE:v[0-9]+]],
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: v_readfirstlane_b32 {{s[0-9]+}}, [[VALUE]]

define amdgpu_ps float @main(<4 x i32> inreg %buffer, float inreg %u, i32 %at) {
  %scaled = fmul float %u, %u
  %offset = bitcast float %scaled to i32
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %offset, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %first = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %scalar = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %buffer, i32 %offset, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %second = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %at, i32 4, i32 0)
  %sum = fadd float %first, %second
  %d = call float @llvm.amdgcn.wqm.f32(float %sum)
  %r = fadd float %d, %scalar
  ret float %r
}
