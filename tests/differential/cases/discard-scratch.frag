//! arb
// The index of a discarded fragment is far outside the array.
void main() {
   uint many[300];
   for (int i = 0; i < 300; i++)
      many[i] = uint(i) + id;
   BEGIN;
   uint v = C[IX(0u)];
   C[IX(0u)] = hash(v + id);
   uint index = (v & 1u) == 0u ? v % 300u : v | 0x1000000u;
   if (index >= 300u)
      discard;
   many[index] += v;
   B[IX(0u)] = many[index] + many[(index + u1) % 300u];
   END;
}
