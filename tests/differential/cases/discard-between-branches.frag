//! arb
// LLVM threads the two branches, and must not copy the discard between them into both sides.
void main() {
   bool dies = id % 3u != 0u;
   uint v = OWN[FRAGMENT] + uint(dies);
   OWN[FRAGMENT] = v;
   if ((id & 1u) == 0u)
      OWN[FRAGMENT] = v * 5u + id;
   if (dies)
      discard;
   if ((id & 1u) == 0u)
      OWN[FRAGMENT] = v * 7u + id;
}
