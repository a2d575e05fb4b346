# SPDX-License-Identifier: MIT
"""The driver by itself: unit tests, and its output under Mesa's no-op shim."""

from collections.abc import Callable, Iterable

import driver_api
import driver_code
import driver_passes
import driver_state
from driver_probe import GENERATIONS, Probe

from harness import BACKENDS, Case, Context, piglit

MAIN_GPUS = ("vega10", "navi21", "navi31", "gfx1201")
STATE_GPUS = ("navi21", "navi31", "strix1", "gfx1201")
GPUS_WITHOUT_POPS = ("pitcairn", "bonaire", "polaris10", "stoney")


def probe_case(
    ctx: Context, group: str, test: Callable[[Probe], None], gpu: str, backend: str, debug: str = ""
) -> Case:
    name = "/".join(filter(None, [group, test.__name__, gpu, backend, debug]))
    return Case(name, lambda session: test(Probe(ctx, session, gpu, backend, debug)))


def code_cases(ctx: Context, backend: str) -> Iterable[Case]:
    for test in driver_code.TESTS:
        everywhere = ctx.full or test is driver_code.entry_and_exit
        for gpu in GENERATIONS if everywhere else MAIN_GPUS:
            both_sizes = everywhere and GENERATIONS[gpu] >= 10
            for size in ("w32ps", "w64ps") if both_sizes else ("",):
                yield probe_case(ctx, "code", test, gpu, backend, size)
            yield probe_case(ctx, "code", test, gpu, backend, "mono")


def cases(ctx: Context) -> Iterable[Case]:
    yield from driver_passes.cases(ctx)
    yield piglit("si_pops_regs_test", [ctx.build / "tests/driver/si_pops_regs_test"])

    for backend in BACKENDS:
        yield from code_cases(ctx, backend)

        for test in driver_api.TESTS:
            yield probe_case(ctx, "api", test, "navi21", backend)
        for gpu in GENERATIONS:
            yield probe_case(ctx, "api", driver_api.all_extensions, gpu, backend)
        for gpu in GPUS_WITHOUT_POPS:
            yield probe_case(ctx, "api", driver_api.no_extensions, gpu, backend)

    for gpu in STATE_GPUS:
        for test in driver_state.TESTS + driver_state.TESTS_FROM_GFX11 * (GENERATIONS[gpu] >= 11):
            yield probe_case(ctx, "state", test, gpu, "aco")
    yield probe_case(ctx, "state", driver_state.on_and_off, "navi10", "llvm")
    yield probe_case(ctx, "state", driver_state.never_drains, "navi10", "aco")
    yield probe_case(ctx, "state", driver_state.on_and_off, "navi21", "aco", "shadowregs")
    yield probe_case(ctx, "state", driver_state.in_order_after_plain_draw, "vega10", "aco")
