; SPDX-License-Identifier: MIT
;
; Short of SGPRs, the allocator computes a value again from half of a pair that it has already let
; go. Answered by SI_LLVM_FAULT_SPILLS. It takes this much code to run short in just that way.
;
; RUN: -mcpu=gfx1030 -verify-regalloc -stop-after=virtregrewriter
; CHECK: No live subrange at use

define amdgpu_ps <{ i32, i32, i32, i32, i32, i32, i32, float }> @main(ptr addrspace(6) inreg noalias align 4 dereferenceable(18446744073709551615) %0, ptr addrspace(6) inreg noalias align 4 dereferenceable(18446744073709551615) %1, i32 inreg %2, i32 inreg %3) #0 {
main_body:
  %4 = call i32 asm sideeffect "; 1", "=v,0"(i32 0)
  %5 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 1, i32 %2)
  %6 = bitcast float %5 to i32
  %7 = getelementptr inbounds i8, ptr addrspace(6) %0, i32 64
  %8 = load <8 x i32>, ptr addrspace(6) %7, align 16
  %9 = extractelement <8 x i32> %8, i32 0
  %10 = extractelement <8 x i32> %8, i32 1
  %11 = insertelement <4 x i32> undef, i32 %9, i32 0
  %12 = insertelement <4 x i32> %11, i32 %10, i32 1
  %13 = insertelement <4 x i32> %12, i32 0, i32 2
  %14 = insertelement <4 x i32> %13, i32 0, i32 3
  %15 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 44, i32 0)
  %16 = bitcast float %15 to i32
  %17 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 0, i32 0)
  %18 = bitcast float %17 to i32
  %19 = icmp eq i32 %18, 1
  %20 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 832, i32 0)
  %21 = insertelement <2 x float> undef, float %20, i32 0
  %22 = insertelement <2 x float> %21, float 0.000000e+00, i32 1
  %23 = bitcast <2 x float> %22 to <2 x i32>
  %24 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 800, i32 0)
  %25 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 804, i32 0)
  %26 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 808, i32 0)
  %27 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 812, i32 0)
  %28 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 816, i32 0)
  %29 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 820, i32 0)
  %30 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 824, i32 0)
  %31 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 828, i32 0)
  %32 = insertelement <8 x float> undef, float %24, i32 0
  %33 = insertelement <8 x float> %32, float %25, i32 1
  %34 = insertelement <8 x float> %33, float %26, i32 2
  %35 = insertelement <8 x float> %34, float %27, i32 3
  %36 = insertelement <8 x float> %35, float %28, i32 4
  %37 = insertelement <8 x float> %36, float %29, i32 5
  %38 = insertelement <8 x float> %37, float %30, i32 6
  %39 = insertelement <8 x float> %38, float %31, i32 7
  %40 = bitcast <8 x float> %39 to <8 x i32>
  %41 = extractelement <2 x i32> %23, i32 0
  %42 = insertelement <4 x i32> <i32 0, i32 0, i32 undef, i32 undef>, i32 %41, i32 2
  %43 = insertelement <4 x i32> %42, i32 undef, i32 3
  %44 = select i1 %19, <4 x i32> %43, <4 x i32> undef
  %45 = icmp eq i32 %18, 2
  %46 = insertelement <4 x i32> <i32 0, i32 undef, i32 undef, i32 undef>, i32 %41, i32 1
  %47 = insertelement <4 x i32> %46, i32 %41, i32 2
  %48 = insertelement <4 x i32> %47, i32 undef, i32 3
  %49 = select i1 %45, <4 x i32> %48, <4 x i32> undef
  %50 = icmp eq i32 %18, 3
  %51 = select i1 %50, <4 x i32> %43, <4 x i32> undef
  %52 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 32, i32 0)
  %53 = bitcast float %52 to i32
  %54 = icmp eq i32 %53, 1
  %55 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1152, i32 0)
  %56 = insertelement <2 x float> undef, float %55, i32 0
  %57 = insertelement <2 x float> %56, float 0.000000e+00, i32 1
  %58 = bitcast <2 x float> %57 to <2 x i32>
  %59 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1120, i32 0)
  %60 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1124, i32 0)
  %61 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1128, i32 0)
  %62 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1132, i32 0)
  %63 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1136, i32 0)
  %64 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1140, i32 0)
  %65 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1144, i32 0)
  %66 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 1148, i32 0)
  %67 = insertelement <8 x float> undef, float %59, i32 0
  %68 = insertelement <8 x float> %67, float %60, i32 1
  %69 = insertelement <8 x float> %68, float %61, i32 2
  %70 = insertelement <8 x float> %69, float %62, i32 3
  %71 = insertelement <8 x float> %70, float %63, i32 4
  %72 = insertelement <8 x float> %71, float %64, i32 5
  %73 = insertelement <8 x float> %72, float %65, i32 6
  %74 = insertelement <8 x float> %73, float %66, i32 7
  %75 = bitcast <8 x float> %74 to <8 x i32>
  %76 = extractelement <2 x i32> %58, i32 0
  %77 = insertelement <4 x i32> <i32 0, i32 0, i32 undef, i32 undef>, i32 %76, i32 2
  %78 = insertelement <4 x i32> %77, i32 undef, i32 3
  %79 = select i1 %54, <4 x i32> %78, <4 x i32> undef
  %80 = icmp eq i32 %53, 2
  %81 = insertelement <4 x i32> <i32 0, i32 undef, i32 undef, i32 undef>, i32 %76, i32 1
  %82 = insertelement <4 x i32> %81, i32 %76, i32 2
  %83 = insertelement <4 x i32> %82, i32 undef, i32 3
  %84 = select i1 %80, <4 x i32> %83, <4 x i32> undef
  %85 = icmp eq i32 %53, 3
  %86 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 36, i32 0)
  %87 = bitcast float %86 to i32
  %88 = icmp eq i32 %87, 1
  %89 = icmp eq i32 %87, 2
  %90 = icmp eq i32 %87, 3
  %91 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 80, i32 0)
  %92 = bitcast float %91 to i32
  %93 = icmp eq i32 %92, 2
  %94 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 84, i32 0)
  %95 = bitcast float %94 to i32
  %96 = icmp ne i32 %95, 0
  %97 = load <4 x i32>, ptr addrspace(6) null, align 16
  %98 = getelementptr inbounds i8, ptr addrspace(6) %1, i32 1024
  %99 = load <8 x i32>, ptr addrspace(6) %98, align 16
  %100 = getelementptr inbounds i8, ptr addrspace(6) %1, i32 1072
  %101 = load <4 x i32>, ptr addrspace(6) %100, align 16
  %102 = getelementptr inbounds i8, ptr addrspace(6) %1, i32 1088
  %103 = load <8 x i32>, ptr addrspace(6) %102, align 16
  %104 = getelementptr inbounds i8, ptr addrspace(6) %1, i32 1136
  %105 = load <4 x i32>, ptr addrspace(6) %104, align 16
  %106 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %97, i32 0, i32 0)
  %107 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %97, i32 4, i32 0)
  %108 = insertelement <2 x float> undef, float %106, i32 0
  %109 = insertelement <2 x float> %108, float %107, i32 1
  %110 = bitcast <2 x float> %109 to <2 x i32>
  %111 = extractelement <2 x i32> %110, i32 1
  %112 = mul i32 %111, 3
  %113 = and i32 %112, 63
  %114 = uitofp i32 %113 to float
  %115 = bitcast float %114 to i32
  %116 = call i32 asm sideeffect "; 8", "=v,0"(i32 %115)
  %117 = getelementptr inbounds i8, ptr addrspace(6) %1, i32 960
  %118 = load <8 x i32>, ptr addrspace(6) %117, align 16
  %119 = extractelement <2 x i32> %110, i32 0
  %120 = xor i32 %119, 5
  %121 = and i32 %119, 1
  %122 = shl i32 %121, 6
  %123 = inttoptr i32 %122 to ptr addrspace(6)
  %124 = load <8 x i32>, ptr addrspace(6) null, align 16
  %125 = getelementptr inbounds i8, ptr addrspace(6) %123, i32 1072
  %126 = load <4 x i32>, ptr addrspace(6) %125, align 16
  %127 = and i32 %119, 63
  %128 = uitofp i32 %127 to float
  %129 = bitcast float %128 to i32
  %130 = call i32 asm sideeffect "; 10", "=v,0"(i32 %129)
  %131 = load <4 x i32>, ptr addrspace(6) null, align 16
  %132 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 56, i32 0)
  %133 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 60, i32 0)
  %134 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 64, i32 0)
  %135 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 68, i32 0)
  %136 = insertelement <4 x float> undef, float %132, i32 0
  %137 = insertelement <4 x float> %136, float %133, i32 1
  %138 = insertelement <4 x float> %137, float %134, i32 2
  %139 = insertelement <4 x float> %138, float %135, i32 3
  %140 = bitcast <4 x float> %139 to <4 x i32>
  %141 = icmp ult i32 %92, 3
  %142 = extractelement <4 x i32> %140, i32 0
  %143 = icmp ne i32 %142, 0
  %144 = and i1 %141, %143
  %145 = extractelement <4 x i32> %140, i32 2
  %146 = icmp ne i32 %145, 0
  %147 = and i1 %141, %146
  %148 = uitofp i32 %16 to float
  %149 = bitcast float %148 to i32
  %150 = call i32 asm sideeffect "; 12", "=v,0"(i32 %149)
  %151 = extractelement <4 x i32> %140, i32 1
  %152 = icmp ne i32 %151, 0
  %153 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 72, i32 0)
  %154 = bitcast float %153 to i32
  %155 = and i32 %154, 4
  %156 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 636, i32 0)
  %157 = bitcast float %156 to i32
  %158 = icmp ne i32 %155, 0
  %159 = and i32 %154, 1
  %160 = icmp ne i32 %159, 0
  %161 = icmp eq i32 %154, 5
  %162 = icmp eq i32 %154, 7
  %163 = and i32 %154, 2
  %164 = icmp ne i32 %163, 0
  %165 = extractelement <4 x i32> %140, i32 3
  %166 = icmp ne i32 %165, 0
  %167 = zext i1 %166 to i32
  %168 = call i32 asm sideeffect "; 20", "=v,0"(i32 %167)
  %169 = zext i1 %164 to i32
  %170 = call i32 asm sideeffect "; 21", "=v,0"(i32 %169)
  %171 = zext i1 %162 to i32
  %172 = call i32 asm sideeffect "; 22", "=v,0"(i32 %171)
  %173 = zext i1 %161 to i32
  %174 = call i32 asm sideeffect "; 23", "=v,0"(i32 %173)
  %175 = zext i1 %160 to i32
  %176 = call i32 asm sideeffect "; 24", "=v,0"(i32 %175)
  %177 = zext i1 %158 to i32
  %178 = call i32 asm sideeffect "; 25", "=v,0"(i32 %177)
  %179 = uitofp i32 %157 to float
  %180 = bitcast float %179 to i32
  %181 = call i32 asm sideeffect "; 26", "=v,0"(i32 %180)
  %182 = zext i1 %152 to i32
  %183 = call i32 asm sideeffect "; 28", "=v,0"(i32 %182)
  %184 = zext i1 %147 to i32
  %185 = call i32 asm sideeffect "; 31", "=v,0"(i32 %184)
  %186 = zext i1 %144 to i32
  %187 = call i32 asm sideeffect "; 32", "=v,0"(i32 %186)
  %188 = extractelement <8 x i32> %99, i32 0
  %189 = uitofp i32 %188 to float
  %190 = bitcast float %189 to i32
  %191 = call i32 asm sideeffect "; 57", "=v,0"(i32 %190)
  %192 = call i16 asm sideeffect "; 64", "=v,0"(i16 0)
  %193 = zext i1 %96 to i32
  %194 = call i32 asm sideeffect "; 65", "=v,0"(i32 %193)
  %195 = zext i1 %93 to i32
  %196 = call i32 asm sideeffect "; 66", "=v,0"(i32 %195)
  %197 = zext i1 %90 to i32
  %198 = call i32 asm sideeffect "; 70", "=v,0"(i32 %197)
  %199 = zext i1 %89 to i32
  %200 = call i32 asm sideeffect "; 74", "=v,0"(i32 %199)
  %201 = zext i1 %88 to i32
  %202 = call i32 asm sideeffect "; 78", "=v,0"(i32 %201)
  %203 = extractelement <8 x i32> %75, i32 0
  %204 = uitofp i32 %203 to float
  %205 = bitcast float %204 to i32
  %206 = call i32 asm sideeffect "; 80", "=v,0"(i32 %205)
  %207 = zext i1 %85 to i32
  %208 = call i32 asm sideeffect "; 82", "=v,0"(i32 %207)
  %209 = extractelement <4 x i32> %84, i32 0
  %210 = call i32 asm sideeffect "; 83", "=v,0"(i32 %209)
  %211 = zext i1 %80 to i32
  %212 = call i32 asm sideeffect "; 86", "=v,0"(i32 %211)
  %213 = extractelement <4 x i32> %79, i32 0
  %214 = call i32 asm sideeffect "; 87", "=v,0"(i32 %213)
  %215 = zext i1 %50 to i32
  %216 = call i32 asm sideeffect "; 95", "=v,0"(i32 %215)
  %217 = extractelement <4 x i32> %49, i32 0
  %218 = call i32 asm sideeffect "; 96", "=v,0"(i32 %217)
  %219 = zext i1 %45 to i32
  %220 = call i32 asm sideeffect "; 99", "=v,0"(i32 %219)
  %221 = extractelement <4 x i32> %44, i32 0
  %222 = call i32 asm sideeffect "; 100", "=v,0"(i32 %221)
  %223 = zext i1 %19 to i32
  %224 = call i32 asm sideeffect "; 103", "=v,0"(i32 %223)
  %225 = lshr i32 %3, 31
  %226 = icmp ne i32 %225, 0
  br i1 %226, label %if6900, label %endif6900
