//! arb scene=22 pixel_interlock_ordered
// Each load follows a store to the same memory under another name.
void main() {
   BEGIN;
   B[IX(0u)] = B[IX(0u)] * 33u + id;
   imageStore(BI, IX(1u), uvec4(BV[CELL].x * 5u));
   imageStore(A, AT(0u), imageLoad(A, AT(0u)) * 3u + B[IX(1u)]);
   imageStore(A2, AT(1u), imageLoad(A2, AT(0u)) + imageLoad(BI, IX(0u)));
   END;
}
