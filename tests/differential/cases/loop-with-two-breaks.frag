//! nv scene=756 samples=8 pixel_interlock_ordered
// NIR merges the two breaks, and removes a whole chain of derefs between them as it walks.
uint r1;
void main() {
   r1 = id;
   BEGIN;
   {
      uint n2 = id & 3u;
      for (uint i1 = 0u; i1 < n2; i1++) {
         BS[0].v[IX(u1)] = BS[0].v[IX(u1)];
         if (id % 3u == 0u) break;
         BV[CELL][(0u) & 3u] = BS[0].v[IX(r1)];
      }
   }
   imageStore(A, AT(0u), imageLoad(A, AT(0u)) * 33u + id);
   END;
}
