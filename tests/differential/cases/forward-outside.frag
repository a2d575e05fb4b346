//! arb scene=23 pixel_interlock_ordered
// A store outside the image is dropped, so a load from there still gives 0.
void main() {
   ivec3 at = AT(1u) + ivec3(int(id % 2u) * 1000, 0, 0);
   BEGIN;
   uint old = imageLoad(A, AT(0u)).x;
   imageStore(A, at, uvec4(old + id));
   imageStore(A, AT(0u), uvec4(old * 33u + id + imageLoad(A, at + ivec3(0, 0, int(id % 3u == 0u))).x));
   END;
}
