/* SPDX-License-Identifier: MIT */

#ifndef OIT_SCENE_H
#define OIT_SCENE_H

#include <stdint.h>

#define OIT_SCENE_OBJECTS 41

/* In eye space: the scene is centred on the origin and seen along -Z. */
struct oit_vertex {
   float position[3];
   float normal[3];
   float color[4];
};

struct oit_scene {
   struct oit_vertex *vertices;
   uint32_t (*triangles)[3];
   unsigned num_vertices;
   unsigned num_triangles;
};

/* Builds the first num_objects objects, tessellated for a picture of that many pixels a side. */
void oit_scene_init(struct oit_scene *scene, unsigned num_objects, unsigned size);
void oit_scene_finish(struct oit_scene *scene);

#endif
