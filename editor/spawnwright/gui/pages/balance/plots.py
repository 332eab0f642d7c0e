"""Hearts, win rates and gold, night by night."""

from collections.abc import Container
from typing import Any

import numpy as np
import pyqtgraph as pg

from spawnwright.analysis.siege.batch import Batch
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import Plot
from spawnwright.gui.plots.target_marks import mark_of, targets_of
from spawnwright.model.project import Project
from spawnwright.model.targets import WinRateTarget

_MOST_MARKS = 40  # on one line; more would run together and hide it
_MARKS = (("o", "●"), ("s", "■"), ("t1", "▲"), ("d", "◆"), ("t", "▼"), ("star", "★"))
_GOLD = {"gold_start": "at start", "gold_spent": "spent", "gold_kills": "from kills", "gold_bonus": "bonus"}


def _aside(index: int, lines: int) -> float:
    """Lines with equal values would hide each other."""
    return (index - (lines - 1) / 2) * min(0.07, 0.6 / lines)


class _NightlyPlot(Plot):
    """Lines over the nights, each with its own colour and mark."""

    def __init__(self, name: str, y_label: str) -> None:
        super().__init__(name, "Night", y_label, whole_x=True)
        self._items: list[Any] = []
        self.batches: list[Batch] = []
        self.read_out = lambda x, y: (
            self._describe(max(0, min(round(x), len(self.batches[0].nights)) - 1)) if self.batches else ""
        )

    def _describe(self, night: int) -> str:
        raise NotImplementedError

    def _show(self, lines: dict[str, list[float]], top: float, intervals: list[list[tuple[float, float]]]) -> None:
        for item in self._items:
            self.removeItem(item)
        self._items = []
        legend = []
        nights = 1
        for index, (name, values) in enumerate(lines.items()):
            colour = theme.SERIES[index % len(theme.SERIES)]
            symbol, mark = _MARKS[index % len(_MARKS)]
            nights = len(values)
            x = np.arange(1, nights + 1) + _aside(index, len(lines))
            marked = slice(None, None, 1 + nights // _MOST_MARKS)
            self._items += [
                pg.PlotCurveItem(x, np.array(values), pen=pg.mkPen(colour, width=theme.stroke(2)), antialias=True),
                pg.ScatterPlotItem(x[marked], values[marked], symbol=symbol, size=9, pen=None, brush=colour),
            ]
            if intervals:
                low, high = np.array(intervals[index])[marked].T
                bars = pg.ErrorBarItem(x=x[marked], y=low, top=high - low, bottom=0 * low, beam=0.12, pen=colour)
                self._items.append(bars)
            legend.append((mark, colour, name))
        for item in self._items:
            self.addItem(item)
        self.show_range((0.5, nights + 0.5), (-0.04 * top, 1.05 * top))
        self.show_legend(legend)
        self.redrawn()


class WinRatePlot(_NightlyPlot):
    def __init__(self) -> None:
        super().__init__("Win rate per night", "Win rate (%)")
        self.show_batches([])

    def mark_targets(self, project: Project) -> None:
        """Each in the colour of its player's line, and as far aside."""
        players = [batch.player for batch in self.batches]
        marks = []
        for place, target in targets_of(project, WinRateTarget):
            if target.player in players:
                index = players.index(target.player)
                mark = mark_of(place, target, target.night + _aside(index, len(players)), 100)
                marks.append(mark._replace(colour=theme.SERIES[index % len(theme.SERIES)]))
        self.show_targets(marks)

    def show_batches(self, batches: list[Batch], provisional: Container[str] = ()) -> None:
        self.batches = batches
        rates = {
            "~" * (batch.player in provisional) + batch.player: [100 * night.win_rate for night in batch.nights]
            for batch in batches
        }
        intervals = [[night.interval for night in batch.nights] for batch in batches]
        self._show(rates, 100, [[(100 * low, 100 * high) for low, high in each] for each in intervals])

    def _describe(self, night: int) -> str:
        lines = (
            f"{batch.player}: {batch.nights[night].text} ({batch.nights[night].interval_text})"
            for batch in self.batches
            if night < len(batch.nights)
        )
        return "\n".join([f"Night {night + 1}", *lines])


class HeartsPlot(_NightlyPlot):
    def __init__(self) -> None:
        super().__init__("Hearts lost per night", "Mean hearts lost")
        self.show_batches([])

    def show_batches(self, batches: list[Batch], provisional: Container[str] = ()) -> None:
        self.batches = batches
        lines = {
            "~" * (batch.player in provisional) + batch.player: [night.mean_hearts_lost for night in batch.nights]
            for batch in batches
        }
        self._show(lines, max([1.0, *map(max, lines.values())]), [])

    def _describe(self, night: int) -> str:
        lines = (
            f"{batch.player}: loses {batch.mean_text(batch.nights[night].mean_hearts_lost)}, "
            f"and has {batch.mean_text(batch.hearts_left(night + 1))} left"
            for batch in self.batches
            if night < len(batch.nights)
        )
        return "\n".join([f"Night {night + 1}", *lines])


class GoldPlot(_NightlyPlot):
    def __init__(self) -> None:
        super().__init__("Gold per night", "Mean gold")

    def show_batch(self, batch: Batch | None) -> None:
        self.batches = [batch] if batch else []
        lines = (
            {name: [getattr(night, field) for night in batch.nights] for field, name in _GOLD.items()} if batch else {}
        )
        self.name_axes(f"Night, for {batch.player[:24]}" if batch else "Night", "Mean gold")
        self._show(lines, max([1.0, *map(max, lines.values())]), [])

    def _describe(self, night: int) -> str:
        figures = self.batches[0].nights[night]
        return "\n".join(
            [f"Night {night + 1}", *(f"{getattr(figures, field):,.0f} {name}" for field, name in _GOLD.items())]
        )
