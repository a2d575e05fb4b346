//! arb samples=8 per-sample sample_interlock_ordered
// The uniform fetches run without helper lanes after the stores, and the vote brings those back.
void main() {
   BEGIN;
   imageStore(A, AT(0u), imageLoad(A, AT(0u)) * 33u + id);
   memoryBarrier();
   vec2 at = vec2(U[3].x & 63u, R[U[3].x & 63u] & 63u) / 64.0;
   uint texel = packUnorm4x8(textureLod(TX[u1], at, 1.5));
   uint v = packUnorm4x8(textureGather(TX[1], vec2(id & 63u, texel & 63u) / 64.0, 2));
   bool b = packUnorm4x8(texelFetch(TX[0], ivec2(imageLoad(A, AT(1u)).x & 15u, id), 0)) % 3u == 0u;
   B[IX(0u)] = B[IX(0u)] * 33u + v + uint(subgroupAny(b) && b);
   END;
}
