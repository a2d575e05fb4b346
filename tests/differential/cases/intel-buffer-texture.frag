//! intel
// BT and BI are one buffer. The fetch becomes a buffer load.
void main() {
   BEGIN;
   imageStore(BI, IX(0u), texelFetch(BT, IX(0u)) * 33u + id);
}
