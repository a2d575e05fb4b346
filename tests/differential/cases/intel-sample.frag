//! intel
// AS and A are one texture.
void main() {
   BEGIN;
   uint v = textureLod(AS, vec3(gl_FragCoord.xy / vec2(20, 6), 0), 0.0).x;
   imageStore(A, AT(0u), uvec4(v * 33u + id));
}
