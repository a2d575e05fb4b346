// SPDX-License-Identifier: MIT

// Shades a fragment and inserts it into its sample's list.

#if !INTERLOCK
#define BEGIN()
#define END()
#else
#define BEGIN() beginInvocationInterlockARB()
#define END() endInvocationInterlockARB()
#if SAMPLES > 1
layout(sample_interlock_ordered) in;
#else
layout(pixel_interlock_ordered) in;
#endif
#endif

#if SAMPLES > 1
#define SAMPLE_ID uint(gl_SampleID)
#else
#define SAMPLE_ID 0u
#endif

in vec3 to_eye;
in vec3 surface_normal;
in vec4 surface_color;

// Tinted glass: denser towards the outline, with two highlights.
vec4 shade()
{
   const vec3 key_light = normalize(vec3(-0.5, 0.7, 0.6));
   const vec3 back_light = normalize(vec3(0.8, -0.5, 0.1));

   vec3 view = normalize(to_eye);
   vec3 n = normalize(surface_normal);
   float facing = dot(n, view);
   float outside = facing > 0.0 ? 1.0 : 0.3;
   n *= sign(facing);

   float rim = pow(max(1.0 - abs(facing), 0.0), 3.0);
   float opacity = mix(surface_color.a, 0.8, rim * rim);
   float diffuse = max(dot(n, key_light), 0.0);
   float light = 0.06 + 0.9 * diffuse * diffuse + 0.8 * rim;
   vec3 mirrored = reflect(-view, n);
   float glint = pow(max(dot(mirrored, key_light), 0.0), 70.0) +
                 0.3 * pow(max(dot(mirrored, back_light), 0.0), 24.0);

   return vec4(surface_color.rgb * light * opacity + glint * outside * (0.2 + opacity), opacity);
}

void main()
{
#if WIDE_SECTION
   BEGIN();
#endif
   uint index = list_index(SAMPLE_ID);
   uvec2 layer = pack_layer(uint((1.0 - gl_FragCoord.z) * 16777215.0), shade());
#if !WIDE_SECTION
   BEGIN();
#endif

   List list = lists[index];
   for (int i = 0; i < LAYERS; i++) {
      uvec2 other = list.layers[i];
      bool nearer = layer.x > other.x;
      list.layers[i] = nearer ? layer : other;
      layer = nearer ? other : layer;
   }

   uvec2 last = list.layers[LAYERS - 1];
   list.layers[LAYERS - 1] = pack_layer(last.x >> 8, over(layer_color(last), layer_color(layer)));
   list.fragments++;
   lists[index] = list;

   END();
}
