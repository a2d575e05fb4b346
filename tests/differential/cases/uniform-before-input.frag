//! intel scene=649
// A uniform value from the vector unit, made before a flat input turns the helper lanes on.
uint r2;
void main() {
   r2 = u2;
   BEGIN;
   {
      uint n2 = id & 3u;
      uint i1 = 0u;
      do {
         {
            uint n4 = r2 & 3u;
            uint i3 = 0u;
            while (i3++ < n4) {
               if ((uint(double(uint(double(u1) * 0.5lf)) * 0.5lf) + U[3].x) % 3u == 0u) break;
               atomicCounterIncrement(COUNTER);
            }
         }
      } while (++i1 < n2);
   }
}
