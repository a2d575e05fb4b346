//! intel scene=931 color fetch state=6158 early
// The loop gains an exit, so the image that both accesses share must be named again after it.
layout(early_fragment_tests) in;
layout(location = 0) INOUT vec4 color;
uint r0, r1, r2, r3;
void f9() {
   BEGIN;
   if (id % 5u == 1u) discard;
   {
      uint n8 = id & 3u;
      uint i7 = 0u;
      while (true) {
         imageStore(AA[1], AT(0u), uvec4(id));
         if (i7++ >= n8) break;
      }
   }
   r0 += imageLoad(AA[1], AT(u1)).x;
}
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   r3 = packUnorm4x8(FETCHED);
   f9();
   color = vec4(unpackUnorm4x8(hash(r0 ^ r1 ^ r3)).xyz, r2 % 5u != 0u);
}
