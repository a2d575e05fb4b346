/* SPDX-License-Identifier: MIT */

#include "oit_window.h"

#include <math.h>
#include <stdio.h>

#include "gl/cli.h"
#include "gl/opengl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define RADIANS_PER_SECOND 0.4
#define LONGEST_STEP 0.25 /* seconds: a slow GPU shows a slow turn, not jumps */

static void
on_error(int code, const char *message)
{
   cli_error("%s", message);
}

static void
announce(GLFWwindow *window, bool interlock)
{
   printf("interlock %s\n", interlock ? "on" : "off");
   fflush(stdout);
   glfwSetWindowTitle(window, interlock ? "pops-oit: interlock on (space bar)"
                                        : "pops-oit: interlock off (space bar)");
}

static void
on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
   struct oit_settings *settings = glfwGetWindowUserPointer(window), other = *settings;

   other.interlock ^= true;
   if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE) {
      glfwSetWindowShouldClose(window, true);
   } else if (action == GLFW_PRESS && key == GLFW_KEY_SPACE && oit_supported(&other)) {
      *settings = other;
      announce(window, settings->interlock);
   }
}

static void
present(GLFWwindow *window, int size)
{
   int width, height;

   glfwGetFramebufferSize(window, &width, &height);
   const int side = width < height ? width : height;
   const int x = (width - side) / 2, y = (height - side) / 2;

   glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
   glClear(GL_COLOR_BUFFER_BIT);
   glBlitFramebuffer(0, 0, size, size, x, y, x + side, y + side, GL_COLOR_BUFFER_BIT,
                     side == size ? GL_NEAREST : GL_LINEAR);
   glfwSwapBuffers(window);
}

static bool
animate(GLFWwindow *window, struct oit_renderer *renderer, unsigned frames)
{
   double angle = 0;

   glfwSetWindowUserPointer(window, &renderer->settings);
   glfwSetKeyCallback(window, on_key);
   glfwSwapInterval(1);
   announce(window, renderer->settings.interlock);

   for (unsigned frame = 0; !glfwWindowShouldClose(window) && (!frames || frame < frames);
        frame++) {
      const double start = glfwGetTime();

      if (!oit_draw(renderer, (float)angle))
         return false;
      present(window, (int)renderer->settings.size);
      glfwPollEvents();

      angle += RADIANS_PER_SECOND * fmin(glfwGetTime() - start, LONGEST_STEP);
      angle = fmod(angle, 2 * M_PI);
   }
   return true;
}

bool
oit_run_window(const struct oit_settings *settings, const struct oit_scene *scene, unsigned frames)
{
   struct oit_renderer renderer;

   glfwSetErrorCallback(on_error);
   if (!glfwInit()) {
      cli_error("--window needs a display; on a simulated GPU, add --desktop to pops-run");
      return false;
   }

   glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
   glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
   glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
   glfwWindowHint(GLFW_ALPHA_BITS, 0);
   glfwWindowHint(GLFW_DEPTH_BITS, 0);
   glfwWindowHint(GLFW_STENCIL_BITS, 0);

   const int size = (int)settings->size;
   GLFWwindow *window = glfwCreateWindow(size, size, "pops-oit", NULL, NULL);
   if (window)
      glfwMakeContextCurrent(window);

   const bool done = window && oit_supported(settings) && oit_prepare(&renderer, settings, scene) &&
                     animate(window, &renderer, frames);
   glfwTerminate();
   return done;
}
