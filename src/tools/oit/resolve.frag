// SPDX-License-Identifier: MIT

// Blends each list over the background. Alpha carries the first sample's fragment count.

out vec4 result;

void main()
{
   vec2 from_centre = gl_FragCoord.xy / float(SIZE) - vec2(0.45, 0.55);
   vec3 background = vec3(0.008, 0.012, 0.03) * exp(-5.0 * dot(from_centre, from_centre));
   vec3 sum = vec3(0.0);

   for (uint s = 0u; s < uint(SAMPLES); s++) {
      vec4 color = vec4(0.0);
      for (int i = 0; i < LAYERS; i++)
         color = over(color, layer_color(lists[list_index(s)].layers[i]));
      sum += min(over(color, vec4(background, 1.0)).rgb, 1.0);
   }

   result = vec4(pow(sum / float(SAMPLES), vec3(1.0 / 2.2)),
                 float(lists[list_index(0u)].fragments) / 255.0);
}
