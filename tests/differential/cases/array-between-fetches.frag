//! arb
// Grouping the two fetches must not move the array's store below its load, in the reference either.
void main() {
   uint many[80];
   for (int i = 0; i < 80; i++)
      many[i] = uint(i) + id;
   uint index = (id + uint(P.x & 1)) % 80u;
   many[index] += packUnorm4x8(textureLod(TX[1], vec2(index & 63u, 1) / 64.0, 1.0));
   uint again = many[id % 80u];
   BEGIN;
   imageStore(A, AT(0u), imageLoad(A, AT(0u)) * 33u + again);
   B[IX(0u)] = packUnorm4x8(textureLod(TX[1], vec2(id & 63u, 3) / 64.0, 1.0));
   END;
}
