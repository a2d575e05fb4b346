//! intel scene=400 samples=4 color
// The colour's byte index is a constant in the loop, and must stay one under intrawave collisions.
layout(location = 0) out vec4 color;
uint r0, r1, r2;
void main() {
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   BEGIN;
   imageStore(AA[0], AT(0u), uvec4(imageLoad(AA[0], AT(0u)).x * 33u + id));
   r2 += imageLoad(AA[0], AT(0u)).x;
   imageStore(AA[1], AT(0u), uvec4(imageLoad(AA[0], AT(0u)).x));
   imageStore(AA[1], AT(0u), uvec4(imageLoad(AA[0], AT(0u)).x));
   imageStore(AA[1], AT(0u), uvec4(imageLoad(AA[0], AT(0u)).x));
   {
      uint n8 = id & 3u;
      uint i7 = 0u;
      while (true) {
         r0 += OWN[FRAGMENT];
         if (i7++ >= n8) break;
      }
   }
   color = vec4(unpackUnorm4x8(r0 ^ r1).xyz, float(r2 % 5u) * 0.25);
}
