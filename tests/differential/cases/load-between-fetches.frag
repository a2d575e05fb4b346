//! arb
// Grouping the two fetches must not move the load above the store, in the reference either.
void main() {
   BEGIN;
   uint first = packUnorm4x8(texelFetch(TX[1], ivec2(id, 1), 0));
   imageStore(A, AT(u2), imageLoad(A, AT(1u)) * 33u + first);
   uint again = imageLoad(A, AT(2u)).x;
   imageStore(A, AT(1u), uvec4(again + packUnorm4x8(texelFetch(TX[1], ivec2(id, 2), 0))));
   END;
}
