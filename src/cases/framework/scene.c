/* SPDX-License-Identifier: MIT */

#include "cases/framework/scene.h"

#include <stdlib.h>
#include <string.h>

#include "cases/framework/shader_twins.h"

/* Samples lie on a lattice of sixteenths. */
#define SAMPLE_STEP (SUBPIXELS / 16)

static int
gcd(int a, int b)
{
   return b ? gcd(b, a % b) : a;
}

/* Which side a sample on an edge belongs to is left to the implementation. */
static bool
edge_misses_samples(struct vertex a, struct vertex b)
{
   const int steps = gcd(abs(b.x - a.x), abs(b.y - a.y));

   if (!steps)
      return false;

   /* The remainders of the edge's lattice points repeat after SAMPLE_STEP of them. */
   for (int i = 0; i <= steps && i < SAMPLE_STEP; i++) {
      if ((a.x + i * (b.x - a.x) / steps) % SAMPLE_STEP == 0 &&
          (a.y + i * (b.y - a.y) / steps) % SAMPLE_STEP == 0)
         return false;
   }
   return true;
}

void
scene_primitive(struct test *t, const struct vertex *vertices, unsigned count)
{
   struct scene *scene = &t->scene;
   const int32_t z = 1 + 2 * test_random(t, 128);

   if (scene->num_vertices + count > scene->capacity) {
      const struct vertex *old = scene->vertices;

      scene->capacity = 2 * (scene->num_vertices + count);
      scene->vertices = test_alloc(t, scene->capacity, sizeof(*old));
      if (old)
         memcpy(scene->vertices, old, scene->num_vertices * sizeof(*old));
   }

   scene->last_id++;
   for (unsigned i = 0; i < count; i++) {
      scene->vertices[scene->num_vertices++] =
         (struct vertex){vertices[i].x, vertices[i].y, z, scene->last_id};
   }
}

static struct range
added_since(const struct test *t, unsigned num_vertices)
{
   return (struct range){num_vertices / 3, (t->scene.num_vertices - num_vertices) / 3};
}

static int32_t
mesh_coordinate(struct test *t, unsigned index, unsigned cells)
{
   const int32_t extent = t->size * SUBPIXELS, cell = extent / cells;

   /* The border runs outside the outermost samples. */
   if (index == 0)
      return 1 + test_random(t, SAMPLE_STEP - 1);
   if (index == cells)
      return extent - 1 - test_random(t, SAMPLE_STEP - 1);

   /* Little enough to keep every cell convex. */
   return index * extent / cells - cell / 5 + test_random(t, 2 * cell / 5);
}

static void
add_mesh(struct test *t, unsigned cells, bool id_per_quad)
{
   const int row = cells + 1;
   struct vertex *lattice = test_alloc(t, row * row, sizeof(*lattice));

   for (unsigned y = 0; y <= cells; y++) {
      for (unsigned x = 0; x <= cells; x++) {
         struct vertex *v = &lattice[y * row + x];

         do {
            v->x = mesh_coordinate(t, x, cells);
            v->y = mesh_coordinate(t, y, cells);
         } while ((v->x % SAMPLE_STEP == 0 && v->y % SAMPLE_STEP == 0) ||
                  (x && !edge_misses_samples(*v, v[-1])) ||
                  (y && !edge_misses_samples(*v, v[-row])) ||
                  (x && y && !edge_misses_samples(*v, v[-row - 1])));

         if (!x || !y)
            continue;

         const struct vertex quad[] = {*v, v[-1], v[-row - 1], *v, v[-row - 1], v[-row]};
         if (id_per_quad) {
            scene_primitive(t, quad, 6);
         } else {
            scene_primitive(t, quad, 3);
            scene_primitive(t, quad + 3, 3);
         }
      }
   }
}

static bool
try_triangle(struct test *t, const struct vertex v[3])
{
   for (unsigned i = 0; i < 3; i++) {
      if (!edge_misses_samples(v[i], v[(i + 1) % 3]))
         return false;
   }
   scene_primitive(t, v, 3);
   return true;
}

/* Triangles that all lie in one square, of that many pixels a side. */
static void
add_cluster(struct test *t, unsigned count, unsigned side)
{
   const unsigned left = test_random(t, t->size - side + 1) * SUBPIXELS;
   const unsigned bottom = test_random(t, t->size - side + 1) * SUBPIXELS;

   while (count) {
      struct vertex v[3];

      for (unsigned i = 0; i < 3; i++) {
         v[i].x = left + test_random(t, side * SUBPIXELS);
         v[i].y = bottom + test_random(t, side * SUBPIXELS);
      }
      count -= try_triangle(t, v);
   }
}

struct range
scene_mesh(struct test *t, unsigned cells)
{
   const unsigned start = t->scene.num_vertices;

   add_mesh(t, cells, false);
   return added_since(t, start);
}

struct range
scene_quads(struct test *t, unsigned count)
{
   const unsigned start = t->scene.num_vertices;

   while (count--)
      add_mesh(t, 1, true);
   return added_since(t, start);
}

struct range
scene_stack(struct test *t, unsigned count)
{
   const unsigned start = t->scene.num_vertices;

   while (count) {
      struct vertex v[] = {{1, 1}, {SUBPIXELS - 8, 1}, {SUBPIXELS / 2, SUBPIXELS - 8}};

      for (unsigned i = 0; i < 3; i++) {
         v[i].x += test_random(t, 7);
         v[i].y += test_random(t, 7);
      }
      count -= try_triangle(t, v);
   }
   return added_since(t, start);
}

struct range
scene_workload(struct test *t)
{
   const unsigned start = t->scene.num_vertices;

   switch (t->options->workload) {
   case WORKLOAD_MIXED:
      /* Full waves, waves of many primitives, shared edges and slivers, in turn. */
      for (unsigned i = 0; i < 4; i++) {
         add_mesh(t, 1, true);
         add_cluster(t, 12, t->size);
         add_mesh(t, 2 + i, false);
         add_cluster(t, 16, 4);
      }
      break;
   case WORKLOAD_LOW:
      for (unsigned i = 0; i < 4; i++)
         add_mesh(t, 8, false);
      break;
   case WORKLOAD_HEAVY:
      for (unsigned i = 0; i < 32; i++)
         add_mesh(t, 2, false);
      break;
   case WORKLOAD_DENSE:
      for (unsigned i = 0; i < 4; i++)
         add_mesh(t, t->size / 2, false);
      break;
   }
   return added_since(t, start);
}

struct range
range_part(struct range range, unsigned index, unsigned parts)
{
   const unsigned begin = (uint64_t)range.count * index / parts;
   const unsigned end = (uint64_t)range.count * (index + 1) / parts;

   return (struct range){range.first + begin, end - begin};
}

void
scene_bind(struct scene *scene)
{
   GLuint array;

   if (!scene->num_vertices)
      return;

   if (!scene->buffer)
      glGenBuffers(1, &scene->buffer);
   glBindBuffer(GL_ARRAY_BUFFER, scene->buffer);
   if (scene->num_uploaded != scene->num_vertices) {
      glBufferData(GL_ARRAY_BUFFER, scene->num_vertices * sizeof(struct vertex), scene->vertices,
                   GL_STATIC_DRAW);
      scene->num_uploaded = scene->num_vertices;
   }

   glGenVertexArrays(1, &array);
   glBindVertexArray(array);
   glEnableVertexAttribArray(0);
   glVertexAttribIPointer(0, 4, GL_INT, 0, NULL);
}
