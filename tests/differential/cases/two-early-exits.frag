//! arb samples=4
// Up to GFX10.3, one early exit sends the message and the other does not.
void main() {
   uint r0 = hash(uint(CELL) + id * 977u), r1 = hash(id);
   BEGIN;
   uint j = 0u;
   do {
      uint texel = packUnorm4x8(texelFetch(TX[u1 & 1u], ivec2(r0 & 15u, u2 & 15u), 0));
      imageStore(F, AT(0u), uvec4(imageLoad(F, AT(0u)).w * 33u + texel, u2, r0, id));
   } while (++j < (id & 3u));
   if (r0 % 3u == 1u)
      discard;
   uint v = imageLoad(F, AT(0u)).w;
   END;
   if (u0 % 3u == 0u) {
      uint n = 0u;
      while (true) {
         if ((r1 & 3u) == U[3].x % 4u)
            discard;
         memoryBarrierBuffer();
         if (n++ >= (r1 & 3u) || (v & 3u) != 1u)
            break;
         if (r1 % 7u == 1u)
            discard;
      }
   }
}
