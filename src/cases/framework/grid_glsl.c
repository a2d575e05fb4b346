/* SPDX-License-Identifier: MIT */

/* How a shader sees a grid. The shader's header defines ACCESS, a further memory qualifier. */

#include "cases/framework/grid.h"

static const struct {
   const char *layout, *prefix;
   const char *to_word, *from_word; /* of a texel t and of a word w */
} formats[] = {
   [FORMAT_R32UI] = {"r32ui", "u", "(t).x", "uvec4(w)"},
   [FORMAT_R32F] = {"r32f", "", "floatBitsToUint((t).x)", "vec4(uintBitsToFloat(w))"},
   [FORMAT_RGBA8] = {"rgba8", "", "packUnorm4x8(t)", "unpackUnorm4x8(w)"},
   [FORMAT_RGB10_A2] = {"rgb10_a2", "", "pack_rgb10_a2(t)", "unpack_rgb10_a2(w)"},
};

static const char *
buffer_declaration(struct test *t, const struct grid *grid, const char *name,
                   const char *qualifiers, const char *index)
{
   return test_format(t,
                      "#define %1$s_BINDING %2$u\n"
                      "layout(std430, binding = %2$u) %3$s buffer %1$s_block { uint %1$s[]; };\n"
                      "#define %1$s_load(layer) %1$s[%4$s]\n"
                      "#define %1$s_store(layer, w) %1$s[%4$s] = (w)\n"
                      "#define %1$s_add(layer, w) atomicAdd(%1$s[%4$s], w)\n"
                      "#define %1$s_max(layer, w) atomicMax(%1$s[%4$s], w)\n"
                      "#define %1$s_exchange(layer, w) atomicExchange(%1$s[%4$s], w)\n"
                      "#define %1$s_compare_swap(layer, v, w) atomicCompSwap(%1$s[%4$s], v, w)\n",
                      name, grid->binding, qualifiers, index);
}

const char *
grid_declaration(struct test *t, const struct grid *grid, const char *name)
{
   const struct grid_desc *desc = &grid->desc;
   const char *qualifiers = test_format(t, "ACCESS%s%s", desc->incoherent ? "" : " coherent",
                                        desc->restricted ? " restrict" : "");
   const char *index =
      test_format(t, "(pixel.y * %u + pixel.x) * %u + int(layer)", grid->size, desc->layers);
   const char *shape = "2D", *address = "pixel";

   if (desc->storage == STORAGE_BUFFER)
      return buffer_declaration(t, grid, name, qualifiers, index);

   if (desc->storage == STORAGE_IMAGE_BUFFER) {
      shape = "Buffer";
      address = index;
   } else if (desc->storage == STORAGE_MULTISAMPLE) {
      shape = "2DMS";
      address = "pixel, int(layer)";
   } else if (desc->layers > 1) {
      shape = "2DArray";
      address = "ivec3(pixel, layer)";
   }

   return test_format(
      t,
      "layout(%2$s, %3$s) %4$s uniform highp %5$simage%6$s %1$s;\n"
      "#define %1$s_word(t) %8$s\n"
      "#define %1$s_load(layer) %1$s_word(imageLoad(%1$s, %7$s))\n"
      "#define %1$s_store(layer, w) imageStore(%1$s, %7$s, %9$s)\n"
      "#define %1$s_add(layer, w) imageAtomicAdd(%1$s, %7$s, w)\n"
      "#define %1$s_max(layer, w) imageAtomicMax(%1$s, %7$s, w)\n"
      "#define %1$s_exchange(layer, w) imageAtomicExchange(%1$s, %7$s, w)\n"
      "#define %1$s_compare_swap(layer, v, w) imageAtomicCompSwap(%1$s, %7$s, v, w)\n",
      name, formats[desc->format].layout,
      grid->handle ? "bindless_image" : test_format(t, "binding = %u", grid->binding), qualifiers,
      formats[desc->format].prefix, shape, address, formats[desc->format].to_word,
      formats[desc->format].from_word);
}
