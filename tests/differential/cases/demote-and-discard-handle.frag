//! arb color
// A demote elsewhere must not make discarded fragments use their handle, which is noise.
out vec4 color;
void main() {
   if (id == 2u)
      demote;
   BEGIN;
   uint v = C[IX(0u)];
   C[IX(0u)] = v * 33u + id;
   if (v != u0 + 12345u)
      discard;
   color = texture(HANDLE_TEXTURE(U[0].xy), uv);
   B[IX(0u)] += packUnorm4x8(color);
   END;
}
