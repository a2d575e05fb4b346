// SPDX-License-Identifier: MIT

layout(location = 0) out vec4 color;

void main()
{
   BEGIN();
   uint old = sums_load(0);
   sums_store(0, fold(old, noise(0u)));
   END();

   // The alpha test takes some lanes of one primitive and all lanes of the next.
   color = vec4(additive(old).rgb, (id & old & 1u) != 0u ? 1.0 : 0.0);
}
