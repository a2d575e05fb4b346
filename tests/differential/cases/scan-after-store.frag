//! arb scene=861 samples=4 per-sample pixel_interlock_ordered color
// LLVM made the operand of the scan without the helper lanes, which then took part.
layout(location = 0) out vec4 color;
uint r0, r1, r2, r3;
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   BEGIN;
   r2 += uint(subgroupBallotBitExtract(subgroupBallot((id & 1u) == 0u), gl_SubgroupInvocationID));
   {
      uint flag = imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 1)).x;
      memoryBarrier();
      if (imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 0)).x < flag) imageStore(S, AT(2u), uvec4(1));
   }
   imageStore(S, AT(0u), uvec4(id));
   memoryBarrier();
   imageStore(S, AT(1u), uvec4(id));
   { uint v = id; r3 += subgroupInclusiveAdd(v) - subgroupExclusiveAdd(v); }
   END;
   r2 = r2 * 3u + (70u * U[r3 & 15u].y);
   color = vec4(unpackUnorm4x8(r0 ^ r1).xyz, float(r2 % 5u) * 0.25);
}
