/* SPDX-License-Identifier: MIT */

/* sim-decode GPU reads lines of "LANES DWORD...", and prints "BYTES;WHAT IS UNSUPPORTED;TEXT". */

#include <stdio.h>
#include <stdlib.h>

#include "chip/chip.h"
#include "exec/decode.h"

int
main(int argc, char **argv)
{
   char line[256];

   if (argc != 2 || !chip_init(argv[1], 1))
      return EXIT_FAILURE;

   while (fgets(line, sizeof(line), stdin)) {
      uint32_t code[INST_MAX_DWORDS];
      struct inst inst;
      char *next;
      const bool wave64 = strtoul(line, &next, 10) == 64;

      for (unsigned i = 0; i < INST_MAX_DWORDS; i++)
         code[i] = strtoul(next, &next, 16);
      isa_decode(&inst, code, sizeof(code), 0, wave64);
      printf("%u;%s;%s\n", inst.size, inst.unsupported ? inst.unsupported : "", inst.text);
      isa_release(&inst);
   }
   return EXIT_SUCCESS;
}
