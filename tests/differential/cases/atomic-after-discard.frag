//! arb color
// The derivative keeps discarded fragments running, and the counter must not count them.
out vec4 color;
void main() {
   uint v = hash(uint(CELL) + id * 977u);
   if (v % 3u == 0u) {
      if (v % 5u < 2u)
         discard;
      atomicCounterIncrement(COUNTER);
   }
   BEGIN;
   B[IX(0u)] = B[IX(0u)] * 33u + id;
   color = vec4(min(abs(dFdx(float(B[IX(1u)]))), 0.0));
   END;
}
