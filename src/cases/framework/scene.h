/* SPDX-License-Identifier: MIT */

/* Seeded geometry that every rasterizer must cover alike: its vertices lie on a grid that all of
 * them can represent, and no edge passes through a possible sample position.
 */

#ifndef SCENE_H
#define SCENE_H

#include "cases/framework/context.h"

struct range {
   unsigned first, count;
};

/* Each of these appends triangles and returns them. */

/* Covers the surface once, with cells * cells jittered quads. */
struct range scene_mesh(struct test *t, unsigned cells);
/* Covers the surface that many times. The two halves of a quad share an id. */
struct range scene_quads(struct test *t, unsigned count);
/* Triangles that each cover the centre of pixel (0, 0) and no other. */
struct range scene_stack(struct test *t, unsigned count);
/* The workload that the options name. */
struct range scene_workload(struct test *t);

/* Appends a primitive of any kind, for draw_vertices(). */
void scene_primitive(struct test *t, const struct vertex *vertices, unsigned count);

/* One of a number of nearly equal parts. */
struct range range_part(struct range range, unsigned index, unsigned parts);

/* Makes the vertices the current context's attribute 0, uploading them if there are new ones. */
void scene_bind(struct scene *scene);

#endif
