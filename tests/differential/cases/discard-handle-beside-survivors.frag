//! arb color
// The derivative keeps discarded fragments running, with noise for a handle. Without
// a section, Mesa would use it.
out vec4 color;
void main() {
   BEGIN;
   uint v = C[IX(0u)];
   C[IX(0u)] = hash(v + id);
   bool good = v % 3u != 0u;
   if (!good)
      discard;
   uvec4 handle = good || IS_REFERENCE ? HANDLES[2] : U[0];
   color = textureLod(HANDLE_TEXTURE(handle.xy), vec2(v & 15u) / 16.0, 0.0);
   B[IX(0u)] += packUnorm4x8(color);
   END;
   color.a = min(abs(dFdx(color.a)), 0.0);
}
