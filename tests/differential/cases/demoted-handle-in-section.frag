//! arb
// As demoted-handle-in-branch, where the demote is deferred, and beside discarded fragments.
void main() {
   float value = 0.0;
   BEGIN;
   C[IX(0u)] = C[IX(0u)] * 33u + id;
   bool gone = hash(id) % 3u == 0u;
   if (gone)
      discard;
   if ((P.x & 1) == 1) {
      demote;
      uvec2 handle = gone && !IS_REFERENCE ? U[0].xy : HANDLES[2u + (id >> 8)].xy;
      value = textureLod(HANDLE_TEXTURE(handle), uv, 0.0).x;
   }
   B[IX(0u)] = B[IX(0u)] * 33u + uint(abs(dFdxFine(value)) * 255.0);
   END;
}
