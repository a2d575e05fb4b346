//! intel scene=392
// No survivor lends a handle; and on GFX9, ACO miscounted the uses of its unused half.
uint c0, r3;
void main() {
   c0 = hash(uint(CELL) + id * 977u);
   r3 = 1u;
   if (id == 1u) { BS[1].v[IX(0u)] = BS[1].v[IX(0u)] * 33u + id; }
   for (uint n = 0u; n <= (c0 & 1u); n++) { BEGIN; }
   if (id % 3u == 1u) demote;
   {
      uint n12 = r3 & 3u;
      for (uint i11 = 0u; i11 < n12; i11++) {
         {
            uint n15 = id & 3u;
            uint i14 = 0u;
            do {
               if ((u1 < 77u ? u1 : id) % 3u == 0u) continue;
               {
                  uint flag = imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 1)).x;
                  memoryBarrier();
                  if (imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 0)).x < flag) imageStore(S, AT(2u), uvec4(1));
               }
               imageStore(S, AT(0u), uvec4(id));
               memoryBarrier();
               imageStore(S, AT(1u), uvec4(id));
            } while (++i14 < n15);
         }
      }
   }
   { HANDLE_IMAGE(image18, HANDLES[u1].xy); imageStore(image18, AT(u1), uvec4(imageLoad(image18, AT(u1)).x * 33u + id)); }
   BS[1].v[IX(0u)] = BS[1].v[IX(0u)] * 33u + id;
   BEGIN;
}
