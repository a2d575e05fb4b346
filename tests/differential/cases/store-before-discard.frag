//! arb
// The second store does not make the first dead. The reference's barrier keeps it either way.
void main() {
   BEGIN;
   uint v = B[IX(0u)];
   B[IX(0u)] = v * 33u + id;
   BV[CELL].y = v;
   if (IS_REFERENCE)
      memoryBarrier();
   if (id % 4u == 2u)
      discard;
   B[IX(0u)] = v * 31u + id;
   BV[CELL].z = v;
   END;
}
