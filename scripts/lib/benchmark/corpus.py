# SPDX-License-Identifier: MIT
"""What the benchmark runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

PEER = "zink"
OURS = ("aco", "llvm")
OVERLAPS = ("low", "heavy")
DEMO = "demo"
SHAPES = (
    "bare",
    "depth-emulation",
    "whole-shader",
    "local-storage",
    "sorted-list",
    "a-buffer",
    "free-form",
    "work-after-end",
    DEMO,
)

# The mean length of a section's chain of dependent trips to memory: a load and then a store. In
# depth-emulation some waves store nothing, and in work-after-end some wait for an atomic too.
TRIPS = dict.fromkeys(SHAPES, 2.0) | {"depth-emulation": 1.7, "work-after-end": 2.3}

# The longest chain of dependent operations from a section's loads to its stores, in its source. A
# rotation or a multiply-add is one, packing a colour into bytes is 5, and unpacking it 3.
CHAINS = {
    "bare": 4,  # divide, add, select, and fold's multiply-add
    "depth-emulation": 3,  # multiply-add, add, fract
    "whole-shader": 10,  # pack; fold, which is a rotation and a multiply-add; unpack
    "local-storage": 10,  # the same
    "sorted-list": 3,  # compare, select, add
    "a-buffer": 6,  # the largest of four, its slot, and that one's address
    "free-form": 4,  # fold, twice
    "work-after-end": 3,  # add, min, and the address
    DEMO: 24,  # compare and select for each of 7 layers; unpack; 2 to blend; pack
}

# All such operations, on the chain or beside it, and then the stores. Clamps and moves are free.
WORK = {
    "bare": 7 + 1,  # compare, divide, add, two selects, fold
    "depth-emulation": 4 + 1,  # 2 to test, and 3 more in the waves that store
    "whole-shader": 25 + 1,  # 15 to pack four channels, fold, 8 to unpack
    "local-storage": 56 + 4,  # 26 to pack, three folds and 4 more, 20 to unpack
    "sorted-list": 22 + 3,  # 4 compares, 16 selects, 2 sums
    "a-buffer": 12 + 2,  # 4 compares, 7 selects, the address
    "free-form": 6 + 3,  # three folds
    "work-after-end": 3 + 2,  # mask, compare, add
    DEMO: 69 + 4,  # 5 for each layer, 16 to unpack, 5 to blend, 12 to pack, and the count
}

# From src/sim/base/timing.h: the cycles to issue an operation, and until the next can use it.
GCN_GPUS = ("vega10", "vega20", "raven", "raven2", "renoir")
GCN_CYCLES = (4, 4)
RDNA_CYCLES = (1, 5)

# Of memory, in cycles: that of ACO's cost model, and the least that is published for a hit in L2.
LATENCY = 320
LOW_LATENCY = 200

# Four samples and pixel interlock on a dense mesh, with and without intrawave collisions.
DENSE = "dense-mesh"
INTRAWAVE_GPUS = ("vega10", "raven", "raven2", "renoir", "navi10", "navi21", "vangogh")

# Zink's coherent images do not bypass the caches, and it ignores the default mode. So drivers are
# compared on the form "buffers": as written, but with coherent buffers and a mode qualifier.
UNORDERED = "buffers-without-interlock"
PEER_FORMS = ("buffers", "buffers-narrowed", UNORDERED)
OUR_FORMS = ("buffers", "written", "narrowed", UNORDERED)
_FORM_OPTIONS = {
    "narrowed": ["--narrow"],
    "buffers": ["--buffers"],
    "buffers-narrowed": ["--buffers", "--narrow"],
    UNORDERED: ["--buffers", "--no-interlock"],
}


@dataclass(frozen=True)
class Run:
    gpu: str
    shape: str
    overlap: str
    driver: str
    form: str
    latency: int = LATENCY

    @property
    def trips_bound(self) -> float:
        return TRIPS[self.shape] * self.latency

    @property
    def _operation_cycles(self) -> tuple[int, int]:
        return GCN_CYCLES if self.gpu in GCN_GPUS else RDNA_CYCLES

    @property
    def chain_bound(self) -> float:
        return self.trips_bound + CHAINS[self.shape] * self._operation_cycles[1]

    @property
    def issue_bound(self) -> float:
        """The first load and the release have to be issued too."""
        cycles = self.trips_bound + (WORK[self.shape] + 2) * self._operation_cycles[0]
        return max(cycles, self.chain_bound)

    def command(self, build: Path, picture: Path) -> list[str]:
        if self.shape == DEMO:
            scene = {"low": ["--size=128", "--objects=3"], "heavy": ["--size=48"]}[self.overlap]
            section = [] if "narrowed" in self.form else ["--wide-section"]
            section += ["--no-interlock"] if self.form == UNORDERED else []
            return [str(build / "pops-oit"), "--time", *scene, *section, str(picture)]

        case = "mode/pixel-ordered-4x-ssbo" if self.shape == DENSE else f"shape/{self.shape}"
        options = ["--time", "--size=32", f"--workload={self.overlap}"]
        options += _FORM_OPTIONS.get(self.form, [])
        return [str(build / "piglit_tests/interlock"), *options, case]


def runs(gpus: Sequence[str], shapes: Sequence[str], drivers: Sequence[str]) -> Iterator[Run]:
    for gpu, shape, driver in product(gpus, shapes, drivers):
        if shape != DENSE:
            forms = PEER_FORMS if driver == PEER else OUR_FORMS
            yield from (Run(gpu, shape, o, driver, form) for o, form in product(OVERLAPS, forms))
            yield Run(gpu, shape, "heavy", driver, "buffers", LOW_LATENCY)
        elif driver != PEER and gpu in INTRAWAVE_GPUS:
            yield from (Run(gpu, shape, "dense", driver, form) for form in ("written", "intrawave"))
