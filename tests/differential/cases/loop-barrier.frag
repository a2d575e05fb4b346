//! arb
// Without its barrier, the branch at the top of the loop is empty.
void main() {
   BEGIN;
   uint j = 0u;
   do {
      if (u1 != 0u)
         memoryBarrier();
      imageStore(A, AT(j), imageLoad(A, AT(j)) * 33u + id);
   } while (++j < (id & 3u));
   END;
}
