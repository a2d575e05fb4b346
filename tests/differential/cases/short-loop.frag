//! arb scene=24 pixel_interlock_ordered
// A loop with three exits, and an array that its counter indexes.
void main() {
   BEGIN;
   uvec4 list = BV[CELL];
   uint value = hash(id + uint(P.x)), i = 0u;
   for (; i < 4u && (list[i & 3u] & 7u) != id % 8u; i++) {
      if ((value ^ list[i]) % 5u == 0u) break;
      uint smaller = min(value, list[i]);
      value = max(value, list[i]) * 3u;
      list[i] = smaller;
   }
   BV[CELL] = list * 33u + uvec4(value, i, id, 1u);
   END;
}
