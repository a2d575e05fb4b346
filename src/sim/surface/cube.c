/* SPDX-License-Identifier: MIT */

#include "surface/cube.h"

#include <stdlib.h>

#include "base/numeric.h"

/* A face's major axis, and the axes of s and t, each as ±(index + 1). */
static const int8_t cube_axes[6][3] = {
   {1, -3, -2}, {-1, 3, -2}, {2, 1, 3}, {-2, 1, -3}, {3, 1, -2}, {-3, -1, -2},
};

static float
component(const float direction[3], int axis)
{
   return axis > 0 ? direction[axis - 1] : -direction[-axis - 1];
}

/* s and t are in [-1, 1] on the face. */
static void
cube_direction(unsigned face, float s, float t, float direction[3])
{
   const float values[3] = {1, s, t};
   for (unsigned i = 0; i < 3; i++)
      direction[abs(cube_axes[face][i]) - 1] = cube_axes[face][i] > 0 ? values[i] : -values[i];
}

static void
cube_project(const float direction[3], unsigned face, float st[2])
{
   for (unsigned i = 0; i < 2; i++)
      st[i] =
         component(direction, cube_axes[face][1 + i]) / component(direction, cube_axes[face][0]);
}

unsigned
cube_face(float face_and_layer)
{
   return MIN2(to_integer(rintf(face_and_layer), 0, INT32_MAX) % 8, 5);
}

void
cube_reproject(const float point[3], float face_and_layer, float result[2])
{
   float direction[3] = {0};
   cube_direction(cube_face(point[2]), 2 * point[0] - 3, 2 * point[1] - 3, direction);
   cube_project(direction, cube_face(face_and_layer), result);
   for (unsigned i = 0; i < 2; i++)
      result[i] = (result[i] + 3) / 2;
}

void
cube_cross_edge(int texel[3], int size)
{
   const unsigned face = texel[2] % 6;
   float direction[3] = {0}, st[2];

   for (unsigned i = 0; i < 2; i++)
      st[i] = (float)(2 * texel[i] + 1) / (float)size - 1;
   cube_direction(face, st[0], st[1], direction);

   unsigned next = 0;
   for (unsigned f = 1; f < 6; f++) {
      if (component(direction, cube_axes[f][0]) > component(direction, cube_axes[next][0]))
         next = f;
   }
   cube_project(direction, next, st);
   for (unsigned i = 0; i < 2; i++)
      texel[i] = I32(to_integer((st[i] + 1) / 2 * (float)size, 0, size - 1));
   texel[2] += I32(next - face);
}
