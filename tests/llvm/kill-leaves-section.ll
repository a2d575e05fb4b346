; SPDX-License-Identifier: MIT
;
; A kill that leaves no lane ends the wave, without the message that ends its section. Answered by
; nir_defer_interlock_discards.
;
; RUN: -mcpu=gfx1030
; CHECK: s_cbranch_scc0 [[EXIT:.LBB[0-9_]+]]
; CHECK: MSG_ORDERED_PS_DONE
; CHECK: [[EXIT]]:
; CHECK-NOT: s_sendmsg
; CHECK: s_endpgm

define amdgpu_ps void @main(<4 x i32> inreg %buffer, i32 %at, i32 %x) {
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %x, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %lives = icmp ne i32 %x, 3
  call void @llvm.amdgcn.kill(i1 %lives)
  call void @llvm.amdgcn.s.sendmsg(i32 7, i32 0)
  ret void
}
