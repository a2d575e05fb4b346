/* SPDX-License-Identifier: MIT */

#include "glsl_interlock.h"

#include <string.h>

#include "ir.h"
#include "main/consts_exts.h"

enum interlock_function {
   INTERLOCK_NONE,
   INTERLOCK_BEGIN,
   INTERLOCK_END,
   INTERLOCK_ORDERING,
};

static interlock_function
classify(const char *name)
{
   if (!strcmp(name, "beginInvocationInterlockARB") || !strcmp(name, "beginInvocationInterlockNV"))
      return INTERLOCK_BEGIN;
   if (!strcmp(name, "endInvocationInterlockARB") || !strcmp(name, "endInvocationInterlockNV"))
      return INTERLOCK_END;
   if (!strcmp(name, "beginFragmentShaderOrderingINTEL"))
      return INTERLOCK_ORDERING;
   return INTERLOCK_NONE;
}

/* The rules are those of section 8.13.3 in both the ARB and the NV specification. */
static void
check_placement(const char *name, const ir_exec_list *instructions, YYLTYPE *loc,
                _mesa_glsl_parse_state *state)
{
   const ir_function_signature *function = state->current_function;

   if (!function || strcmp(function->function_name(), "main") != 0)
      _mesa_glsl_error(loc, state, "%s() may only be used in main()", name);
   else if (instructions != &function->body)
      _mesa_glsl_error(loc, state, "%s() may not be used in control flow", name);
   else if (state->found_return)
      _mesa_glsl_error(loc, state, "%s() may not be used after return", name);
}

void
_mesa_glsl_check_interlock_call(const char *name, const ir_exec_list *instructions, YYLTYPE *loc,
                                _mesa_glsl_parse_state *state)
{
   const interlock_function function = classify(name);

   if (function == INTERLOCK_NONE)
      return;

   if (state->stage != MESA_SHADER_FRAGMENT) {
      _mesa_glsl_error(loc, state, "%s() may only be used in a fragment shader", name);
      return;
   }

   /* nir_lower_interlock makes sense of any placement. */
   if (function == INTERLOCK_ORDERING || state->consts->AllowGLSLRelaxedInterlock)
      return;

   check_placement(name, instructions, loc, state);

   bool &found =
      function == INTERLOCK_BEGIN ? state->found_begin_interlock : state->found_end_interlock;

   if (found)
      _mesa_glsl_error(loc, state, "%s() may not be used twice", name);
   else if (function == INTERLOCK_END && !state->found_begin_interlock)
      _mesa_glsl_error(loc, state, "%s() may not be used before the interlock has begun", name);

   found = true;
}

void
_mesa_glsl_check_interlock_ended(YYLTYPE loc, _mesa_glsl_parse_state *state)
{
   if (state->found_begin_interlock && !state->found_end_interlock) {
      const char *suffix = state->ARB_fragment_shader_interlock_enable ? "ARB" : "NV";

      _mesa_glsl_error(&loc, state,
                       "beginInvocationInterlock%s() has no matching endInvocationInterlock%s()",
                       suffix, suffix);
   }
}