if6900:
  call void @llvm.amdgcn.s.setreg(i32 4121, i32 0)
  br label %endif6900
endif6900:
  %227 = extractelement <4 x i32> %44, i32 1
  %228 = extractelement <4 x i32> %44, i32 2
  %229 = extractelement <4 x i32> %49, i32 1
  %230 = extractelement <4 x i32> %51, i32 2
  %231 = extractelement <4 x i32> %79, i32 1
  %232 = extractelement <4 x i32> %84, i32 1
  %233 = mul i32 %6, -1640531535
  %234 = icmp eq i32 %92, 1
  br label %loop25
loop25:
  %235 = call <4 x float> @llvm.amdgcn.image.load.2darray.v4f32.i32.v8i32(i32 15, i32 %221, i32 %227, i32 %228, <8 x i32> %40, i32 0, i32 5)
  %236 = bitcast <4 x float> %235 to <4 x i32>
  %237 = extractelement <4 x i32> %236, i32 0
  %238 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %237, i32 %237, i32 0, i32 15, i32 15, i1 false)
  %239 = bitcast i32 %238 to float
  %240 = fsub float 0.000000e+00, %239
  %241 = call float @llvm.amdgcn.wqm.f32(float %240)
  %242 = bitcast float %241 to i32
  %243 = call i32 asm sideeffect "; 105", "=v,0"(i32 %242)
  %244 = call <4 x float> @llvm.amdgcn.image.load.1darray.v4f32.i32.v8i32(i32 15, i32 %217, i32 %229, <8 x i32> %40, i32 0, i32 5)
  %245 = bitcast <4 x float> %244 to <4 x i32>
  %246 = extractelement <4 x i32> %245, i32 0
  %247 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %246, i32 %246, i32 0, i32 15, i32 15, i1 false)
  %248 = bitcast i32 %247 to float
  %249 = fsub float 0.000000e+00, %248
  %250 = call float @llvm.amdgcn.wqm.f32(float %249)
  %251 = bitcast float %250 to i32
  %252 = call i32 asm sideeffect "; 106", "=v,0"(i32 %251)
  %253 = call <4 x float> @llvm.amdgcn.image.load.2darraymsaa.v4f32.i32.v8i32(i32 15, i32 0, i32 0, i32 %230, i32 0, <8 x i32> %40, i32 0, i32 5)
  %254 = bitcast <4 x float> %253 to <4 x i32>
  %255 = extractelement <4 x i32> %254, i32 0
  %256 = call <4 x float> @llvm.amdgcn.image.load.2darray.v4f32.i32.v8i32(i32 15, i32 %213, i32 %231, i32 0, <8 x i32> %75, i32 0, i32 5)
  %257 = bitcast <4 x float> %256 to <4 x i32>
  %258 = extractelement <4 x i32> %257, i32 0
  %259 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %258, i32 %258, i32 0, i32 15, i32 15, i1 false)
  %260 = bitcast i32 %259 to float
  %261 = fsub float 0.000000e+00, %260
  %262 = call float @llvm.amdgcn.wqm.f32(float %261)
  %263 = bitcast float %262 to i32
  %264 = call i32 asm sideeffect "; 108", "=v,0"(i32 %263)
  %265 = call <4 x float> @llvm.amdgcn.image.load.1darray.v4f32.i32.v8i32(i32 15, i32 %209, i32 %232, <8 x i32> %75, i32 0, i32 5)
  %266 = bitcast <4 x float> %265 to <4 x i32>
  %267 = extractelement <4 x i32> %266, i32 0
  %268 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %267, i32 %267, i32 0, i32 15, i32 15, i1 false)
  %269 = bitcast i32 %268 to float
  %270 = fsub float 0.000000e+00, %269
  %271 = call float @llvm.amdgcn.wqm.f32(float %270)
  %272 = bitcast float %271 to i32
  %273 = call i32 asm sideeffect "; 109", "=v,0"(i32 %272)
  %274 = call i32 asm sideeffect "; 125", "=v,0"(i32 0)
  %275 = bitcast i32 %274 to float
  %276 = fmul float 0.000000e+00, %275
  %277 = call float @llvm.maxnum.f32(float %276, float -1.000000e+00)
  %278 = call float @llvm.minnum.f32(float %277, float 1.000000e+00)
  %279 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %278)
  %280 = fmul float %279, 2.550000e+02
  %281 = call float @llvm.rint.f32(float %280)
  %282 = fptoui float %281 to i32
  %283 = and i32 %282, 255
  %284 = shl i32 %283, 24
  %285 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32.v8i32.v4i32(i32 15, float 0.000000e+00, float 0.000000e+00, <8 x i32> %99, <4 x i32> %101, i1 false, i32 0, i32 0)
  %286 = bitcast <4 x float> %285 to <4 x i32>
  %287 = extractelement <4 x i32> %286, i32 0
  %288 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %287, i32 %287, i32 85, i32 15, i32 15, i1 false)
  %289 = bitcast i32 %288 to float
  %290 = call float @llvm.amdgcn.wqm.f32(float %289)
  %291 = bitcast float %290 to i32
  %292 = call i32 asm sideeffect "; 126", "=v,0"(i32 %291)
  %293 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float 0.000000e+00)
  %294 = fmul float %293, 2.550000e+02
  %295 = call float @llvm.rint.f32(float %294)
  %296 = fptoui float %295 to i32
  %297 = and i32 %296, 255
  %298 = shl i32 %297, 24
  %299 = call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f16.f32.v8i32.v4i32(i32 15, half 0xH3000, half 0xH0000, half 0xH0000, half 0xH3400, float 0.000000e+00, float 0.000000e+00, <8 x i32> %103, <4 x i32> %105, i1 false, i32 0, i32 0)
  %300 = bitcast <4 x float> %299 to <4 x i32>
  %301 = extractelement <4 x i32> %300, i32 3
  %302 = bitcast i32 %301 to float
  %303 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %302)
  %304 = fmul float %303, 2.550000e+02
  %305 = call float @llvm.rint.f32(float %304)
  %306 = fptoui float %305 to i32
  %307 = and i32 %306, 255
  %308 = shl i32 %307, 24
  %309 = icmp ult i32 10, %308
  %310 = select i1 %309, i32 10, i32 %6
  %311 = mul i32 %298, %310
  %312 = zext i32 %311 to i64
  %313 = mul i64 %312, 3435973837
  %314 = lshr i64 %313, 32
  %315 = trunc i64 %314 to i32
  %316 = lshr i32 %315, 2
  %317 = mul i32 %316, 5
  %318 = sub i32 %311, %317
  %319 = icmp eq i32 %318, 1
  %320 = call <4 x float> @llvm.amdgcn.image.load.2darray.v4f32.i32.v8i32(i32 15, i32 0, i32 0, i32 0, <8 x i32> %118, i32 0, i32 5)
  %321 = bitcast <4 x float> %320 to <4 x i32>
  %322 = extractelement <4 x i32> %321, i32 0
  %323 = mul i32 %322, 33
  %324 = add i32 %323, %6
  %325 = insertelement <4 x i32> zeroinitializer, i32 %324, i32 3
  %326 = bitcast <4 x i32> %325 to <4 x float>
  call void @llvm.amdgcn.image.store.2darray.v4f32.i32.v8i32(<4 x float> %326, i32 15, i32 0, i32 0, i32 0, <8 x i32> %118, i32 0, i32 1)
  %327 = icmp ult i32 %284, %233
  %328 = select i1 %327, i32 %284, i32 %6
  %329 = icmp ult i32 %120, %328
  %330 = select i1 %329, i32 %120, i32 %6
  %331 = mul i32 %119, %330
  %332 = insertelement <2 x i32> undef, i32 %331, i32 0
  %333 = insertelement <2 x i32> %332, i32 0, i32 1
  %334 = bitcast <2 x i32> %333 to i64
  %335 = lshr i64 %334, 20
  %336 = bitcast i64 %335 to <2 x i32>
  %337 = extractelement <2 x i32> %336, i32 0
  %338 = and i32 %337, 3
  %339 = icmp ne i32 %338, 1
  br i1 %339, label %if63, label %endif63
