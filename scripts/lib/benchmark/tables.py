# SPDX-License-Identifier: MIT
"""The results as Markdown tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import geometric_mean

from .corpus import DENSE, LATENCY, LOW_LATENCY, OURS, PEER, UNORDERED, Run
from .measure import METRICS, Results


def table(rows: Iterable[Sequence[str]]) -> str:
    head, *body = rows = list(rows)
    widths = [max(len(row[i]) for row in rows) for i in range(len(head))]
    lines = [head, ["-" * width for width in widths], *body]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def figure(results: Results, run: Run, metric: str) -> float | None:
    return results[run].figures.get(metric) if run in results else None


def details(results: Results, gpu: str) -> str:
    """A cell of three holds Zink, ACO and LLVM, and one of two leaves Zink out."""

    def cell(run: Run, metric: str, drivers: Sequence[str]) -> str:
        values = [figure(results, replace(run, driver=driver), metric) for driver in drivers]
        digits = 1 if metric == "section_memory_waits" else 0
        return " / ".join("-" if value is None else f"{value:.{digits}f}" for value in values)

    columns = {
        **{metric.replace("_", " "): ("buffers", metric, (PEER, *OURS)) for metric in METRICS},
        "frame, no interlock": (UNORDERED, "frame_cycles", (PEER, *OURS)),
        "frame, Zink narrowed": ("buffers-narrowed", "frame_cycles", (PEER,)),
        "frame, as written": ("written", "frame_cycles", OURS),
        "frame, narrowed": ("narrowed", "frame_cycles", OURS),
        "wave, as written": ("written", "wave_cycles", OURS),
    }

    def rows() -> Iterator[list[str]]:
        yield ["shape", "overlap", *columns, "bound"]
        kinds = dict.fromkeys((r.shape, r.overlap) for r in results if r.shape != DENSE)
        for shape, overlap in kinds:
            run = Run(gpu, shape, overlap, PEER, "written")
            cells = [
                cell(replace(run, form=form), metric, drivers)
                for form, metric, drivers in columns.values()
            ]
            yield [shape, overlap, *cells, f"{run.trips_bound:.0f}"]

    return table(rows())


class NoFigure(Exception):
    """Holds the run that is wrong, or was not made."""


Lookup = Callable[[Run, str], float]


@dataclass(frozen=True)
class Ratio:
    """Over the runs of one form."""

    title: str
    combine: Callable[[list[float]], float]
    form: str
    ratio: Callable[[Lookup, Run], float]
    overlaps: Sequence[str] = ("heavy",)
    latency: int = LATENCY

    def cell(self, results: Results, gpu: str, driver: str) -> str:
        def look_up(run: Run, metric: str) -> float:
            value = figure(results, run, metric)
            if not value:
                raise NoFigure(run)
            return value

        ratios = []
        for run in results:
            wanted = Run(gpu, run.shape, run.overlap, driver, self.form, self.latency)
            if run != wanted or run.overlap not in self.overlaps:
                continue
            try:
                ratios.append(self.ratio(look_up, run))
            except NoFigure as missing:
                return "wrong" if missing.args[0] in results else "-"

        return f"{self.combine(ratios):.2f}" if ratios else "-"


def _frame_against(driver: str = "", form: str = "") -> Callable[[Lookup, Run], float]:
    def ratio(get: Lookup, run: Run) -> float:
        other = replace(run, driver=driver or run.driver, form=form or run.form)
        return get(run, "frame_cycles") / get(other, "frame_cycles")

    return ratio


_AGAINST_PEER = _frame_against(PEER)


def _cost_of_order(get: Lookup, run: Run) -> float:
    return _AGAINST_PEER(get, run) / _AGAINST_PEER(get, replace(run, form=UNORDERED))


def _against_bound(get: Lookup, run: Run) -> float:
    return get(run, "wave_cycles") / run.trips_bound


def _against_chain(get: Lookup, run: Run) -> float:
    return get(run, "wave_cycles") / run.chain_bound


_BOTH = ("low", "heavy")
RATIOS = (
    Ratio("Heavy frames against Zink, mean", geometric_mean, "buffers", _AGAINST_PEER),
    Ratio(
        f"The same at a latency of {LOW_LATENCY}",
        geometric_mean,
        "buffers",
        _AGAINST_PEER,
        latency=LOW_LATENCY,
    ),
    Ratio(
        "The same against Zink with the narrowed form",
        geometric_mean,
        "buffers",
        _frame_against(PEER, "buffers-narrowed"),
    ),
    Ratio("Cycles per wave against the bound, mean", geometric_mean, "written", _against_bound),
    Ratio("The same, worst", max, "written", _against_bound),
    Ratio("Against the bound with arithmetic, mean", geometric_mean, "written", _against_chain),
    Ratio(
        "The least that issuing the source's operations allows",
        geometric_mean,
        "written",
        lambda _, run: run.issue_bound / run.chain_bound,
    ),
    Ratio(
        "Any frame against Zink, over that without interlock",
        max,
        "buffers",
        _cost_of_order,
        _BOTH,
    ),
    Ratio(
        "Any frame as written against narrowed",
        max,
        "written",
        _frame_against(form="narrowed"),
        _BOTH,
    ),
    Ratio(
        "Dense mesh, intrawave on against off",
        max,
        "intrawave",
        _frame_against(form="written"),
        ("dense",),
    ),
)


def summary(results: Results, gpus: Sequence[str]) -> str:
    """Each cell holds ACO and LLVM."""
    rows = [["Measure", *gpus]]
    for ratio in RATIOS:
        cells = [" / ".join(ratio.cell(results, gpu, driver) for driver in OURS) for gpu in gpus]
        rows.append([ratio.title, *cells])
    return table(rows)
