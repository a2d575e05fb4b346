/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <getopt.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oit_render.h"
#include "oit_window.h"

#include "gl/cli.h"
#include "gl/egl_context.h"

struct options {
   struct oit_settings settings;
   unsigned objects;
   const char *output;
   bool window;
   unsigned frames;
};

static void
print_help(void)
{
   printf("Usage: pops-oit [OPTION...] [FILE]\n"
          "Draw intersecting translucent objects with order-independent transparency\n"
          "(multi-layer alpha blending) and write the picture to FILE, a PNG (default\n"
          "demo.png). Needs OpenGL 4.5 and GL_ARB_fragment_shader_interlock.\n"
          "\n"
          "  -o, --output FILE   the same as FILE\n"
          "      --no-interlock  leave the interlock out, so that fragments race\n"
          "      --samples N     antialias with 1, 2, 4 or 8 samples (default 1)\n"
          "      --size N        width and height in pixels, 16 to 4096 (default 512)\n"
          "      --objects N     draw only the first N objects (default %u)\n"
          "      --wide-section  put the whole shader into the critical section\n"
          "      --time          print the GPU time of the pass that uses the interlock\n"
          "      --window        show the scene turning, instead of writing a file; the space\n"
          "                      bar turns the interlock off and on, and Escape ends\n"
          "      --frames N      close the window after N frames\n"
          "  -h, --help          show this text\n"
          "\n"
          "Exit status: 0 on success, 1 if drawing or writing failed, 2 for a bad option.\n",
          OIT_SCENE_OBJECTS);
}

static void
set_output(struct options *options, const char *path)
{
   if (options->output) {
      cli_error("two output files given: '%s' and '%s'", options->output, path);
      exit(2);
   }
   options->output = path;
}

static struct options
parse_options(int argc, char **argv)
{
   static const struct option known[] = {
      {"output", required_argument, NULL, 'o'},
      {"no-interlock", no_argument, NULL, 'n'},
      {"samples", required_argument, NULL, 'm'},
      {"size", required_argument, NULL, 's'},
      {"objects", required_argument, NULL, 'j'},
      {"wide-section", no_argument, NULL, 'w'},
      {"time", no_argument, NULL, 't'},
      {"window", no_argument, NULL, 'W'},
      {"frames", required_argument, NULL, 'f'},
      {"wi", no_argument, NULL, 'w'}, /* these two abbreviations would be ambiguous */
      {"w", no_argument, NULL, 'w'},
      {"help", no_argument, NULL, 'h'},
      {0},
   };
   struct options options = {{.size = 512, .samples = 1, .interlock = true}, OIT_SCENE_OBJECTS};

   for (int c; (c = getopt_long(argc, argv, "o:h", known, NULL)) != -1;) {
      switch (c) {
      case 'o':
         set_output(&options, optarg);
         break;
      case 'n':
         options.settings.interlock = false;
         break;
      case 'm':
         if (strlen(optarg) != 1 || !strchr("1248", optarg[0])) {
            cli_error("--samples takes 1, 2, 4 or 8, not '%s'", optarg);
            exit(2);
         }
         options.settings.samples = optarg[0] - '0';
         break;
      case 's':
         options.settings.size = cli_parse_number("--size", optarg, 16, 4096);
         break;
      case 'j':
         options.objects = cli_parse_number("--objects", optarg, 1, OIT_SCENE_OBJECTS);
         break;
      case 'w':
         options.settings.wide_section = true;
         break;
      case 't':
         options.settings.timed = true;
         break;
      case 'W':
         options.window = true;
         break;
      case 'f':
         options.frames = cli_parse_number("--frames", optarg, 1, 1000000000);
         break;
      case 'h':
         print_help();
         exit(0);
      default:
         cli_error("--help lists the options");
         exit(2);
      }
   }

   while (optind < argc)
      set_output(&options, argv[optind++]);
   if (options.window ? options.output != NULL : options.frames != 0) {
      cli_error(options.window ? "--window writes no file" : "--frames needs --window");
      exit(2);
   }
   if (!options.output)
      options.output = "demo.png";
   return options;
}

static bool
write_png(const char *path, unsigned size, uint8_t (*pixels)[4])
{
   png_image image = {
      .version = PNG_IMAGE_VERSION, .width = size, .height = size, .format = PNG_FORMAT_RGB};
   uint8_t(*rgb)[3] = cli_alloc(size * size, sizeof(*rgb));

   for (unsigned i = 0; i < size * size; i++)
      memcpy(rgb[i], pixels[i], sizeof(*rgb));

   /* Not png_image_write_to_file(), which deletes its target, even a device, when it fails. */
   FILE *file = fopen(path, "wb");
   bool written = file && png_image_write_to_stdio(&image, file, 0, rgb, -3 * (int)size, NULL);
   if (file && fclose(file))
      written = false;
   if (!written)
      cli_error("cannot write '%s': %s", path, strerror(errno));

   free(rgb);
   return written;
}

static bool
draw_to_file(const struct options *options, const struct oit_scene *scene)
{
   const unsigned size = options->settings.size;
   uint8_t(*pixels)[4] = cli_alloc(size * size, sizeof(*pixels));
   struct oit_renderer renderer;
   bool done = oit_prepare(&renderer, &options->settings, scene) && oit_draw(&renderer, 0);

   if (done) {
      glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
      done = write_png(options->output, size, pixels);
   }

   if (done) {
      unsigned long fragments = 0;

      for (unsigned i = 0; i < size * size; i++)
         fragments += pixels[i][3];
      printf("%s: %ux%u, %u triangles, %lu fragments blended%s %s interlock on %s\n",
             options->output, size, size, scene->num_triangles, fragments,
             options->settings.samples > 1 ? " per sample" : "",
             options->settings.interlock ? "with" : "without", glGetString(GL_RENDERER));
   }

   free(pixels);
   return done;
}

static bool
run_without_window(const struct options *options, const struct oit_scene *scene)
{
   EGLContext context = egl_context_create(API_CORE, EGL_NO_CONTEXT);

   if (context == EGL_NO_CONTEXT)
      return false;

   const bool done = oit_supported(&options->settings) && draw_to_file(options, scene);
   egl_context_destroy(context);
   return done;
}

int
main(int argc, char **argv)
{
   const struct options options = parse_options(argc, argv);
   struct oit_scene scene;

   oit_scene_init(&scene, options.objects, options.settings.size);
   const bool done = options.window ? oit_run_window(&options.settings, &scene, options.frames)
                                    : run_without_window(&options, &scene);
   oit_scene_finish(&scene);
   return !done;
}
