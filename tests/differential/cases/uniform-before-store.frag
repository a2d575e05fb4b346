//! intel scene=966 samples=8 keep
// LLVM turned the helper lanes off ahead of the first uniform load, and read it from one later.
uint few[4] = uint[](1u, 2u, 3u, 4u);
uint c0, r0, r1, r2, r3;
void f12() {
   for (uint n = 0u; n <= (c0 & 1u); n++) { BEGIN; }
   r2 += few[packUnorm4x8(texture(TX[0], uv)) % 4u];
   BEGIN;
}
void main() {
   c0 = hash(uint(CELL) + id * 977u);
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   {
      uint n4 = 2u;
      uint i3 = 0u;
      while (i3++ < n4) {
         r2 = r2 * 3u + R[u2];
         few[r2 % 4u] += id;
         OWN[FRAGMENT] = OWN[FRAGMENT] * 5u + id;
      }
   }
   f12();
   OWN[FRAGMENT] += r0 + 3u * r1 + 5u * r2 + 7u * r3;
}
