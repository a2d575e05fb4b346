//! arb scene=896 sample_interlock_ordered color keep dual
// LLVM makes the array's address without the helper lanes, and stores with them.
layout(location = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 second;
void main() {
   uint many[80];
   for (int i = 0; i < 80; i++)
      many[i] = uint(i) + id;
   uint mixed = hash(id + uint(P.x));
   OWN[FRAGMENT] = OWN[FRAGMENT] * 5u + id;
   if (hash(U[3].x) % 5u == 1u)
      discard;
   BEGIN;
   many[id % 80u] += min(93u, 11u ^ BS[0].v[IX(1u)]);
   END;
   uint own = OWN[FRAGMENT] + 1u;
   color = vec4(unpackUnorm4x8(mixed ^ id).xyz, float(u2 % 5u) * 0.25);
   second = vec4(float(own & 3u) * 0.25);
   OWN[FRAGMENT] += mixed + 3u * id + 5u * u2 + 7u * own;
}
