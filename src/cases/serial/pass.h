/* SPDX-License-Identifier: MIT */

/* One of the two drawings of a setup. */

#ifndef PASS_H
#define PASS_H

#include "cases/serial/surfaces.h"

struct pass {
   const struct setup *setup;
   bool reference;
   bool copies;     /* the program samples a copy of its targets */
   GLuint program;  /* 0 for the bound pipeline */
   GLuint ordinary; /* for the draws in between */

   /* Filled in by pass_draw */
   struct surfaces surfaces;
   GLuint vertices, shared_framebuffer;
   struct reading *readings;
};

/* Draws in the first context, which must be new, and reads all that it drew to. A vertex has its
 * position and the triangle's number, from 1, in attribute 0.
 */
void pass_draw(struct test *t, struct pass *p);

#endif
