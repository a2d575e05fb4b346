//! arb
// In a wave of 64 on GFX10, ACO shuffles through shared VGPRs.
void main() {
   BEGIN;
   B[IX(0u)] = subgroupShuffle(B[IX(0u)], gl_SubgroupInvocationID + u0) * 33u + id;
   END;
}
