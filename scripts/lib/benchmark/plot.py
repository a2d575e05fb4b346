# SPDX-License-Identifier: MIT
"""A panel for each GPU and metric: our figures at heavy overlap, relative to Zink's."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from .corpus import DENSE, OURS, PEER, Run
from .measure import METRICS, Results
from .tables import figure


def save(results: Results, gpus: Sequence[str], path: Path) -> None:
    shapes = list(dict.fromkeys(run.shape for run in results if run.shape != DENSE))
    sheet = Figure(figsize=(3 * len(METRICS), 3 * len(gpus)), layout="constrained")
    sheet.suptitle("Against Zink on RADV (the line). Simulated; shorter is better.")
    panels = sheet.subplots(len(gpus), len(METRICS), sharey=True, squeeze=False)

    for gpu, row in zip(gpus, panels, strict=True):
        for metric, panel in zip(METRICS, row, strict=True):
            for index, driver in enumerate(OURS):
                ratios = []
                for run in (Run(gpu, shape, "heavy", PEER, "buffers") for shape in shapes):
                    ours = figure(results, replace(run, driver=driver), metric)
                    theirs = figure(results, run, metric)
                    ratios.append(ours / theirs if ours and theirs else float("nan"))
                places = [place + 0.4 * index - 0.2 for place in range(len(shapes))]
                panel.barh(places, ratios, 0.4, label=driver.upper())
            panel.set(title=f"{gpu}: {metric}", yticks=range(len(shapes)), yticklabels=shapes)
            panel.axvline(1, color="gray")
    panels[0][0].legend()
    sheet.savefig(path)