if63:
  %340 = call <4 x float> @llvm.amdgcn.image.sample.d.2d.v4f32.f16.f32.v8i32.v4i32(i32 15, half 0xH3000, half 0xH0000, half 0xH0000, half 0xH3400, float 0.000000e+00, float 0.000000e+00, <8 x i32> %103, <4 x i32> %105, i1 false, i32 0, i32 0)
  %341 = bitcast <4 x float> %340 to <4 x i32>
  %342 = extractelement <4 x i32> %341, i32 0
  %343 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %342, i32 %342, i32 85, i32 15, i32 15, i1 false)
  %344 = bitcast i32 %343 to float
  %345 = call float @llvm.amdgcn.wqm.f32(float %344)
  %346 = bitcast float %345 to i32
  %347 = call i32 asm sideeffect "; 129", "=v,0"(i32 %346)
  br label %endif63
endif63:
  %348 = phi i32 [ %112, %if63 ], [ 0, %loop25 ]
  %349 = mul i32 %284, 3
  %350 = add i32 %349, %119
  %351 = call <4 x float> @llvm.amdgcn.image.sample.l.2d.v4f32.f32.v8i32.v4i32(i32 15, float 0.000000e+00, float 0.000000e+00, float 1.500000e+00, <8 x i32> %124, <4 x i32> %126, i1 false, i32 0, i32 0)
  %352 = bitcast <4 x float> %351 to <4 x i32>
  %353 = extractelement <4 x i32> %352, i32 0
  %354 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %353, i32 %353, i32 0, i32 15, i32 15, i1 false)
  %355 = bitcast i32 %354 to float
  %356 = fsub float 0.000000e+00, %355
  %357 = call float @llvm.amdgcn.wqm.f32(float %356)
  %358 = bitcast float %357 to i32
  %359 = call i32 asm sideeffect "; 133", "=v,0"(i32 %358)
  call void @llvm.amdgcn.raw.buffer.store.f32(float 0.000000e+00, <4 x i32> %131, i32 0, i32 0, i32 1)
  %360 = call i32 @llvm.amdgcn.ubfe.i32(i32 %350, i32 3, i32 1)
  %361 = uitofp i32 %360 to float
  %362 = bitcast float %361 to i32
  %363 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %361)
  %364 = bitcast float %363 to i32
  %365 = select i1 %144, i32 %364, i32 %362
  %366 = select i1 %147, i32 1065353216, i32 %365
  %367 = icmp ne i32 %348, 0
  %368 = select i1 %367, i32 %150, i32 0
  %369 = bitcast i32 %368 to float
  %370 = fcmp olt float %369, 0.000000e+00
  %371 = and i1 %370, %152
  %372 = fcmp olt float %156, 0.000000e+00
  %373 = and i1 %372, %158
  %374 = fcmp olt float 0.000000e+00, %156
  %375 = and i1 %374, %160
  %376 = or i1 %375, %373
  %377 = fcmp oeq float 0.000000e+00, %156
  %378 = xor i1 %377, true
  %379 = select i1 %161, i1 %378, i1 %376
  %380 = or i1 %379, %162
  %381 = and i1 %377, %164
  %382 = or i1 %380, %381
  %383 = xor i1 %382, true
  %384 = and i1 %383, %166
  %385 = or i1 %371, %384
  %386 = xor i1 %385, true
  br i1 %386, label %if75, label %loop25
