/* SPDX-License-Identifier: MIT */

/* A knot in a cage of six rings, with glass balls threaded through both. */

#include "oit_scene.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gl/cli.h"

#define TAU 6.2831853f
#define PHI 1.6180340f
#define REGIONS_PER_UNIT 3

struct vec3 {
   float x, y, z;
};

enum shape {
   SHAPE_BALL,
   SHAPE_RING,
   SHAPE_KNOT,
};

struct object {
   enum shape shape;
   struct vec3 place; /* a ball's centre or a ring's axis */
   float radius;      /* of the ball or of the tube */
   float hue, saturation, opacity;
};

static struct vec3
add_scaled(struct vec3 a, struct vec3 b, float scale)
{
   return (struct vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static struct vec3
cross(struct vec3 a, struct vec3 b)
{
   return (struct vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static struct vec3
with_length(struct vec3 v, float length)
{
   return add_scaled((struct vec3){0}, v, length / sqrtf(v.x * v.x + v.y * v.y + v.z * v.z));
}

/* Rotating a corner's coordinates gives the next corner of both regular solids used here. */
static struct vec3
cycled(float a, float b, float c, unsigned turns)
{
   const float v[] = {a, b, c};

   return (struct vec3){v[turns % 3], v[(turns + 1) % 3], v[(turns + 2) % 3]};
}

static float
sign(unsigned bits, unsigned bit)
{
   return bits & (1u << bit) ? -1.0f : 1.0f;
}

/* Turns the solids so that a five-fold axis points almost at the viewer. */
static struct vec3
tilted(struct vec3 v)
{
   const float pitch = 0.62f, yaw = 0.07f;
   const float y = v.y * cosf(pitch) - v.z * sinf(pitch);
   const float z = v.y * sinf(pitch) + v.z * cosf(pitch);

   return (struct vec3){v.x * cosf(yaw) + z * sinf(yaw), y, z * cosf(yaw) - v.x * sinf(yaw)};
}

static struct vec3
icosahedron_corner(unsigned i)
{
   return tilted(cycled(0, sign(i / 3, 0), PHI * sign(i / 3, 1), i));
}

static struct vec3
dodecahedron_corner(unsigned i)
{
   if (i < 12)
      return tilted(cycled(0, PHI * sign(i / 3, 0), sign(i / 3, 1) / PHI, i));
   return tilted((struct vec3){sign(i - 12, 0), sign(i - 12, 1), sign(i - 12, 2)});
}

static struct object
ball(struct vec3 direction, float distance, float radius, float opacity)
{
   const float hue = atan2f(direction.y, direction.x) / TAU;

   return (struct object){SHAPE_BALL, with_length(direction, distance), radius, hue, 0.98f,
                          opacity};
}

static void
list_objects(struct object objects[OIT_SCENE_OBJECTS])
{
   unsigned n = 0;

   objects[n++] = (struct object){SHAPE_BALL, {0}, 0.99f, 0.6f, 0.95f, 0.01f};
   objects[n++] = (struct object){SHAPE_KNOT, {0}, 0.115f, 0.0f, 1.0f, 0.6f};
   objects[n++] = (struct object){SHAPE_BALL, {0}, 0.3f, 0.55f, 0.8f, 0.3f};
   for (unsigned i = 0; i < 6; i++)
      objects[n++] = (struct object){SHAPE_RING, icosahedron_corner(i), 0.036f, 0.09f, 0.85f, 0.3f};
   for (unsigned i = 0; i < 12; i++)
      objects[n++] = ball(icosahedron_corner(i), 0.9f, 0.31f, 0.08f);
   for (unsigned i = 0; i < 20; i++)
      objects[n++] = ball(dodecahedron_corner(i), 1.07f, 0.115f, 0.4f);
   assert(n == OIT_SCENE_OBJECTS);
}

/* The closed curve that a ring or the knot is a tube around; t is in turns. */
static struct vec3
spine(const struct object *object, float t)
{
   const float a = t * TAU;

   if (object->shape == SHAPE_KNOT) {
      const float r = 0.56f + 0.22f * cosf(5 * a);
      return (struct vec3){r * cosf(2 * a), r * sinf(2 * a), 0.3f * sinf(5 * a)};
   }

   const struct vec3 u = with_length(cross(object->place, (struct vec3){1, 2, 3}), 1.1f);
   const struct vec3 v = with_length(cross(object->place, u), 1.1f);
   return add_scaled(add_scaled((struct vec3){0}, u, cosf(a)), v, sinf(a));
}

static struct oit_vertex
surface_point(const struct object *object, float s, float t)
{
   struct vec3 centre = object->place, normal;

   if (object->shape == SHAPE_BALL) {
      const float r = sinf(t * TAU / 2);
      normal = (struct vec3){r * cosf(s * TAU), cosf(t * TAU / 2), r * sinf(s * TAU)};
   } else {
      centre = spine(object, s);
      const struct vec3 tangent =
         add_scaled(spine(object, s + 0.001f), spine(object, s - 0.001f), -1);
      const struct vec3 u = with_length(cross(tangent, centre), 1);
      const struct vec3 v = with_length(cross(tangent, u), 1);
      normal = add_scaled(add_scaled((struct vec3){0}, u, cosf(t * TAU)), v, sinf(t * TAU));
   }

   const struct vec3 p = add_scaled(centre, normal, object->radius);
   const float hue = object->hue + (object->shape == SHAPE_KNOT ? s : 0);
   struct oit_vertex vertex = {{p.x, p.y, p.z}, {normal.x, normal.y, normal.z}};

   for (unsigned c = 0; c < 3; c++) {
      const float wave = 0.5f + 0.5f * cosf((hue - c / 3.0f) * TAU);
      vertex.color[c] = 1 - object->saturation * (1 - wave * wave);
   }
   vertex.color[3] = object->opacity;
   return vertex;
}

static void
grid_size(const struct object *object, unsigned size, unsigned *columns, unsigned *rows)
{
   /* Keeps the outline within a fraction of a pixel of the true circle. */
   const float detail = sqrtf(size / 512.0f);
   const unsigned around = 4 + 64 * detail * sqrtf(object->radius);

   if (object->shape == SHAPE_BALL) {
      *columns = around;
      *rows = around / 2;
   } else {
      *columns = (object->shape == SHAPE_KNOT ? 260 : 72) * detail;
      *rows = 3 + around / 2;
   }
}

static void
add_object(struct oit_scene *scene, const struct object *object, unsigned size)
{
   unsigned columns, rows;

   grid_size(object, size, &columns, &rows);
   for (unsigned i = 0; i <= columns; i++) {
      for (unsigned j = 0; j <= rows; j++) {
         const uint32_t v = scene->num_vertices++;

         scene->vertices[v] =
            surface_point(object, (float)(i % columns) / columns, (float)j / rows);
         if (!i || !j)
            continue;

         uint32_t *first = scene->triangles[scene->num_triangles++];
         uint32_t *second = scene->triangles[scene->num_triangles++];
         first[0] = second[0] = v;
         first[1] = v - 1;
         first[2] = second[1] = v - rows - 2;
         second[2] = v - rows - 1;
      }
   }
}

/* The region of the picture, above a number that has nothing to do with depth. */
static uint64_t
sort_key(const struct oit_scene *scene, const uint32_t triangle[3])
{
   const float *position = scene->vertices[triangle[0]].position;
   const uint64_t column = (position[0] + 2) * REGIONS_PER_UNIT;
   const uint64_t row = (position[1] + 2) * REGIONS_PER_UNIT;

   return row << 48 | column << 32 | (uint32_t)((triangle[0] + triangle[1] * 2) * 0x9e3779b1u);
}

static int
compare_triangles(const void *a, const void *b, void *scene)
{
   const uint64_t first = sort_key(scene, a), second = sort_key(scene, b);

   return first != second ? (first > second ? 1 : -1) : memcmp(a, b, 3 * sizeof(uint32_t));
}

void
oit_scene_init(struct oit_scene *scene, unsigned num_objects, unsigned size)
{
   struct object objects[OIT_SCENE_OBJECTS];
   unsigned points = 0;

   list_objects(objects);
   for (unsigned i = 0; i < num_objects; i++) {
      unsigned columns, rows;

      grid_size(&objects[i], size, &columns, &rows);
      points += (columns + 1) * (rows + 1);
   }

   *scene = (struct oit_scene){
      .vertices = cli_alloc(points, sizeof(*scene->vertices)),
      .triangles = cli_alloc(2 * points, sizeof(*scene->triangles)),
   };
   for (unsigned i = 0; i < num_objects; i++)
      add_object(scene, &objects[i], size);

   /* Region by region keeps the lists in the GPU's cache, and overlapping fragments together. */
   qsort_r(scene->triangles, scene->num_triangles, sizeof(*scene->triangles), compare_triangles,
           scene);
}

void
oit_scene_finish(struct oit_scene *scene)
{
   free(scene->vertices);
   free(scene->triangles);
}
