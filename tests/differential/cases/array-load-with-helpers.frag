//! arb
// LLVM makes the array's address without the helper lanes, and loads with them.
void main() {
   uint many[80];
   for (int i = 0; i < 80; i++)
      many[i] = uint(i) + id;
   uint index = atomicAdd(OWN[FRAGMENT], hash(id)) % 80u;
   atomicAdd(OWN[FRAGMENT], index * 4u);
   uint early = packUnorm4x8(texture(TX[1], vec2(P) / 64.0));
   uint value = many[index];
   uint late = packUnorm4x8(texture(TX[1], vec2(early & 63u, 5) / 64.0));
   late = packUnorm4x8(texture(TX[1], vec2(late & 63u, 9) / 64.0));
   BEGIN;
   C[IX(0u)] = C[IX(0u)] * 33u + value + id + late;
   END;
}
