; SPDX-License-Identifier: MIT
;
; An address is made without the helper lanes, and an unchecked access then runs with them.
; Answered by 0024-fix-llvm-helper-addresses.patch.
;
; RUN: -mcpu=gfx1030
; CHECK: s_and_b32 exec_lo, exec_lo,
; CHECK: buffer_atomic_add [[AT:v[0-9]+]],
; CHECK: s_wqm_b32 exec_lo, exec_lo
; CHECK-NOT: exec_lo
; CHECK: buffer_store_dword {{v[0-9]+}}, [[AT]],

define amdgpu_ps float @main(<4 x i32> inreg %buffer, ptr addrspace(5) inreg %array, i32 %at, i32 %y) {
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %y, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %x = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %y, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %first = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %y, i32 0, i32 0)
  %element = getelementptr i8, ptr addrspace(5) %array, i32 %x
  store volatile i32 %y, ptr addrspace(5) %element
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %second = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %sum = fadd float %first, %second
  %d = call float @llvm.amdgcn.wqm.f32(float %sum)
  ret float %d
}
