/* SPDX-License-Identifier: MIT */

#include "isa/parse.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

#include "base/numeric.h"

bool
isa_skip(const char **string, const char *prefix)
{
   const size_t length = strlen(prefix);
   if (strncmp(*string, prefix, length) != 0)
      return false;
   *string += length;
   return true;
}

bool
isa_names_hold(const char *names, const char *name)
{
   const size_t length = strlen(name);
   for (const char *p = names; length && (p = strstr(p, name)); p++) {
      if ((p == names || p[-1] == ' ') && (p[length] == ' ' || !p[length]))
         return true;
   }
   return false;
}

bool
isa_skip_relations(const char **string, unsigned *relations)
{
   /* In the order of their bit patterns. */
   static const char *const conditions[] = {
      "f_", "lt_",  "eq_",  "le_",  "gt_",  "lg_",  "ge_",  "o_",
      "u_", "nge_", "nlg_", "ngt_", "nle_", "neq_", "nlt_", "tru_",
   };
   for (*relations = 0; *relations < ARRAY_SIZE(conditions); ++*relations) {
      if (isa_skip(string, conditions[*relations]))
         return true;
   }
   *relations = isa_skip(string, "ne_") ? REL_LT | REL_GT : isa_skip(string, "t_") ? 15 : 0;
   return *relations != 0;
}

/* Cuts the next token off; separators inside brackets do not count. */
static char *
next_token(char **cursor)
{
   char *start = *cursor + strspn(*cursor, " \t,"), *p = start;
   for (int depth = 0; *p && (depth || !strchr(" \t,", *p)); p++)
      depth += (*p == '(' || *p == '[') - (*p == ')' || *p == ']');

   *cursor = *p ? p + 1 : p;
   *p = '\0';
   return *start ? start : NULL;
}

/* "5", "5.h" or "[4:7]". */
static bool
parse_range(const char *s, unsigned base, struct operand *op)
{
   const bool list = isa_skip(&s, "[");
   if (!isdigit((unsigned char)*s))
      return false;

   char *end;
   const unsigned long first = strtoul(s, &end, 10);
   op->reg = base + first;
   op->count = list ? strtoul(end + 1, &end, 10) - first + 1 : 1;
   if (*end == '.') {
      op->width = 16;
      op->shift = end[1] == 'h' ? 16 : 0;
   }
   return true;
}

static bool
parse_number(const char *s, struct operand *op)
{
   if (!isdigit((unsigned char)s[*s == '-']))
      return false;

   const char *dot = strchr(s, '.');
   op->integer = strtoll(s, NULL, 0);
   op->kind = strchr(s, 'x') ? OPERAND_LITERAL : OPERAND_INTEGER;
   if (dot) {
      /* strtod() would follow the program's locale. There is one constant that is no half. */
      const double whole = (double)llabs(op->integer);
      op->kind = OPERAND_FLOAT;
      op->real = dot[1] == '1' ? 0.15915494309189532 : whole + (dot[1] == '5' ? 0.5 : 0);
      op->real = *s == '-' ? -op->real : op->real;
   }
   return true;
}

static bool
parse_operand(const char *s, struct operand *op)
{
   static const struct {
      const char *name;
      uint8_t kind, reg, count;
   } named[] = {
      {"vcc_lo", OPERAND_SGPR, SGPR_VCC, 1},
      {"vcc_hi", OPERAND_SGPR, SGPR_VCC + 1, 1},
      {"vcc", OPERAND_SGPR, SGPR_VCC, 2},
      {"exec_lo", OPERAND_SGPR, SGPR_EXEC, 1},
      {"exec_hi", OPERAND_SGPR, SGPR_EXEC + 1, 1},
      {"exec", OPERAND_SGPR, SGPR_EXEC, 2},
      {"flat_scratch_lo", OPERAND_SGPR, SGPR_FLAT_SCRATCH, 1},
      {"flat_scratch_hi", OPERAND_SGPR, SGPR_FLAT_SCRATCH + 1, 1},
      {"flat_scratch", OPERAND_SGPR, SGPR_FLAT_SCRATCH, 2},
      {"m0", OPERAND_SGPR, SGPR_M0, 1},
      {"null", OPERAND_NULL},
      {"off", OPERAND_NULL},
      {"src_scc", OPERAND_SCC},
      {"src_vccz", OPERAND_VCCZ},
      {"src_execz", OPERAND_EXECZ},
      {"src_pops_exiting_wave_id", OPERAND_POPS_EXITING},
   };

   *op = (struct operand){0};
   op->neg = isa_skip(&s, "neg(") || (!isdigit((unsigned char)s[1]) && isa_skip(&s, "-"));
   op->abs = isa_skip(&s, "|") || isa_skip(&s, "abs(");
   op->sext = isa_skip(&s, "sext(");
   isa_skip(&s, "lit(");

   const size_t length = strcspn(s, "|)");
   for (unsigned i = 0; i < ARRAY_SIZE(named); i++) {
      if (strlen(named[i].name) == length && !strncmp(s, named[i].name, length)) {
         op->kind = named[i].kind;
         op->reg = named[i].reg;
         op->count = named[i].count;
         return true;
      }
   }

   op->kind = *s == 'v' ? OPERAND_VGPR : OPERAND_SGPR;
   if (isa_skip(&s, "ttmp"))
      return parse_range(s, SGPR_TTMP, op) && op->reg + op->count <= SGPR_M0;
   if (*s == 'v' || *s == 's')
      return parse_range(s + 1, 0, op) && op->reg + op->count <= (*s == 'v' ? 256 : SGPR_TTMP);
   return parse_number(s, op);
}

