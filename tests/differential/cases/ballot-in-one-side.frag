//! arb scene=11 sample_interlock_ordered color fetch state=44164
// The helper lanes must go off after the branch, not between its sides.
layout(location = 0) INOUT vec4 color;
uint r0, r1, r2, r3;
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   r3 = packUnorm4x8(FETCHED);
   if ((P.x & 1) == 0) {
      if (u1 != 0u) memoryBarrier();
   } else {
      atomicCounterIncrement(COUNTER);
      r0 += uint(subgroupBallotBitExtract(subgroupBallot((id & 1u) == 0u), gl_SubgroupInvocationID));
   }
   switch (r2 % 3u) {
   case 0u:
   case 1u:
      break;
   default:
      switch (id % 3u) {
      case 0u:
      case 1u:
         r0 += OWN[FRAGMENT];
         break;
      default:
         OWN[FRAGMENT] = OWN[FRAGMENT] * 5u + id;
         break;
      }
      break;
   }
   color = vec4(unpackUnorm4x8(hash(r0 ^ r1 ^ r3)).xyz, r2 % 5u != 0u);
}
