/* SPDX-License-Identifier: MIT */

/* Gives each mention of a resource, and each call of a program's own function, its place. */

#include "glsl_lines.h"

#include "glsl_parser_extras.h"
#include "ir.h"
#include "main/mtypes.h"
#include "pipe/p_screen.h"
#include "util/u_dynarray.h"

#define MAX_TEXT 200

struct glsl_line {
   const char *source; /* a number or a quoted path, as in a compile error */
   unsigned number;
   const char *preprocessed, *text;
};

struct glsl_lines {
   const char *original, *preprocessed;
   util_dynarray all; /* made at the first use, when the version is known */
   int latest;
};

glsl_lines *
glsl_lines_create(_mesa_glsl_parse_state *state, const gl_shader *shader, const char *preprocessed)
{
   if (!gl_nir_wants_lines(shader, state->ctx->screen->nir_options[shader->Stage]))
      return NULL;

   glsl_lines *lines = rzalloc(state, glsl_lines);
   lines->original = shader->Source;
   lines->preprocessed = preprocessed;
   util_dynarray_init(&lines->all, lines);
   return lines;
}

/* Takes the next line off the text. */
static char *
take_line(void *mem_ctx, const char **text)
{
   const size_t length = strcspn(*text, "\r\n");
   char *line = ralloc_strndup(mem_ctx, *text, length);

   *text += length;
   *text += **text == '\r';
   *text += **text == '\n';
   return line;
}

static void
split(glsl_lines *lines, const _mesa_glsl_parse_state *state)
{
   const char *original = lines->original, *source = "0";
   unsigned number = 1;

   for (const char *rest = lines->preprocessed; *rest;) {
      char *line = take_line(lines, &rest);
      const glsl_line entry = {source, number++, line, take_line(lines, &original)};

      util_dynarray_append(&lines->all, entry);
      if (!strncmp(line, "#line ", 6)) {
         char *end;

         number = strtoul(line + 6, &end, 0) + !state->is_version(330, 100);
         end += strspn(end, " \t");
         if (*end == '"')
            source = ralloc_strndup(lines, end, strrchr(end, '"') + 1 - end);
         else if (*end)
            source = ralloc_asprintf(lines, "%lu", strtoul(end, NULL, 0));
      }
   }

   /* An #include, or a macro's arguments over several lines, puts the two out of step. */
   if (*original || strstr(lines->original, "#include")) {
      util_dynarray_foreach (&lines->all, glsl_line, line)
         line->text = line->preprocessed;
   }
}

/* #line can repeat a number, so it takes the nearest line that has the word. */
static const char *
find_text(glsl_lines *lines, const char *source, unsigned number, const char *word)
{
   const glsl_line *all = (const glsl_line *)lines->all.data;
   const int count = util_dynarray_num_elements(&lines->all, glsl_line);

   for (int step = 1; step <= 2 * count; step++) {
      const int i = lines->latest + (step % 2 ? -step : step) / 2;

      if (i >= 0 && i < count && all[i].number == number && !strcmp(all[i].source, source) &&
          strstr(all[i].preprocessed, word)) {
         lines->latest = i;
         return all[i].text + strspn(all[i].text, " \t");
      }
   }
   return "";
}

static const char *
make_place(_mesa_glsl_parse_state *state, const YYLTYPE *loc, const char *word)
{
   glsl_lines *lines = state->lines;
   const char *source = loc->path ? ralloc_asprintf(lines, "\"%s\"", loc->path)
                                  : ralloc_asprintf(lines, "%u", loc->source);

   if (!lines->all.size)
      split(lines, state);

   const char *text = find_text(lines, source, loc->first_line, word);
   int length = strnlen(text, MAX_TEXT);

   while (length && (text[length] & 0xc0) == 0x80) /* within a character of UTF-8 */
      length--;
   return ralloc_asprintf(lines, "%s\n%s\t%u\t%.*s", word, source, loc->first_line, length, text);
}

void
glsl_lines_note_variable(ir_rvalue *mention, const YYLTYPE *loc, _mesa_glsl_parse_state *state)
{
   ir_dereference_variable *deref = mention->as_dereference_variable();

   if (state->lines && (deref->var->is_in_buffer_block() || glsl_contains_opaque(deref->type)))
      deref->place = make_place(state, loc, deref->var->name);
}

void
glsl_lines_note_call(ir_exec_list *instructions, const ir_function_signature *callee,
                     const YYLTYPE *loc, _mesa_glsl_parse_state *state)
{
   if (!state->lines || callee->is_builtin())
      return;

   /* Conversions of its outputs may follow it. */
   ir_foreach_in_list_reverse(ir_instruction, ir, instructions)
   {
      if (ir->as_call()) {
         ir->as_call()->place = make_place(state, loc, callee->function_name());
         return;
      }
   }
}
