//! arb scene=242 sample_interlock_ordered
// ACO saves the loop's uniform condition just ahead of a branch, and visits that copy twice.
void main() {
   BEGIN;
   {
      uint flag = imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 1)).x;
      memoryBarrier();
      if (imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 0)).x < flag) imageStore(S, AT(2u), uvec4(1));
   }
   imageStore(S, AT(0u), uvec4(id));
   memoryBarrier();
   imageStore(S, AT(1u), uvec4(id));
   END;
   {
      uint n2 = U[3].x & 3u;
      uint i1 = 0u;
      while (i1++ < n2) {
         discard;
         atomicCounterIncrement(COUNTER);
      }
   }
}
