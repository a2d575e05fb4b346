; SPDX-License-Identifier: MIT
;
; Work sinks to its first use, past the wait and so into the section. Answered by
; si_nir_pin_pops_inputs.
;
; RUN: -mcpu=gfx1030
; CHECK: s_sleep
; CHECK: v_sin_f32

define amdgpu_ps void @main(<4 x i32> inreg %buffer, i32 inreg %overlaps, i32 %at, float %f) {
  %s = call float @llvm.amdgcn.sin.f32(float %f)
  %x = bitcast float %s to i32
  %waits = icmp ne i32 %overlaps, 0
  br i1 %waits, label %wait, label %section
wait:
  call void @llvm.amdgcn.s.sleep(i32 3) convergent
  br label %section
section:
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %x, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  ret void
}
