; SPDX-License-Identifier: MIT
;
; The inputs that LLVM finds no use for get no registers, so it looks for this one in v1. Answered
; by 0048-fix-llvm-dead-inputs.patch.
;
; RUN: -mcpu=gfx1030
; CHECK: v_mov_b32_e32 v0, v1

define amdgpu_ps float @main(<2 x float> %sample, <2 x float> %center, <2 x float> %centroid) {
  %v = extractelement <2 x float> %centroid, i32 1
  ret float %v
}
