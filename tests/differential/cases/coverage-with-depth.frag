//! arb samples=4 color depth-out alpha-to-coverage
// From GFX11 on, the alpha travels in the depth export.
out vec4 color;
void main() {
   BEGIN;
   uint v = B[IX(0u)];
   B[IX(0u)] = v * 33u + id;
   END;
   color = vec4(unpackUnorm4x8(v).xyz, float(v % 5u) * 0.25);
   gl_FragDepth = float(v & 255u) / 256.0;
}
