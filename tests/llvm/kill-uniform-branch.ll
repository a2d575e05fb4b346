; SPDX-License-Identifier: MIT
;
; After a kill in a branch EXEC can be 0, and a uniform branch then goes one way whatever its
; condition. Answered by nir_defer_interlock_discards.
;
; RUN: -mcpu=gfx1030
; CHECK: s_cbranch_scc0
; CHECK: s_and_b32 exec_lo, exec_lo,
; CHECK-NOT: s_cbranch_execz
; CHECK: s_and_b32 vcc_lo, exec_lo,
; CHECK-NEXT: s_cbranch_vcc

define amdgpu_ps void @main(<4 x i32> inreg %buffer, float inreg %u, i32 %at, i32 %x) {
  %side = icmp eq i32 %at, 0
  br i1 %side, label %inside, label %end
inside:
  %lives = icmp ne i32 %x, 3
  call void @llvm.amdgcn.kill(i1 %lives)
  %c = fcmp olt float %u, 1.0
  br i1 %c, label %taken, label %end
taken:
  call void @llvm.amdgcn.s.sendmsg(i32 7, i32 0)
  br label %end
end:
  ret void
}
