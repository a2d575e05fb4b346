; SPDX-License-Identifier: MIT
;
; The atomic optimizer counts the lanes that were live ahead of a demote. Answered by
; nir_guard_discarded_atomics.
;
; RUN: -mcpu=gfx1030
; CHECK: s_mov_b32 [[LIVE:s[0-9]+]], exec_lo
; CHECK: s_mov_b32 [[OLD:s[0-9]+]], [[LIVE]]
; CHECK: s_andn2_b32 [[LIVE]], [[LIVE]],
; CHECK: s_and_saveexec_b32 {{s[0-9]+}}, [[OLD]]
; CHECK: s_bcnt1_i32_b32
; CHECK: buffer_atomic_add

define amdgpu_ps float @main(<4 x i32> inreg %buffer, i32 %at, i32 %x) {
  %lives = icmp ne i32 %x, 3
  %first = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.wqm.demote(i1 %lives)
  %n = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %f = bitcast i32 %at to float
  %d = call float @llvm.amdgcn.wqm.f32(float %f)
  ret float %d
}
