"""What the project's default stats and difficulty scale come to."""

import math

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.formula import Evaluable, FormulaError, evaluate
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_links import linked, stats_read
from spawnwright.engine.roster.stat_names import given_stat_names
from spawnwright.engine.roster.tiers import floor_to_difficulty_range
from spawnwright.gui import theme
from spawnwright.gui.forms.archetype_fields import stat_spec
from spawnwright.gui.plots.plot import Plot, stairs
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, number_text

_HALF_A_DASH = 0.25
"""In floors."""


def _value(formula: Evaluable, n: int) -> float:
    try:
        return evaluate(formula, n)
    except FormulaError:
        return math.nan


class DefaultStatPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Default stat", "n", "hp", whole_x=True)
        self.values = [math.nan]
        self._stat = "hp"
        self._line = self.line(theme.BLUE)
        self.left_axis.setWidth(66)
        self.read_out = self._describe
        self.place_at = lambda x, y: ("default_stats", self._stat)

    def show_stat(self, project: Project, stat: str, last: int, counted_in: str) -> None:
        """For `n` from 1 to `last`."""
        self._stat = stat
        self.values = [_value(linked(project.default_stats, stat), n) for n in range(1, last + 1)]
        known = [value for value in self.values if math.isfinite(value)]
        self._line.setData(*stairs(self.values), connect="finite")
        self.notice = "" if known else "Its formula fails. Problems says why."
        if not known and set(stats_read(project.default_stats[stat])) & set(given_stat_names(project)):
            self.notice = (
                "This formula uses each archetype's own stats. See the values on the Archetypes page, under Stats."
            )
        unit = stat_spec(stat).unit
        self.name_axes(f"n, the {counted_in}", f"{stat} ({unit})" if unit else stat)
        self.show_range((0.5, last + 0.5), (min([0, *known]), 1.05 * max([0, *known]) or 1))
        self.redrawn()

    def _describe(self, x: float, y: float) -> str:
        n = max(1, min(round(x), len(self.values)))
        value = self.values[n - 1]
        return f"n = {n}: {number_text(round(value, 2))} {self._stat}" if math.isfinite(value) else f"n = {n}: no value"


class DifficultyPlot(Plot):
    """Each floor's own range, and a dash at the difficulty of each archetype that has a weight there."""

    def __init__(self, project: Project) -> None:
        super().__init__("Difficulty by floor", "Floor", "Difficulty", whole_x=True)
        self._project = project
        self._range = self.band(theme.BLUE)
        self._dashes = self.line(theme.ORANGE)
        self.read_out = self._describe
        self.place_at = self._nearest
        self.show_legend([("▮", theme.BLUE, "the floor's own range"), ("━", theme.ORANGE, "archetypes on the floor")])

    def _present(self, floor: int) -> tuple[Ints, Ints]:
        """The archetypes of a floor, and their difficulties."""
        roster = roster_of(self._project)
        (indices,) = roster.weights(floor, floor)[0].nonzero()
        return indices, roster.fields["difficulty"][indices]

    def show_scale(self, project: Project) -> None:
        self._project = project
        floors = range(1, project.floors + 1)
        lows, highs = zip(*(floor_to_difficulty_range(floor, project=project) for floor in floors), strict=True)
        edges, bottoms = stairs(lows)
        _, tops = stairs(highs)
        self._range.span(edges, bottoms, tops)
        levels = [np.unique(self._present(floor)[1]) for floor in floors]
        middles = np.repeat(floors, [len(each) for each in levels])
        heights = np.concatenate(levels)
        ends = np.add.outer(middles, [-_HALF_A_DASH, _HALF_A_DASH])
        self._dashes.setData(ends.ravel(), heights.repeat(2), connect="pairs")
        self.show_range((0.5, project.floors + 0.5), (0, 1.05 * max(*highs, heights.max(initial=1))))
        self.redrawn()

    def _floor_at(self, x: float) -> int:
        return max(1, min(round(x), self._project.floors))

    def _describe(self, x: float, y: float) -> str:
        floor = self._floor_at(x)
        low, high = floor_to_difficulty_range(floor, project=self._project)
        indices, difficulties = self._present(floor)
        within = np.count_nonzero((low <= difficulties) & (difficulties <= high))
        text = f"Floor {floor}: {low} to {high}\nWithin it: {within:,} of {counted(len(difficulties), 'archetype')}"
        if len(indices):
            nearest = np.abs(difficulties - y).argmin()
            text += f"\nNearest: {self._project.archetypes[indices[nearest]].label}, at {difficulties[nearest]}"
        return text

    def _nearest(self, x: float, y: float) -> Place | None:
        indices, difficulties = self._present(self._floor_at(x))
        if not len(indices):
            return None
        return ("archetypes", int(indices[np.abs(difficulties - y).argmin()]), "difficulty_level")
