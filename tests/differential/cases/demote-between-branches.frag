//! arb
// LLVM threads the two branches, and must not copy the demote between them into both sides.
void main() {
   BEGIN;
   if ((id & 1u) == 0u) {
      uint v = B[IX(0u)];
      memoryBarrier();
      B[IX(0u)] = v * 33u + id;
   }
   END;
   if (u1 % 3u == 1u)
      demote;
   if ((id & 1u) == 0u) {
      if (id % 4u == 2u)
         demote;
      if (id % 3u == 1u)
         demote;
   }
}
