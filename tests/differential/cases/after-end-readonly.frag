//! arb color
// ERO is E under another name.
out vec4 color;
void main() {
   BEGIN;
   if (E[IX(0u)] != 77u)
      E[IX(0u)] = 77u;
   C[IX(0u)] = C[IX(0u)] * 33u + id;
   END;
   color = unpackUnorm4x8(ERO[IX(0u)]);
}
