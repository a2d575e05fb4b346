# SPDX-License-Identifier: MIT
"""Makes a failing program as small as it can be while it still fails."""

import copy
from collections.abc import Callable, Iterator

from .program import Program, Statement, to_text

# These are only defined for a program that writes a colour.
NEED_COLOR = {"dual", "alpha-to-coverage", "blend"}


def _smaller_blocks(block: list[Statement]) -> Iterator[list[Statement]]:
    for index, statement in enumerate(block):
        before, after = block[:index], block[index + 1 :]

        # Without its call, a section would race.
        if "BEGIN" not in statement.text:
            yield before + after
            yield from (before + inner + after for inner in statement.blocks)
        for number, inner in enumerate(statement.blocks):
            for smaller in _smaller_blocks(inner):
                changed = copy.deepcopy(statement)
                changed.blocks[number] = smaller
                yield [*before, changed, *after]
        if statement.values not in ([], ["id"]):
            changed = copy.deepcopy(statement)
            changed.values = ["id"]
            yield [*before, changed, *after]


def _smaller_programs(program: Program) -> Iterator[Program]:
    for main in _smaller_blocks(program.main):
        yield Program(program.fixed, program.optional, main)
    for setting in program.optional:
        dropped = {setting} | (NEED_COLOR if setting == "color" else set())
        kept = [name for name in program.optional if name not in dropped]
        yield Program(program.fixed, kept, program.main)


def reduce(program: Program, fails: Callable[[str], bool]) -> Program:
    """After a success it goes on from the same place, since what came before is likely needed."""
    tried = {to_text(program)}
    place = 0
    while True:
        candidates = list(enumerate(_smaller_programs(program)))
        for index, candidate in candidates[place:] + candidates[:place]:
            text = to_text(candidate)
            if text not in tried:
                tried.add(text)
                if fails(text):
                    program, place = candidate, index
                    break
        else:
            return program
