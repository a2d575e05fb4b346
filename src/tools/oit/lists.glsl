// SPDX-License-Identifier: MIT

// Each sample keeps its nearest LAYERS fragments, nearest first; the last layer absorbs the rest
// (multi-layer alpha blending, Salvi and Vaidyanathan 2014). Zeroed memory is an empty list.
//
// A layer's x is nearness (24 bits) above opacity (8), and its y the premultiplied colour
// (11, 11 and 10 bits).

#define LAYERS 7

struct List {
   uvec2 layers[LAYERS];
   uint fragments;
};

layout(std430, binding = 0) coherent restrict buffer Lists {
   List lists[];
};

const vec4 CHANNEL_MAX = vec4(2047.0, 2047.0, 1023.0, 255.0);

uint list_index(uint sample_id)
{
   uvec2 pixel = uvec2(gl_FragCoord.xy);
   return (sample_id * SIZE + pixel.y) * SIZE + pixel.x;
}

uvec2 pack_layer(uint nearness, vec4 color)
{
   uvec4 c = uvec4(clamp(color, 0.0, 1.0) * CHANNEL_MAX + 0.5);
   return uvec2(nearness << 8 | c.a, c.r | c.g << 11 | c.b << 22);
}

vec4 layer_color(uvec2 layer)
{
   return vec4(layer.y & 2047u, (layer.y >> 11) & 2047u, layer.y >> 22, layer.x & 255u) /
          CHANNEL_MAX;
}

vec4 over(vec4 front, vec4 back)
{
   return front + (1.0 - front.a) * back;
}
