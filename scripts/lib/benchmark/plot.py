# SPDX-License-Identifier: MIT
"""An SVG with a panel for each GPU and metric: our figures at heavy overlap, relative to Zink's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .corpus import DENSE, OURS, PEER, Run
from .measure import METRICS, Results
from .tables import figure

COLORS = {"aco": "#1f6fb4", "llvm": "#e8871e"}
LEFT, TOP, PANEL, UNIT, ROW, BAR = 115, 50, 205, 130, 18, 7
LONGEST = 1.25


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def _panel(results: Results, runs: list[Run], metric: str, x: int, y: int) -> Iterator[str]:
    yield _text(x, y - 7, f"{runs[0].gpu}: {metric.replace('_', ' ')}", 'font-weight="bold"')
    bottom = y + ROW * len(runs)
    yield f'<path d="M{x} {y}V{bottom}M{x + UNIT} {y}V{bottom}" stroke="#999"/>'

    for row, run in enumerate(runs):
        theirs = figure(results, run, metric)
        if run in results and results[run].problem:
            yield _text(x + 4, y + ROW * row + 11, "Zink's result is wrong", 'fill="#777"')
        for index, driver in enumerate(OURS):
            ours = figure(results, replace(run, driver=driver), metric)
            if ours is None or not theirs:
                continue
            top, width = y + ROW * row + (BAR + 1) * index, UNIT * min(ours / theirs, LONGEST)
            yield f'<path d="M{x} {top}h{width:.1f}v{BAR}H{x}" fill="{COLORS[driver]}"/>'
            yield _text(x + width + 3, top + BAR - 1, f"{ours / theirs:.2f}", 'font-size="8"')


def svg(results: Results, gpus: Sequence[str]) -> str:
    shapes = list(dict.fromkeys(run.shape for run in results if run.shape != DENSE))
    band = ROW * len(shapes) + 34
    width, height = LEFT + PANEL * len(METRICS), TOP + band * len(gpus) - 20
    legend = " and ".join(f'<tspan fill="{COLORS[d]}">{d.upper()}</tspan>' for d in OURS)
    title = f"{legend} against Zink on RADV (the line, 1.0). Simulated; shorter is better."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="11">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(LEFT, 20, title, 'font-size="14"'),
    ]

    for index, gpu in enumerate(gpus if shapes else ()):
        y, runs = TOP + band * index, [Run(gpu, s, "heavy", PEER, "buffers") for s in shapes]
        for row, shape in enumerate(shapes):
            parts.append(_text(LEFT - 8, y + ROW * row + 11, shape, 'text-anchor="end"'))
        for column, metric in enumerate(METRICS):
            parts += _panel(results, runs, metric, LEFT + PANEL * column, y)
    return "\n".join([*parts, "</svg>\n"])
