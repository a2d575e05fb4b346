//! arb color dual
// From GFX11 on, these exports release the section too.
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 second;
void main() {
   BEGIN;
   uint v = B[IX(0u)];
   B[IX(0u)] = v * 33u + id;
   END;
   color = unpackUnorm4x8(v);
   second = vec4(0.5);
}
