//! arb color
// All fragments that take the branch discard, while the others keep the wave alive.
out vec4 color;
void main() {
   color = vec4(0.5);
   if (hash(uint(P.x >> 1) + id) % 3u == 0u) {
      if (hash(id) != U[1].x)
         discard;
      color = textureLod(HANDLE_TEXTURE((IS_REFERENCE ? HANDLES[2] : U[0]).xy), uv, 0.0);
   }
   BEGIN;
   B[IX(0u)] = B[IX(0u)] * 33u + id;
   END;
}
