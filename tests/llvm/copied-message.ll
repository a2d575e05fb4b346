; SPDX-License-Identifier: MIT
;
; Two branches on one condition are threaded, and the code between them is copied into both sides.
; A wave that takes both then ends its section twice. Answered by the convergent calls of
; ac_llvm_pops.c.
;
; RUN: -mcpu=gfx1030
; CHECK-COUNT-2: MSG_ORDERED_PS_DONE

define amdgpu_ps void @main(<4 x i32> inreg %buffer, i32 %at, i32 %x) {
  %side = icmp eq i32 %at, 0
  br i1 %side, label %first, label %between
first:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %x, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  br label %between
between:
  call void @llvm.amdgcn.s.sendmsg(i32 7, i32 0)
  br i1 %side, label %second, label %end
second:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %x, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  br label %end
end:
  ret void
}
