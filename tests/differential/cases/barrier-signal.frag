//! arb
// A pixel in another tile never sees the flag ahead of the data.
void main() {
   ivec2 there = ivec2(19 - P.x, P.y);
   BEGIN;
   uint flag = imageLoad(S, ivec3(there, 1)).x;
   memoryBarrier();
   uint data = imageLoad(S, ivec3(there, 0)).x;
   imageStore(S, AT(0u), uvec4(id));
   memoryBarrier();
   imageStore(S, AT(1u), uvec4(id));
   if (data < flag)
      imageStore(S, AT(2u), uvec4(1));
   imageStore(A, AT(0u), imageLoad(A, AT(0u)) * 33u + id);
   END;
}
