; SPDX-License-Identifier: MIT
;
; A kill in a branch takes its condition for the lanes to kill, without applying EXEC. Answered by
; 0007-fix-llvm-nested-discard.patch.
;
; RUN: -mcpu=gfx1030
; CHECK: s_mov_b32 [[LIVE:s[0-9]+]], exec_lo
; CHECK: s_cbranch_execz
; CHECK-NOT: exec_lo
; CHECK: s_andn2_b32 [[LIVE]], [[LIVE]], vcc_lo

define amdgpu_ps float @main(<4 x i32> inreg %buffer, i32 %at, i32 %x) {
  %dies = icmp ugt i32 %x, 3
  %side = icmp eq i32 %at, 0
  %v = select i1 %dies, float 1.0, float 2.0
  br i1 %side, label %inside, label %end
inside:
  %lives = xor i1 %dies, true
  call void @llvm.amdgcn.kill(i1 %lives)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %x, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  br label %end
end:
  ret float %v
}