static void
note_vgprs(struct inst *inst, const struct operand *op)
{
   if (op->kind == OPERAND_VGPR)
      inst->vgpr_end = MAX2(inst->vgpr_end, op->reg + op->count);
}

/* "[v4, v6, v[8:9]]". The list stands as one operand, its last part. */
static bool
parse_address_list(char *list, struct inst *inst, struct operand *op)
{
   list[strlen(list) - 1] = '\0';
   for (char *cursor = list + 1, *token; (token = next_token(&cursor));) {
      if (!parse_operand(token, op) || inst->address_count + op->count > INST_MAX_ADDRESS)
         return false;
      for (unsigned i = 0; i < op->count; i++)
         inst->address[inst->address_count++] = op->reg + i;
   }
   return true;
}

static void
strip_suffix(char *name, const char *suffix)
{
   const size_t length = strlen(name), cut = strlen(suffix);
   if (length > cut && !strcmp(name + length - cut, suffix))
      name[length - cut] = '\0';
}

bool
isa_parse(const char *source, struct isa_text *text, struct inst *inst)
{
   *text = (struct isa_text){0};
   if (snprintf(text->buffer, sizeof(text->buffer), "%s", source) >= (int)sizeof(text->buffer))
      return false;

   char *cursor = text->buffer, *token = next_token(&cursor);
   snprintf(text->name, sizeof(text->name), "%s", token ? token : "");
   strip_suffix(text->name, "_dpp");
   strip_suffix(text->name, "_sdwa");
   strip_suffix(text->name, "_e32");
   strip_suffix(text->name, "_e64");

   while ((token = next_token(&cursor))) {
      struct operand op = {0};
      if (*token == '[' ? parse_address_list(token, inst, &op) : parse_operand(token, &op)) {
         if (inst->operand_count == INST_MAX_OPERANDS)
            return false;
         inst->operands[inst->operand_count++] = op;
         note_vgprs(inst, &op);
         continue;
      }

      if (text->modifier_count == ISA_MAX_MODIFIERS)
         return false;
      char *colon = strchr(token, ':');
      if (colon)
         *colon = '\0';
      text->modifiers[text->modifier_count++] =
         (struct isa_modifier){.key = token, .value = colon ? colon + 1 : ""};
   }
   return true;
}

const char *
isa_take(struct isa_text *text, const char *key)
{
   for (unsigned i = 0; i < text->modifier_count; i++) {
      if (!strcmp(text->modifiers[i].key, key)) {
         text->modifiers[i].taken = true;
         return text->modifiers[i].value;
      }
   }
   return NULL;
}

const char *
isa_take_prefix(struct isa_text *text, const char *prefix)
{
   for (unsigned i = 0; i < text->modifier_count; i++) {
      const char *rest = text->modifiers[i].key;
      if (isa_skip(&rest, prefix)) {
         text->modifiers[i].taken = true;
         return rest;
      }
   }
   return NULL;
}

int
isa_take_int(struct isa_text *text, const char *key, int absent)
{
   const char *value = isa_take(text, key);
   return value ? (int)strtol(value, NULL, 0) : absent;
}

/* "[1,0,3]", packed from the lowest bits up. */
unsigned
isa_take_list(struct isa_text *text, const char *key, unsigned bits, unsigned absent)
{
   const char *value = isa_take(text, key);
   if (!value)
      return absent;

   unsigned packed = 0;
   for (unsigned shift = 0; *value && shift < 32; value++) {
      if (isdigit((unsigned char)*value)) {
         packed |= (unsigned)(*value - '0') << shift;
         shift += bits;
      }
   }
   return packed;
}

void
isa_take_all(struct isa_text *text)
{
   text->modifier_count = 0;
}

void
isa_leave(struct isa_text *text, const char *key)
{
   for (unsigned i = 0; i < text->modifier_count; i++)
      text->modifiers[i].taken &= strcmp(text->modifiers[i].key, key) != 0;
}

bool
isa_bind_plain(const struct isa_plain_op *ops, struct inst *inst, struct isa_text *text)
{
   while (ops->names && !isa_names_hold(ops->names, text->name))
      ops++;
   if (!ops->names)
      return false;

   isa_take_all(text);
   inst->execute = ops->execute;
   inst->variant = ops->variant;
   return true;
}
