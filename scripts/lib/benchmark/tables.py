# SPDX-License-Identifier: MIT
"""The results as Markdown tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import geometric_mean

from .corpus import DENSE, OURS, PEER, WRAP_WHOLE_SHADER, Run
from .measure import METRICS, Results


def _table(rows: Iterable[Sequence[str]]) -> str:
    head, *body = rows = list(rows)
    widths = [max(len(row[i]) for row in rows) for i in range(len(head))]
    lines = [head, ["-" * width for width in widths], *body]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def figure(results: Results, run: Run, metric: str) -> float | None:
    return results[run].figures.get(metric) if run in results else None


def details(results: Results, gpu: str) -> str:
    """Each cell holds Zink, ACO and LLVM; the last two columns leave Zink out."""

    def cell(run: Run, metric: str, drivers: Sequence[str]) -> str:
        values = [figure(results, replace(run, driver=driver), metric) for driver in drivers]
        digits = 1 if metric == "section_memory_waits" else 0
        return " / ".join("-" if value is None else f"{value:.{digits}f}" for value in values)

    def rows() -> Iterator[list[str]]:
        metrics = (*METRICS, "overlapped_waves")
        names = [metric.replace("_", " ") for metric in metrics]
        yield ["shape", "overlap", *names, "ordered, as written", "ordered, narrowed"]
        kinds = dict.fromkeys((r.shape, r.overlap) for r in results if r.shape != DENSE)
        for shape, overlap in kinds:
            run = Run(gpu, shape, overlap, PEER, "buffers")
            compared = [cell(run, metric, (PEER, *OURS)) for metric in metrics]
            forms = [replace(run, form=form) for form in ("written", "narrowed")]
            yield [shape, overlap, *compared, *(cell(r, METRICS[0], OURS) for r in forms)]

    return _table(rows())


@dataclass(frozen=True)
class Target:
    """A limit on the ratios of a form's runs to their counterparts, leaving out the peer's wrong
    ones."""

    title: str
    limit: float
    combine: Callable[[list[float]], float]
    metric: str
    form: str
    counterpart: Callable[[Run], Run]
    wanted: Callable[[Run], bool] = lambda run: run.shape != DENSE

    def cell(self, results: Results, gpu: str, driver: str) -> str:
        ratios = []
        for run in results:
            if (run.gpu, run.driver, run.form) != (gpu, driver, self.form) or not self.wanted(run):
                continue
            other = self.counterpart(run)
            if other not in results or (other.driver == PEER and results[other].problem):
                continue
            ours, theirs = figure(results, run, self.metric), figure(results, other, self.metric)
            if not ours or not theirs:
                return "wrong"
            ratios.append(ours / theirs)

        if not ratios:
            return "-"
        value = round(self.combine(ratios), 2)
        return f"{value:.2f}" if value <= self.limit else f"**{value:.2f}**"


def _on_peer(run: Run) -> Run:
    return replace(run, driver=PEER)


_ORDERED = ("ordered_cycles", "buffers", _on_peer)
_FRAME = ("frame_cycles", "buffers", _on_peer)
TARGETS = (
    Target("Ordered cycles against Zink, geometric mean", 0.70, geometric_mean, *_ORDERED),
    Target(
        "The same, shapes that wrap the whole shader",
        0.50,
        geometric_mean,
        *_ORDERED,
        lambda run: run.shape in WRAP_WHOLE_SHADER,
    ),
    Target("The same, worst case", 1.02, max, *_ORDERED),
    Target(
        "Ordered cycles, as written against narrowed, worst case",
        1.10,
        max,
        "ordered_cycles",
        "written",
        lambda run: replace(run, form="narrowed"),
    ),
    Target(
        "Frame cycles against Zink, heavy overlap, geometric mean",
        0.75,
        geometric_mean,
        *_FRAME,
        lambda run: run.overlap == "heavy",
    ),
    Target("Frame cycles against Zink, worst case", 1.05, max, *_FRAME),
    Target(
        "Frame cycles on a dense mesh, intrawave on against off",
        0.60,
        max,
        "frame_cycles",
        "intrawave",
        lambda run: replace(run, form="written"),
        lambda run: run.shape == DENSE,
    ),
)


def summary(results: Results, gpus: Sequence[str]) -> str:
    """Each cell holds ACO and LLVM, in bold where it misses the target."""
    rows = [["Measure", "Target", *gpus]]
    for target in TARGETS:
        cells = [" / ".join(target.cell(results, gpu, driver) for driver in OURS) for gpu in gpus]
        rows.append([target.title, f"{target.limit:.2f}", *cells])
    return _table(rows)
