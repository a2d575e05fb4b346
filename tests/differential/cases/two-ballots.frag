//! intel scene=75 color fetch state=13865
// Both ballots of the scans must count the helper lanes, or neither.
layout(location = 0) INOUT vec4 color;
uint r0, r1, r2, r3;
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   r3 = packUnorm4x8(FETCHED);
   if (u1 != 0u) memoryBarrier();
   { uint v = R[u2]; r2 += subgroupInclusiveAdd(v) - subgroupExclusiveAdd(v); }
   {
      uint n4 = id & 3u;
      uint i3 = 0u;
      do {
         if (u1 != 0u) memoryBarrier();
      } while (++i3 < n4);
   }
   color = vec4(unpackUnorm4x8(hash(r0 ^ r1 ^ r3)).xyz, r2 % 5u != 0u);
}
