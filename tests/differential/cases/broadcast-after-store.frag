//! nv scene=705 pixel_interlock_ordered keep
// LLVM made the operand without the helper lanes, and read it from one.
uint r0, r1, r2, r3;
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   if (U[2].x > u2) {
      OWN[FRAGMENT] = OWN[FRAGMENT] * 5u + id;
      r2 += subgroupBroadcastFirst(u2 + uint(P.x < 0));
   }
   BEGIN;
   BV[CELL] = BV[CELL].yzwx * 3u + packUnorm4x8(texture(TX[0], uv));
   END;
   OWN[FRAGMENT] += r0 + 3u * r1 + 5u * r2 + 7u * r3;
}
