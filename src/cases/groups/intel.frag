// SPDX-License-Identifier: MIT

// The places where an INTEL call may stand. The header defines one FORM_ macro.

uniform uint u_zero;

void add(int layer, uint value)
{
   sums_store(layer, fold(sums_load(layer), value));
}

void ordered_add(int layer, uint value)
{
   ORDER();
   add(layer, value);
}

#if INTEL
#define body main
#define INNER_BEGIN() BEGIN()
#define INNER_END() END()
#else
#define INNER_BEGIN()
#define INNER_END()
#endif

void body()
{
   uint bits = noise(1u);

#if defined FORM_FUNCTION
   ordered_add(0, id);
#elif defined FORM_BRANCHES
   if ((bits & 1u) != 0u)
      ordered_add(0, id);
   else if ((bits & 2u) != 0u)
      ordered_add(0, bits);
#elif defined FORM_WAVES
   if (id % 3u != 0u)
      ordered_add(0, bits);
#elif defined FORM_LOOP
   for (uint i = 0u; i < bits % 4u; i++)
      ordered_add(int(i & 1u), id + i);
#elif defined FORM_TWICE
   ordered_add(0, id);
   ordered_add(1, sums_load(0));
#elif defined FORM_NEVER
   if (u_zero != 0u)
      ordered_add(0, id);
   sums_add(1, bits);
#elif defined FORM_RETURN
   if ((bits & 3u) == 0u)
      return;
   ordered_add(0, id);
   if ((sums_load(0) & 1u) == 0u || (id & 1u) == 0u)
      return;
   add(1, bits);
#elif defined FORM_DISCARD
   if ((bits & 3u) == 0u)
      discard;
   ordered_add(0, id);
   if ((sums_load(0) & 1u) == 0u || (id & 1u) == 0u)
      discard;
   add(1, bits);
#elif defined FORM_STORE_FIRST
   // A call waits for the whole of each earlier invocation, even one that makes no call.
   sums_store(2u * id, bits);
   if ((id & 3u) == 1u)
      discard;
   if ((bits & 1u) != 0u) {
      ORDER();
      sums_store(2u * id + 1u, sums_load(2u * id - 2u));
   }
#elif defined FORM_BEFORE_ARB
   ordered_add(0, id);
   INNER_BEGIN();
   add(1, sums_load(0));
   INNER_END();
   add(0, bits);
#elif defined FORM_AFTER_ARB
   INNER_BEGIN();
   add(0, id);
   INNER_END();
   if ((bits & 1u) != 0u)
      ordered_add(1, bits);
#elif defined FORM_MANY
   CALLS
#endif
}

#if !INTEL
void main()
{
   BEGIN();
   body();
   END();
}
#endif
