/* SPDX-License-Identifier: MIT */

#ifndef ACO_POPS_H
#define ACO_POPS_H

namespace aco
{

struct Program;

struct position {
   unsigned block, instr;
};

/* Where the wave raises its priority, having waited for the waves that it overlaps. In a program
 * that does not, this is past the last block.
 */
position find_pops_entry(const Program *program);

/* Moves the section's constants and vectors ahead of the wait. Run it after optimize(). */
void hoist_pops_copies(Program *program);

} // namespace aco

#endif
