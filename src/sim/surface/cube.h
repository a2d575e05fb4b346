/* SPDX-License-Identifier: MIT */

/* The faces of a cube map. */

#ifndef SIM_SURFACE_CUBE_H
#define SIM_SURFACE_CUBE_H

/* From the third coordinate, which is the face plus 8 times the layer. */
unsigned cube_face(float face_and_layer);

/* A point given on one face of a cube, in the coordinates of another. */
void cube_reproject(const float point[3], float face_and_layer, float result[2]);

/* Moves a texel that lies beyond the edge of its face to the face next to it. */
void cube_cross_edge(int texel[3], int size);

#endif
