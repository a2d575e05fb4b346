//! arb scene=21 pixel_interlock_ordered
// Loads that follow stores, to addresses that are equal for some fragments and not for others.
void main() {
   BEGIN;
   B[IX(id)] = B[IX(id)] * 33u + id;
   BV[CELL].yz = uvec2(B[IX(id >> 1)] * 5u + 1u, id);
   if (id % 3u == 0u) B[IX(1u)] = 7u;
   imageStore(A, AT(id), imageLoad(A, AT(id >> 2)) * 3u + B[IX(id + uint(P.x))]);
   imageStore(A, AT(0u), imageLoad(A, AT(uint(P.y))) * 9u + id);
   END;
}
