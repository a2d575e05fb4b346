; SPDX-License-Identifier: MIT
;
; A short branch runs even if no lane takes it, and its scalar load with it, from an address that
; may be garbage. Answered by keep_branch_around_load.
;
; RUN: -mcpu=gfx1030
; CHECK-NOT: s_cbranch
; CHECK: s_load_dword

define amdgpu_ps float @main(ptr addrspace(4) inreg %handle, i32 %at) {
start:
  %side = icmp eq i32 %at, 0
  br i1 %side, label %inside, label %end
inside:
  %l = load float, ptr addrspace(4) %handle
  br label %end
end:
  %v = phi float [ poison, %start ], [ %l, %inside ]
  ret float %v
}
