// SPDX-License-Identifier: MIT

// Points take turns in the two pixels of a quad's first row. The right one stores its id, and the
// left one asks its helper what that loads there.

void main()
{
   bool left = (pixel.x & 1) == 0;

   BEGIN();
   uint own = words_load(0u);
   uint right = own + uint(int(dFdxFine(float(own))));
   words_store(0u, !left ? id : own + uint(right != id - 1u));
   END();
}
