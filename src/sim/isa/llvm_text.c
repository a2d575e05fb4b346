/* SPDX-License-Identifier: MIT */

#include "isa/llvm_text.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include <llvm-c/Core.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include "base/stop.h"
#include "chip/chip.h"

/* LLVM 19 leaves op_sel out of some instructions without a word, and 20 and 21 are untried. */
#define OLDEST_LLVM 22

static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP};
static struct sigaction programs_actions[ARRAY_SIZE(crashes)];
static _Thread_local const uint32_t *decoding;

static LLVMDisasmContextRef
disassembler(bool wave64)
{
   static LLVMDisasmContextRef contexts[2];

   if (!contexts[wave64]) {
      unsigned version;
      LLVMGetVersion(&version, NULL, NULL);
      if (version < OLDEST_LLVM)
         stop_unsupported("decoding with LLVM %u; build with -Dsim-llvm-config set to the "
                          "llvm-config of LLVM %u or later",
                          version, OLDEST_LLVM);

      LLVMInitializeAMDGPUTargetInfo();
      LLVMInitializeAMDGPUTargetMC();
      LLVMInitializeAMDGPUDisassembler();

      /* From GFX11, 16-bit instructions can name either half of a VGPR. */
      char features[64];
      snprintf(features, sizeof(features), "+wavefrontsize%u%s", 32u << wave64,
               chip.level >= GFX11 ? ",+real-true16" : "");
      contexts[wave64] = LLVMCreateDisasmCPUFeatures("amdgcn-mesa-mesa3d", chip.llvm_cpu, features,
                                                     NULL, 0, NULL, NULL);
   }
   if (!contexts[wave64])
      stop_unsupported("%s, which this LLVM cannot disassemble", chip.llvm_cpu);
   return contexts[wave64];
}

static void
restore_actions(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(crashes); i++)
      sigaction(crashes[i], &programs_actions[i], NULL);
}

/* LLVM crashes on some reserved encodings, such as SDWA selector 7. */
static void
on_crash(int signal)
{
   /* Another thread's fault recurs, and is then the program's. */
   restore_actions();
   if (!decoding)
      return;

   stop_describe = NULL;
   stop_fault("BAD-INSTRUCTION", "0x%08x 0x%08x is no %s instruction", decoding[0], decoding[1],
              chip.llvm_cpu);
}

unsigned
disassemble_by_llvm(uint32_t *code, unsigned size, bool wave64, char text[DISASSEMBLY_SIZE])
{
   const struct sigaction guard = {.sa_handler = on_crash};
   LLVMDisasmContextRef context = disassembler(wave64);

   for (unsigned i = 0; i < ARRAY_SIZE(crashes); i++)
      sigaction(crashes[i], &guard, &programs_actions[i]);
   decoding = code;
   size = LLVMDisasmInstruction(context, (uint8_t *)code, size, 0, text, DISASSEMBLY_SIZE);
   decoding = NULL;
   restore_actions();

   /* LLVM marks an operand that the encoding does not allow with a comment. */
   return size && !strstr(text, "/*") ? size : 0;
}
