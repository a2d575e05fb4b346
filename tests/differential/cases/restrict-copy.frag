//! arb
// C is restrict. B and BS[0] are one buffer, and a copy from C does not make B restrict.
void main() {
   BEGIN;
   B[IX(0u)] = C[IX(0u)];
   C[IX(0u)] = BS[0].v[IX(0u)] * 33u + id;
   END;
}
