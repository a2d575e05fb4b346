// SPDX-License-Identifier: MIT

// The equations of KHR_blend_equation_advanced, by their enumerants.

float least(vec3 c) { return min(min(c.r, c.g), c.b); }
float most(vec3 c) { return max(max(c.r, c.g), c.b); }
float luminosity(vec3 c) { return dot(c, vec3(0.30, 0.59, 0.11)); }

vec3 with_luminosity(vec3 c, vec3 model)
{
   float l = luminosity(model);

   c += l - luminosity(c);
   if (least(c) < 0.0)
      c = l + (c - l) * l / (l - least(c));
   if (most(c) > 1.0)
      c = l + (c - l) * (1.0 - l) / (most(c) - l);
   return c;
}

vec3 with_saturation(vec3 c, vec3 model)
{
   float spread = most(c) - least(c);

   return spread > 0.0 ? (c - least(c)) * (most(model) - least(model)) / spread : vec3(0);
}

vec3 hard_light(vec3 s, vec3 d)
{
   return mix(2.0 * s * d, 1.0 - 2.0 * (1.0 - s) * (1.0 - d), greaterThan(s, vec3(0.5)));
}

vec3 soft_light(vec3 s, vec3 d)
{
   vec3 lift = mix(d * ((16.0 * d - 12.0) * d + 3.0), sqrt(d) - d, greaterThan(d, vec3(0.25)));

   return d + (2.0 * s - 1.0) * mix(d * (1.0 - d), lift, greaterThan(s, vec3(0.5)));
}

// No source is 0 or 1.
vec3 overlap(int equation, vec3 s, vec3 d)
{
   switch (equation) {
   case 0x9294: return s * d;
   case 0x9295: return s + d - s * d;
   case 0x9296: return hard_light(d, s);
   case 0x9297: return min(s, d);
   case 0x9298: return max(s, d);
   case 0x9299: return min(d / (1.0 - s), 1.0);
   case 0x929a: return 1.0 - min((1.0 - d) / s, 1.0);
   case 0x929b: return hard_light(s, d);
   case 0x929c: return soft_light(s, d);
   case 0x929e: return abs(d - s);
   case 0x92a0: return s + d - 2.0 * s * d;
   case 0x92ad: return with_luminosity(with_saturation(s, d), d);
   case 0x92ae: return with_luminosity(with_saturation(d, s), d);
   case 0x92af: return with_luminosity(s, d);
   default: return with_luminosity(d, s);
   }
}

// Both colours are premultiplied.
vec4 blend(int equation, vec4 s, vec4 d)
{
   vec3 both = overlap(equation, s.rgb / s.a, d.a > 0.0 ? d.rgb / d.a : vec3(0));

   return vec4(both, 1) * s.a * d.a + s * (1.0 - d.a) + d * (1.0 - s.a);
}
