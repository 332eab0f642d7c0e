"""Where and when the archetypes with a tag come."""

from functools import partial

import numpy as np

from spawnwright.analysis.dungeon.measures import amount_of, archetypes_named, measured
from spawnwright.analysis.siege.makeup import Makeup, makeup_of
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.parts_used import sides_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.lookups import get_enemies_by_tag
from spawnwright.gui import theme
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.own_curve import OwnCurve
from spawnwright.gui.plots.plot import DASHED, Plot, stairs
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place

_NO_TAG = "Select a tag to see where it comes."


class TagNights(Plot):
    def __init__(self) -> None:
        super().__init__("Tag by night", "Night", "Spawns", whole_x=True)
        self.tagged: list[int] = []
        self._all: list[int] = []
        self._area = self.band(theme.BLUE)
        self._all_line = self.line(theme.GREY, DASHED, 1)
        self._line = self.line(theme.BLUE, width=1)
        self.read_out = self._describe
        self.place_at = lambda x, y: ("nights", self._index_at(x))

    def show_counts(self, tag: str | None, ids: list[str], makeup: Makeup) -> None:
        wanted = set(ids)
        self.tagged = [sum(count for each, count in night.counts.items() if each in wanted) for night in makeup.nights]
        self._all = [night.counts.total() for night in makeup.nights]
        edges, heights = stairs(self.tagged)
        self._line.setData(edges, heights)
        self._area.span(edges, np.zeros(len(edges)), heights)
        self._all_line.setData(*stairs(self._all))
        self.notice = _NO_TAG if tag is None else "" if any(self.tagged) else "No night spawns this tag."
        self.show_range((0.5, max(1, len(self._all)) + 0.5), (0, 1.05 * max([1, *self._all])))
        self.show_legend([("━", theme.BLUE, tag), ("╍", theme.GREY, "all enemies")] if tag else [])
        self.redrawn()

    def _index_at(self, x: float) -> int:
        return max(1, min(round(x), len(self._all))) - 1

    def _describe(self, x: float, y: float) -> str:
        index = self._index_at(x)
        return f"Night {index + 1}: {self.tagged[index]:,} of {self._all[index]:,}" if self._all else ""


class TagPlots(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._tag: str | None = None
        self._ids: list[str] = []
        self._makeup = Makeup()
        self._seen = Seen()
        self._seen_nights = Seen()
        self._counting = bench.worker.question(self._take_makeup, self.document.refused.emit)
        self.floors = OwnCurve("Tag by floor")
        self.floors.place_at = self._first_archetype
        self.nights = TagNights()
        self.setLayout(row(self.floors, self.nights))

    def show_tag(self, tag: str | None) -> None:
        self._tag = tag
        self.invalidate()

    def refresh(self) -> None:
        project = self.project
        table = self.document.table
        if not self._seen.differs(project, self._tag, table):
            return
        self._ids = [each.id for each in get_enemies_by_tag(project, self._tag)] if self._tag else []
        sides = sides_of(project)
        self.floors.setVisible(sides.may_have_floors)
        self.nights.setVisible(sides.siege)
        if sides.may_have_floors:
            picks = measured(odds_grid(project, Query(table=table)), "picks")
            name = f"{self._tag} in {table}" if self._tag and table else self._tag or ""
            self.floors.show_curve(name, amount_of(project, picks, archetypes_named(self._ids)), None, "picks")
            if self._tag is None:
                self.floors.notice = _NO_TAG
            elif self.floors.notice:
                self.floors.notice = f"No floor of {table or 'the main table'} spawns this tag."
        if self._seen_nights.differs(project):
            self._counting.ask(partial(makeup_of, project))
        self._take_makeup(self._makeup)

    def _take_makeup(self, makeup: Makeup) -> None:
        self._makeup = makeup
        self.nights.show_counts(self._tag, self._ids, makeup)

    def _first_archetype(self, x: float, y: float) -> Place | None:
        return ("archetypes", roster_of(self.project).index[self._ids[0]]) if self._ids else None
