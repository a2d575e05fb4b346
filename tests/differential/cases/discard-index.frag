//! arb color
// u1 is 1, so the index is the same for all fragments that are left.
out vec4 color;
void main() {
   BEGIN;
   uint v = C[IX(0u)];
   C[IX(0u)] = hash(v + id);
   uint k = v & 1u;
   if (k < u1)
      discard;
   uint t = BS[k].v[IX(0u)];
   BS[k].v[IX(0u)] = t * 33u + id;
   imageStore(AA[k], AT(0u), imageLoad(AA[k], AT(0u)) * 33u + id);
   END;
   color = unpackUnorm4x8(t);
}
