//! arb color dual
// The swizzle of the outputs must not wake the lanes that skip the branch.
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 second;
void main() {
   uint v = id;
   BEGIN;
   if ((P.x & 1) == 0) {
      v = B[IX(0u)];
      B[IX(0u)] = v * 33u + id;
   }
   END;
   color = unpackUnorm4x8(v);
   second = vec4(0.5);
}
