/* SPDX-License-Identifier: MIT */

/* sim-unit NAME GPU runs one test; without arguments it lists NAME GPU STATUS. */

#include "unit.h"

#include "base/alloc.h"
#include "chip/chip.h"
#include "chip/gpus.h"
#include "core/counters.h"
#include "core/unordered.h"
#include "exec/decode.h"

struct wave *
unit_wave(unsigned lanes, unsigned unit)
{
   static struct wave waves[CHIP_UNITS];
   static struct shader_stats stats;
   static const struct stage_ops no_stage_ops;
   static uint8_t lds[256];
   static struct wave_group group = {.lds = lds, .lds_size = sizeof(lds)};
   struct wave *w = &waves[unit];

   memset(w, 0, sizeof(*w));
   w->lanes = lanes;
   w->unit = unit;
   w->vgpr_count = MAX_VGPRS;
   w->mode = 0xc0; /* denormal halves and doubles, as the drivers set it */
   w->state = WAVE_RUNNING;
   w->group = &group;
   w->stats = &stats;
   w->stage_ops = &no_stage_ops;
   w->order_ops = &unordered_ops;
   wave_set_mask(w, SGPR_EXEC, wave_all_lanes(w));
   list_inithead(&w->pending);
   return w;
}

/* LLVM's assembler, which the suite names in UNIT_ASSEMBLER, prints the bytes. */
static void
assemble(const char *text, bool wave64, uint8_t code[4 * INST_MAX_DWORDS])
{
   char command[256], line[256];

   setenv("UNIT_TEXT", text, true);
   snprintf(command, sizeof(command),
            "echo \"$UNIT_TEXT\" | \"$UNIT_ASSEMBLER\" -triple=amdgcn -mcpu=%s -show-encoding "
            "-mattr=+wavefrontsize%u%s | sed -n 's/.*encoding: //p'",
            chip.processor, 32u << wave64, chip.level >= GFX11 ? ",+real-true16" : "");

   FILE *output = popen(command, "r"); /* NOLINT: it is a pipeline */
   CHECK(output && fgets(line, sizeof(line), output), "cannot assemble %s", text);
   pclose(output);

   for (char *next = line; *next == '[' || *next == ',';)
      *code++ = strtoul(next + 1, &next, 16);
}

const struct inst *
unit_assemble(const struct wave *w, const char *text)
{
   static struct {
      const char *text;
      struct inst inst;
   } known[128];
   const bool wave64 = w->lanes == 64;
   uint8_t code[4 * INST_MAX_DWORDS] = {0};
   unsigned i = 0;

   while (known[i].text && (known[i].text != text || known[i].inst.wave64 != wave64))
      CHECK(++i < ARRAY_SIZE(known), "too many instructions");
   if (!known[i].text) {
      assemble(known[i].text = text, wave64, code);
      isa_decode(&known[i].inst, code, sizeof(code), 0, wave64);
   }
   return &known[i].inst;
}

void
unit_execute(struct wave *w, const char *text)
{
   const struct inst *inst = unit_assemble(w, text);
   inst->execute(w, inst);
}

int
main(int argc, char **argv)
{
#define NAME(gpu) #gpu,
   static const char *const gpus[] = {SIM_GPUS(NAME)};
   const struct unit_test *const lists[] = {alu_tests,    memory_tests, surface_tests,
                                            packet_tests, pops_tests,   issue_tests};

   for (unsigned i = 0; i < ARRAY_SIZE(lists); i++) {
      for (const struct unit_test *t = lists[i]; t->name; t++) {
         for (unsigned g = 0; argc != 3 && g < (t->gpu ? 1 : ARRAY_SIZE(gpus)); g++)
            printf("%s %s %d\n", t->name, t->gpu ? t->gpu : gpus[g], t->status);

         if (argc == 3 && !strcmp(argv[1], t->name)) {
            CHECK(chip_init(argv[2], 1), "no such chip");
            vm_map(vm_selected(), UNIT_MEMORY, UNIT_MEMORY_SIZE, sim_alloc(UNIT_MEMORY_SIZE), NULL,
                   false);
            t->run();
            return EXIT_SUCCESS;
         }
      }
   }
   return argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
