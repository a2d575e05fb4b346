; SPDX-License-Identifier: MIT
;
; Whole-wave code in one side of a branch overwrites the result of the other side. Answered by
; SI_LLVM_FAULT_SUBGROUP.
;
; RUN: -mcpu=gfx1100
; CHECK: v_cndmask_b32{{.*}} [[RESULT:v[0-9]+]], 0,
; CHECK: s_or_saveexec_b32 {{s[0-9]+}}, -1
; CHECK-NOT: exec_lo
; CHECK: v_permlanex16_b32 [[RESULT]],
; CHECK: v_or_b32{{.*}} 1, [[RESULT]]

define amdgpu_ps i32 @main(i1 %side) {
  br i1 %side, label %scan, label %other
scan:
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 0, i32 0)
  %kept = call i32 asm sideeffect "", "=v,0"(i32 %all)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %first = icmp eq i32 %lane, 0
  %moved = call i32 @llvm.amdgcn.permlanex16.i32(i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  %step = select i1 %first, i32 0, i32 %moved
  %a = call i32 @llvm.amdgcn.wwm.i32(i32 %step)
  br label %end
other:
  %lane2 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %first2 = icmp eq i32 %lane2, 0
  %quad = call i32 @llvm.amdgcn.wqm.i32(i32 0)
  %b = select i1 %first2, i32 %quad, i32 0
  br label %end
end:
  %v = phi i32 [ %a, %scan ], [ %b, %other ]
  %r = or i32 %v, 1
  ret i32 %r
}
