//! arb
// A fragment with no access in its section still waits for the first one's.
void main() {
   BEGIN;
   if (id == 1u)
      B[IX(0u)] = 0u;
   END;
   if (id > 1u)
      atomicAdd(B[IX(0u)], id);
}