if75:
  %387 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 580, i32 0)
  %388 = bitcast float %387 to i32
  %389 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %388, i32 %388, i32 0, i32 15, i32 15, i1 false)
  %390 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %388, i32 %388, i32 85, i32 15, i32 15, i1 false)
  %391 = bitcast i32 %389 to float
  %392 = bitcast i32 %390 to float
  %393 = fsub float %392, %391
  %394 = call float @llvm.amdgcn.wqm.f32(float %393)
  %395 = bitcast float %394 to i32
  %396 = call i32 asm sideeffect "; 136", "=v,0"(i32 %395)
  %397 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 640, i32 0)
  %398 = insertelement <2 x float> undef, float %397, i32 0
  %399 = insertelement <2 x float> %398, float 0.000000e+00, i32 1
  %400 = bitcast <2 x float> %399 to <2 x i32>
  %401 = extractelement <2 x i32> %400, i32 0
  %402 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %401, i32 %401, i32 0, i32 15, i32 15, i1 false)
  %403 = bitcast i32 %402 to float
  %404 = fsub float 0.000000e+00, %403
  %405 = call float @llvm.amdgcn.wqm.f32(float %404)
  %406 = bitcast float %405 to i32
  %407 = call i32 asm sideeffect "; 137", "=v,0"(i32 %406)
  %408 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 560, i32 0)
  %409 = insertelement <2 x float> undef, float %408, i32 0
  %410 = insertelement <2 x float> %409, float 0.000000e+00, i32 1
  %411 = bitcast <2 x float> %410 to <2 x i32>
  %412 = extractelement <2 x i32> %411, i32 0
  %413 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %412, i32 %412, i32 0, i32 15, i32 15, i1 false)
  %414 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %412, i32 %412, i32 85, i32 15, i32 15, i1 false)
  %415 = bitcast i32 %413 to float
  %416 = bitcast i32 %414 to float
  %417 = fsub float %416, %415
  %418 = call float @llvm.amdgcn.wqm.f32(float %417)
  %419 = bitcast float %418 to i32
  %420 = call i32 asm sideeffect "; 138", "=v,0"(i32 %419)
  %421 = call i32 asm sideeffect "; 139", "=v,0"(i32 0)
  %422 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 768, i32 0)
  %423 = insertelement <2 x float> undef, float %422, i32 0
  %424 = insertelement <2 x float> %423, float 0.000000e+00, i32 1
  %425 = bitcast <2 x float> %424 to <2 x i32>
  %426 = extractelement <2 x i32> %425, i32 0
  %427 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %426, i32 %426, i32 0, i32 15, i32 15, i1 false)
  %428 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %426, i32 %426, i32 85, i32 15, i32 15, i1 false)
  %429 = bitcast i32 %427 to float
  %430 = bitcast i32 %428 to float
  %431 = fsub float %430, %429
  %432 = call float @llvm.amdgcn.wqm.f32(float %431)
  %433 = bitcast float %432 to i32
  %434 = call i32 asm sideeffect "; 140", "=v,0"(i32 %433)
  %435 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 0, i32 0, i32 15, i32 15, i1 false)
  %436 = bitcast i32 %435 to float
  %437 = fsub float 0.000000e+00, %436
  %438 = call float @llvm.amdgcn.wqm.f32(float %437)
  %439 = bitcast float %438 to i32
  %440 = call i32 asm sideeffect "; 141", "=v,0"(i32 %439)
  %441 = call i32 asm sideeffect "; 173", "=v,0"(i32 0)
  %442 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 88, i32 0)
  %443 = insertelement <2 x float> undef, float %442, i32 0
  %444 = insertelement <2 x float> %443, float 0.000000e+00, i32 1
  %445 = bitcast <2 x float> %444 to <2 x i32>
  %446 = extractelement <2 x i32> %445, i32 0
  %447 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %446, i32 %446, i32 0, i32 15, i32 15, i1 false)
  %448 = bitcast i32 %447 to float
  %449 = fsub float 0.000000e+00, %448
  %450 = call float @llvm.amdgcn.wqm.f32(float %449)
  %451 = bitcast float %450 to i32
  %452 = call i32 asm sideeffect "; 181", "=v,0"(i32 %451)
  %453 = call i32 asm sideeffect "; 190", "=v,0"(i32 0)
  %454 = call i32 asm sideeffect "; 197", "=v,0"(i32 0)
  %455 = select i1 %93, i32 %454, i32 0
  %456 = select i1 %234, i32 0, i32 %455
  %457 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 96, i32 0)
  %458 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 100, i32 0)
  %459 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 104, i32 0)
  %460 = insertelement <4 x float> undef, float %457, i32 0
  %461 = insertelement <4 x float> %460, float %458, i32 1
  %462 = insertelement <4 x float> %461, float %459, i32 2
  %463 = insertelement <4 x float> %462, float 0.000000e+00, i32 3
  %464 = bitcast <4 x float> %463 to <4 x i32>
  %465 = extractelement <4 x i32> %464, i32 0
  %466 = call i32 @llvm.amdgcn.update.dpp.i32(i32 %465, i32 %465, i32 0, i32 15, i32 15, i1 false)
  %467 = bitcast i32 %466 to float
  %468 = fsub float 0.000000e+00, %467
  %469 = call float @llvm.amdgcn.wqm.f32(float %468)
  %470 = bitcast float %469 to i32
  %471 = call i32 asm sideeffect "; 204", "=v,0"(i32 %470)
  %472 = extractelement <4 x i32> %464, i32 1
  %473 = and i32 %472, -17
  %474 = icmp eq i32 %473, 4
  %475 = icmp eq i32 %473, 5
  %476 = icmp eq i32 %473, 6
  %477 = icmp eq i32 %473, 7
  %478 = icmp eq i32 %473, 8
  %479 = icmp eq i32 %473, 9
  %480 = icmp eq i32 %473, 10
  %481 = icmp ne i32 %473, %472
  %482 = icmp eq i32 %472, 17
  %483 = extractelement <4 x i32> %464, i32 2
  %484 = and i32 %483, -17
  %485 = icmp eq i32 %484, 2
  %486 = icmp eq i32 %484, 3
  %487 = icmp eq i32 %484, 4
  %488 = icmp eq i32 %484, 5
  %489 = icmp eq i32 %484, 6
  %490 = icmp eq i32 %484, 7
  %491 = icmp eq i32 %484, 8
  %492 = icmp eq i32 %484, 10
  %493 = icmp ne i32 %484, %483
  %494 = icmp eq i32 %465, 1
  %495 = icmp eq i32 %465, 2
  %496 = call i32 asm sideeffect "; 216", "=v,0"(i32 0)
  %497 = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %14, i32 76, i32 0)
  %498 = bitcast float %497 to i32
  %499 = and i32 %498, 4
  %500 = icmp ne i32 %499, 0
  %501 = call i32 asm sideeffect "; 218", "=v,0"(i32 0)
  %502 = call i32 asm sideeffect "; 219", "=v,0"(i32 0)
  %503 = bitcast i32 %496 to float
  %504 = and i32 %446, 1
  %505 = icmp ne i32 %504, 0
  %506 = and i32 %446, 2
  %507 = icmp ne i32 %506, 0
  %508 = and i32 %446, 4
  %509 = icmp ne i32 %508, 0
  %510 = and i32 %446, 8
  %511 = icmp ne i32 %510, 0
  %512 = select i1 %93, i32 0, i32 %366
  %513 = select i1 %234, i32 0, i32 %512
  %514 = bitcast i32 %453 to float
  %515 = select i1 %485, i32 0, i32 1065353216
  %516 = select i1 %486, i32 0, i32 %515
  %517 = bitcast i32 %501 to float
  %518 = bitcast i32 %502 to float
  br i1 %319, label %loop25, label %endif151
