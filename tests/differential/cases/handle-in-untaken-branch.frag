//! intel scene=894 color
// No lane takes the branch, so its hoisted descriptor loads must not run.
layout(location = 0) out vec4 color;
uint c0, r0, r1, r2, r3;
void main() {
   c0 = hash(uint(CELL) + id * 977u);
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   for (uint n = 0u; n <= (c0 & 1u); n++) { BEGIN; }
   {
      uint n3 = id & 3u;
      for (uint i2 = 0u; i2 < n3; i2++) {
         if (hash(id) == U[1].x) r3 += packUnorm4x8(textureLod(HANDLE_TEXTURE(U[0].xy), vec2(id & 15u) / 16.0, 0.0));
      }
   }
   if (hash(id) == U[1].x) r3 += packUnorm4x8(textureLod(HANDLE_TEXTURE(U[0].xy), vec2(id & 15u) / 16.0, 0.0));
   BEGIN;
   r0 = r0 * 3u + (min(id, r3) ^ 49u);
   color = vec4(unpackUnorm4x8(r0 ^ r1).xyz, float(r2 % 5u) * 0.25);
}
