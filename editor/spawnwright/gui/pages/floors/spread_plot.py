"""The mean and spread of difficulty, or of a stat, on each floor."""

import numpy as np

from spawnwright.analysis.dungeon.spread import Spread
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import DASHED, Plot


class SpreadPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Mean and spread", "Floor", "Difficulty", whole_x=True)
        self.spread = Spread(np.zeros(0), np.zeros(0))
        self._meant: list[tuple[int, int]] = []
        self._meant_band = self.band(theme.GREY)
        self._band = self.band(theme.BLUE)
        self._edges = [self.line(theme.GREY, DASHED, 1) for _ in range(2)]
        self._mean = self.line(theme.BLUE, connect="finite")
        self.read_out = self._describe

    def show_spread(self, spread: Spread, name: str, meant: list[tuple[int, int]], per: str) -> None:
        """`meant` is each floor's own difficulty range, or nothing for a stat. `per` is what the mean is taken over."""
        self.spread = spread
        self._meant = meant
        floors = np.arange(1, len(spread.mean) + 1)
        known = np.isfinite(spread.mean)
        low = spread.low[known]
        high = spread.high[known]
        self._mean.setData(floors, spread.mean, connect="finite")
        self._band.span(floors[known], low, high)
        bounds = np.array(meant, float).reshape(-1, 2).T
        self._meant_band.span(floors[: len(meant)], *bounds)
        for edge, bound in zip(self._edges, bounds, strict=True):
            edge.setData(floors[: len(meant)], bound)
        self.notice = "" if known.any() else f"Nothing that spawns has a value for {name}."
        self.name_axes("Floor", name[:14])
        self.show_range(
            (0.5, len(floors) + 0.5),
            (min(0.0, low.min(initial=0)), 1.05 * max(1e-9, high.max(initial=0), bounds.max(initial=0))),
        )
        self.show_legend(
            [
                ("━", theme.BLUE, f"mean per {per} ± 1 standard deviation"),
                *[("╍", theme.GREY, "the floor's own range")] * bool(meant),
            ]
        )
        self.redrawn()

    def _describe(self, x: float, y: float) -> str:
        row = max(0, min(round(x), len(self.spread.mean)) - 1)
        if self.notice or not np.isfinite(self.spread.mean[row : row + 1]).any():
            return ""
        meant = "\nIts own range: {}–{}".format(*self._meant[row]) if self._meant else ""
        return f"Floor {row + 1}: {self.spread.mean[row]:,.4g} ± {self.spread.deviation[row]:,.3g}{meant}"
