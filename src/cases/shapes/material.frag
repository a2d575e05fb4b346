// SPDX-License-Identifier: MIT

// The second shader object of work_after_end.frag.

uint material()
{
   return shade(paint(0) + id);
}
