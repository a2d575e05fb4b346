//! nv scene=426 color
// A discarded fragment leaves the loop early, and still needs a descriptor that is loaded in it.
layout(location = 0) out vec4 color;
uint c1, r0, r1, r2, r3;
void main() {
   c1 = hash(uint(P.y >> 1) + id);
   r0 = hash(id + uint(P.x));
   r1 = id;
   r2 = u2;
   r3 = 1u;
   BEGIN;
   switch (id % 3u) {
   case 0u:
      imageStore(S, AT(0u), uvec4(id));
      memoryBarrier();
      imageStore(S, AT(1u), uvec4(id));
      {
         uint flag = imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 1)).x;
         memoryBarrier();
         if (imageLoad(S, ivec3(19 - P.x, P.y, SAMPLE * 4 + 0)).x < flag) imageStore(S, AT(2u), uvec4(1));
      }
   case 1u:
      imageStore(F, AT(0u), imageLoad(F, AT(0u)).wxyz * 33u + id);
      break;
   default:
      break;
   }
   if (id % 5u == 1u) demote;
   switch (min(r1, packUnorm4x8(texture(TX[0], uv))) % 3u) {
   case 0u:
   case 1u:
      break;
   default:
      {
         uint n19 = u2;
         uint i18 = 0u;
         while (true) {
            switch (((U[71u & 15u].y ^ packUnorm4x8(textureGrad(TX[1], vec2(U[3].x & 63u, u1 & 63u) / 64.0, vec2(0.125, 0), vec2(0, 0.25)))) * U[imageLoad(A, AT(r2)).x & 15u].y) % 3u) {
            case 0u:
            case 1u:
               r0 += packUnorm4x8(textureLod(HANDLE_TEXTURE(HANDLES[3].xy), vec2(uint((uint64_t(U[3].x) * uint64_t(packUnorm4x8(textureGather(TX[1], vec2(imageLoad(A, AT(u1)).x & 63u, packUnorm4x8(textureGather(TX[1], vec2(c1 & 63u, id & 63u) / 64.0, 2)) & 63u) / 64.0, 2)))) >> 20) & 15u) / 16.0, 0.0));
               break;
            default:
               break;
            }
            if (i18++ >= n19) break;
         }
      }
      imageStore(A, AT(0u), uvec4(imageLoad(A, AT(0u)).x * 33u + packUnorm4x8(textureGather(TX[1], vec2(packUnorm4x8(textureLod(TX[u1], vec2(min(r2, r3) & 63u, packUnorm4x8(texelFetch(TX[0], ivec2(u1 & 15u, U[3].x & 15u), 0)) & 63u) / 64.0, 1.5)) & 63u, u1 & 63u) / 64.0, 2))));
      break;
   }
   END;
   color = vec4(unpackUnorm4x8(r0 ^ r1).xyz, float(r2 % 5u) * 0.25);
}
