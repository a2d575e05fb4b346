//! arb scene=446 pixel_interlock_ordered color fetch state=7633 dual
// In a loop over layers, this needs more SGPRs than LLVM spills correctly.
layout(location = 0) INOUT vec4 color;
layout(location = 0, index = 1) out vec4 second;
uint c0, c1, c2, r0, r1, r2, r3;
void f2() {
   if ((uint((uint64_t(u1) * uint64_t(((u1 ^ 5u) < (r3 < c1 ? r3 : id) ? (u1 ^ 5u) : id))) >> 20) & 3u) != 1u) {
      if (packUnorm4x8(textureGrad(TX[1], vec2(c0 & 63u, uint((uint64_t(r2) * uint64_t((r0 ^ c1))) >> 20) & 63u) / 64.0, vec2(0.125, 0), vec2(0, 0.25))) % 3u == 0u) return;
      if (id <= 4u) E[IX(0u)] = E[IX(0u)] * 33u + id;
   } else {
      r2 += imageLoad(AA[1], AT(1u)).x;
   }
}
void main() {
   c0 = hash(uint(CELL) + id * 977u);
   c1 = hash(uint(P.y >> 1) + id);
   c2 = uint(P.x);
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   r3 = packUnorm4x8(FETCHED);
   r2 = r2 * 3u + uint(double(1u) * 0.5lf);
   BEGIN;
   if ((packUnorm4x8(texture(TX[0], uv)) * (10u < packUnorm4x8(textureGrad(TX[1], vec2(r2 & 63u, r3 & 63u) / 64.0, vec2(0.125, 0), vec2(0, 0.25))) ? 10u : id)) % 5u == 1u) discard;
   imageStore(AA[1], AT(0u), uvec4(imageLoad(AA[1], AT(0u)).x * 33u + id));
   f2();
   END;
   r3 = r3 * 3u + u1;
   OWN[FRAGMENT] = OWN[FRAGMENT] * 5u + packUnorm4x8(textureGrad(TX[1], vec2(packUnorm4x8(textureLod(TX[u1], vec2(c2 & 63u, u1 & 63u) / 64.0, 1.5)) & 63u, c2 & 63u) / 64.0, vec2(0.125, 0), vec2(0, 0.25)));
   color = vec4(unpackUnorm4x8(hash(r0 ^ r1 ^ r3)).xyz, r2 % 5u != 0u);
   second = vec4(uvec4(r3) >> uvec4(0, 1, 2, 3) & 1u);
}
