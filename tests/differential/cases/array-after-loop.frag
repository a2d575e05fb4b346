//! arb scene=968 sample_interlock_ordered
// Helper lanes that come back on for the array's address would pick the loop's buffer.
uint many[80];
uint r0;
void main() {
   r0 = hash(id + uint(P.x));
   for (int i = 0; i < 80; i++) many[i] = uint(i) + id;
   BEGIN;
   imageStore(F, AT(0u), imageLoad(F, AT(0u)).wxyz * 33u + id);
   {
      uint n3 = u2;
      uint i2 = 0u;
      do {
         { uint k4 = id & 1u; if (k4 >= u1) BS[k4].v[IX(0u)] = BS[k4].v[IX(0u)] * 33u + id; }
      } while (++i2 < n3);
   }
   END;
   many[r0 % 80u] += id;
}
