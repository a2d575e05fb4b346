; SPDX-License-Identifier: MIT
;
; All that feeds a dual source export runs in whole quads, in a branch too, so for lanes that did
; not take it. Answered by 0006-fix-llvm-dual-source-swizzle.patch.
;
; RUN: -mcpu=gfx1100
; CHECK: s_cbranch_execz
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: buffer_load_b32

define amdgpu_ps void @main(<4 x i32> inreg %buffer, i32 %at, i32 %x) {
start:
  %side = icmp eq i32 %at, 0
  br i1 %side, label %inside, label %end
inside:
  %l = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  br label %end
end:
  %v = phi i32 [ %x, %start ], [ %l, %inside ]
  %f = bitcast i32 %v to float
  call void @llvm.amdgcn.exp.f32(i32 21, i32 1, float %f, float poison, float poison, float poison, i1 false, i1 false)
  call void @llvm.amdgcn.exp.f32(i32 22, i32 1, float %f, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
