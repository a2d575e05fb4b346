//! arb
// Only demoted fragments take the branch, and their neighbours' derivatives need what they read.
void main() {
   float value = 0.0;
   if ((P.x & 1) == 1) {
      demote;
      value = textureLod(HANDLE_TEXTURE(HANDLES[2u + (id >> 8)].xy), uv, 0.0).x;
      value += textureLod(TX[1u - (id >> 8)], uv, 0.0).y;
   }
   uint slope = uint(abs(dFdxFine(value)) * 255.0);
   BEGIN;
   B[IX(0u)] = B[IX(0u)] * 33u + id + slope;
   END;
}
