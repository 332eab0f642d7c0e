"""A stat over the nights, for the selected archetypes or the first of the roster."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.stats import night_stats
from spawnwright.gui import theme
from spawnwright.gui.forms.archetype_fields import stat_spec
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.plot import DASHED, DOTTED, Plot
from spawnwright.gui.widgets.controls import Choice, hint
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text

_MOST_LINES = 9
_MOST_POINTS = 100
_STROKES = (("━", Qt.PenStyle.SolidLine), ("╍", DASHED), ("•••", DOTTED))


class _Reading(NamedTuple):
    value: float
    archetype: Archetype


class GrowthPlot(Plot):
    def __init__(self, project: Project) -> None:
        super().__init__("Stat by night", "Night", "hp", whole_x=True)
        self._project = project
        self._stat = "hp"
        self._archetypes: list[Archetype] = []
        self.lines = [self.line(theme.GREY) for _ in range(_MOST_LINES)]
        self.left_axis.setWidth(66)
        self.read_out = self._describe
        self.place_at = self._nearest

    def show_stat(self, project: Project, archetypes: list[Archetype], stat: str) -> None:
        self._project = project
        self._archetypes = archetypes
        self._stat = stat
        last = max(1, project.night_count)
        nights = np.unique(np.linspace(1, last, min(last, _MOST_POINTS)).round().astype(int))
        values = np.array([[self._value(each, night) for night in nights.tolist()] for each in archetypes])
        across = nights if last > 1 else np.array([0.75, 1.25])  # one night would be no line
        legend = []
        for line in self.lines:
            line.hide()
        for index, (line, archetype) in enumerate(zip(self.lines, archetypes, strict=False)):
            mark, stroke = _STROKES[index % len(_STROKES)]
            line.setPen(theme.solid(archetype.shown_colour), width=theme.stroke(2), style=stroke)
            line.setData(across, np.resize(values[index], len(across)), connect="finite")
            line.show()
            legend.append((mark, archetype.shown_colour, archetype.label))
        known = values[np.isfinite(values)]
        why = f"No archetype here has a value for {stat}." if project.night_count else "This level has no nights yet."
        self.notice = "" if len(known) else why
        unit = stat_spec(stat).unit
        self.name_axes("Night", f"{stat[:14]} ({unit})" if unit else stat[:14])
        self.show_range((0.5, last + 0.5), (known.min(initial=0), 1.05 * known.max(initial=0) or 1))
        self.show_legend(legend)
        self.redrawn()

    def _value(self, archetype: Archetype, night: int) -> float:
        """Not a number where the archetype lacks the stat, or a formula fails."""
        try:
            return night_stats(self._project, archetype, night).get(self._stat, math.nan)
        except DesignError:
            return math.nan

    def _on_night(self, x: float) -> tuple[int, list[_Reading]]:
        night = max(1, min(round(x), self._project.night_count))
        readings = [_Reading(self._value(each, night), each) for each in self._archetypes]
        return night, [reading for reading in readings if math.isfinite(reading.value)]

    def _describe(self, x: float, y: float) -> str:
        night, readings = self._on_night(x)
        readings.sort(key=lambda reading: -reading.value)
        lines = (f"{each.label}: {number_text(round(value, 2))}" for value, each in readings)
        return "\n".join([f"Night {night}, {self._stat}", *lines])

    def _nearest(self, x: float, y: float) -> Place | None:
        _, readings = self._on_night(x)
        if not readings:
            return None
        archetype = min(readings, key=lambda reading: abs(reading.value - y)).archetype
        return ("archetypes", roster_of(self._project).index[archetype.id], "stats")


class RosterGrowth(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen_names = Seen()
        self.stat = Choice("Stat to plot", [], self.invalidate, "The stat that the plot follows over the nights.", 10)
        self._remark = hint()
        self.plot = GrowthPlot(self.project)
        self.setLayout(column(row("Plot", self.stat, self._remark, grow=self._remark), self.plot, grow=self.plot))

    def refresh(self) -> None:
        project = self.project
        if self.document.owner is None and self._seen_names.differs(project):
            self.stat.offer([(name, name) for name in stat_names(project)])
        ids = self.document.selected
        enemies = [each for each in project.archetypes if not each.item]
        total = len(ids or enemies)
        selected = list(map(roster_of(project).require, ids[:_MOST_LINES]))
        shown = selected or enemies[:_MOST_LINES]
        stat = self.stat.value or "hp"
        remarks = ["This includes each night's hp factor."] if stat == "hp" else []
        if len(shown) < total:
            remarks.append(f"The first {len(shown)} of {total:,}.")
        self._remark.setText(" ".join([*remarks, "Select rows to compare them."]))
        self.plot.show_stat(project, shown if project.night_count else [], stat)
