//! arb scene=380 pixel_interlock_ordered depth-out
// The index of the surviving fragments is read from another lane, after a store.
uint c2, r1;
void main() {
   c2 = uint(P.x);
   r1 = id;
   BEGIN;
   if (u1 != 0u) {
      imageStore(A2, AT(0u), uvec4(id));
      { uint k4 = id & 1u; if (k4 < u1) discard; imageStore(AA[IS_REFERENCE ? 1u : k4], AT(0u), uvec4(imageLoad(AA[IS_REFERENCE ? 1u : k4], AT(0u)).x * 33u + id)); }
   } else {
   }
   r1 += uint(dFdy(float(subgroupQuadSwapHorizontal(c2 & 255u))) + 256.0);
   if (id <= 3u) E[IX(0u)] = E[IX(0u)] * 33u + id;
   END;
   gl_FragDepth = float(r1 & 255u) / 256.0;
}