endif151:
  %519 = fmul float 0.000000e+00, %514
  %520 = call float @llvm.maxnum.f32(float %519, float -1.000000e+00)
  %521 = call float @llvm.minnum.f32(float %520, float 1.000000e+00)
  %522 = bitcast float %521 to i32
  %523 = select i1 %474, i32 %522, i32 0
  %524 = select i1 %475, i32 0, i32 %523
  %525 = select i1 %476, i32 0, i32 %524
  %526 = select i1 %477, i32 %456, i32 %525
  %527 = select i1 %478, i32 0, i32 %526
  %528 = select i1 %479, i32 0, i32 %527
  %529 = select i1 %480, i32 %513, i32 %528
  %530 = bitcast i32 %529 to float
  %531 = fsub float 1.000000e+00, %530
  %532 = bitcast float %531 to i32
  %533 = select i1 %481, i32 %532, i32 %529
  %534 = bitcast i32 %533 to float
  %535 = fmul float 0.000000e+00, %534
  %536 = bitcast float %535 to i32
  %537 = select i1 %482, i32 0, i32 %536
  %538 = select i1 %487, i32 %522, i32 %516
  %539 = select i1 %488, i32 0, i32 %538
  %540 = select i1 %489, i32 0, i32 %539
  %541 = select i1 %490, i32 %456, i32 %540
  %542 = select i1 %491, i32 0, i32 %541
  %543 = select i1 %492, i32 %513, i32 %542
  %544 = bitcast i32 %543 to float
  %545 = fsub float 1.000000e+00, %544
  %546 = bitcast float %545 to i32
  %547 = select i1 %493, i32 %546, i32 %543
  %548 = bitcast i32 %547 to float
  %549 = fmul float 0.000000e+00, %548
  %550 = bitcast i32 %537 to float
  %551 = fsub float %549, %550
  %552 = bitcast float %551 to i32
  %553 = fneg float %549
  %554 = bitcast float %553 to i32
  %555 = select i1 %494, i32 %554, i32 0
  %556 = bitcast i32 %555 to float
  %557 = fadd float %550, %556
  %558 = bitcast float %557 to i32
  %559 = select i1 %495, i32 %552, i32 %558
  %560 = bitcast i32 %559 to float
  %561 = call float @llvm.maxnum.f32(float %560, float -1.000000e+00)
  %562 = call float @llvm.minnum.f32(float %561, float 1.000000e+00)
  %563 = fmul float %562, 0.000000e+00
  %564 = call float @llvm.rint.f32(float %563)
  %565 = fptosi float %564 to i32
  %566 = fmul float 0.000000e+00, %503
  %567 = select i1 %234, i32 0, i32 %565
  %568 = call float @llvm.rint.f32(float %566)
  %569 = fptosi float %568 to i32
  %570 = select i1 %234, i32 %569, i32 0
  %571 = select i1 %500, i32 %567, i32 0
  %572 = select i1 %500, i32 %570, i32 0
  %573 = fmul float 0.000000e+00, %517
  %574 = bitcast float %573 to i32
  %575 = fmul float 0.000000e+00, %518
  %576 = bitcast float %575 to i32
  %577 = select i1 %234, i32 %574, i32 0
  %578 = select i1 %234, i32 %576, i32 0
  %579 = select i1 %234, i32 0, i32 %571
  %580 = select i1 %234, i32 0, i32 %572
  %581 = bitcast i32 %577 to float
  %582 = fcmp olt float %581, 0x3F69A5C380000000
  %583 = select i1 %582, i32 0, i32 -1117698130
  %584 = bitcast i32 %578 to float
  %585 = call float @llvm.log2.f32(float %584)
  %586 = fmul float %585, 0x3FDAAAAAA0000000
  %587 = call float @llvm.exp2.f32(float %586)
  %588 = call float @llvm.fma.f32(float %587, float 0x3FF0E147A0000000, float 0xBFAC28F5C0000000)
  %589 = bitcast i32 %579 to float
  %590 = fmul float %589, 0x4029D70A40000000
  %591 = bitcast float %590 to i32
  %592 = fcmp olt float %589, 0x3F69A5C380000000
  %593 = select i1 %592, i32 %591, i32 0
  %594 = bitcast i32 %593 to float
  %595 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %594)
  %596 = bitcast float %595 to i32
  %597 = bitcast i32 %583 to float
  %598 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %597)
  %599 = bitcast float %598 to i32
  %600 = call float @llvm.amdgcn.fmed3.f32(float 0.000000e+00, float 1.000000e+00, float %588)
  %601 = bitcast float %600 to i32
  %602 = select i1 %505, i32 %599, i32 %255
  %603 = select i1 %507, i32 %601, i32 0
  %604 = select i1 %509, i32 %596, i32 0
  %605 = select i1 %511, i32 %580, i32 0
  %606 = insertelement <4 x i32> undef, i32 %602, i32 0
  %607 = insertelement <4 x i32> %606, i32 %603, i32 1
  %608 = insertelement <4 x i32> %607, i32 %604, i32 2
  %609 = insertelement <4 x i32> %608, i32 %605, i32 3
  %610 = bitcast <4 x i32> %609 to <4 x float>
  call void @llvm.amdgcn.image.store.2darraymsaa.v4f32.i32.v8i32(<4 x float> %610, i32 15, i32 0, i32 0, i32 %41, i32 0, <8 x i32> %40, i32 0, i32 1)
  br label %loop25
}
attributes #0 = { "InitialPSInputAddr"="0xf0f7" "amdgpu-32bit-address-high-bits"="0xffff8000" "amdgpu-color-export"="1" "amdgpu-depth-export"="0" "amdgpu-flat-work-group-size"="64,64" "amdgpu-num-sgpr"="96" "denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-features"="+DumpCode,+wavefrontsize64,-wavefrontsize32,+cumode" }
