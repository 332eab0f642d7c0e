"""The floors' odds three ways, beside the rules that shape them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from spawnwright.analysis.dungeon.compare import SAME
from spawnwright.analysis.dungeon.spread import Spread, difficulty_spread, stat_spread, stats_in_use, uses_difficulty
from spawnwright.engine.dungeon.floors import odds_grid
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.tiers import floor_to_difficulty_range
from spawnwright.gui import theme
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.pages.floors.filters import FilteredPanel, Filters
from spawnwright.gui.pages.floors.focus import Focus
from spawnwright.gui.pages.floors.heatmap import Heatmap
from spawnwright.gui.pages.floors.rules import TableRules
from spawnwright.gui.pages.floors.why import WhyPanel
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.plots.odds_plots import OddsPlots
from spawnwright.gui.plots.places import floor_place
from spawnwright.gui.plots.plot import DASHED, Plot
from spawnwright.gui.plots.series import Series
from spawnwright.gui.widgets.controls import Choice, toggle
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, scrolled, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.floors import RoomBonus
from spawnwright.model.record import Place
from spawnwright.model.references import role_names, room_names, tag_names

_AXIS_DIGITS = 9
_OF_ONE = {"monsters": "of a monster", "items": "of an item", "monsters and items": "of a monster or item"}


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
                ("━", theme.BLUE, f"mean {per} ± 1 standard deviation"),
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


class RoomBonuses(RecordList):
    noun = "room bonus"
    title = "Room bonuses"
    headers = ("Room", "Roles", "Tags", ">Adds")
    wide = 1
    empty = "No room bonuses. Add one to make some roles or tags more common in one kind of room."

    def place(self) -> Place:
        return ("room_bonuses",)

    def cells(self, index: int, record: Any) -> Sequence[Cell]:
        words = {"room": room_names, "roles": role_names, "tags": tag_names}
        fields = [
            *(self.field(index, name).completing(each) for name, each in words.items()),
            self.field(index, "bonus"),
        ]
        return list(map(self.cell, fields))

    def new_record(self) -> RoomBonus:
        return RoomBonus(room="lair", bonus=1)


class OddsPanel(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench, filters)
        self._seen_stats = Seen()
        self._has_empty_encounters = False
        self._of_one = ""
        self._focus = Focus(self.document)
        self.document.changed.connect(self._follow)
        self._question = bench.worker.question(self._show_stat, self._fail_stat)
        self.plots = OddsPlots(self._refresh_all)
        self.stack = self.plots.stack
        self.heatmap = Heatmap()
        self.spread = SpreadPlot()
        for plot in (self.stack, self.plots.curve, self.spread):  # alike, so that floors line up
            plot.left_axis.setWidth(self.fontMetrics().horizontalAdvance("0" * _AXIS_DIGITS))
        self.why = WhyPanel(bench, filters, self._focus, lambda: self.plots.measure.value)
        self.bonuses = RoomBonuses(bench)
        self.rules = TableRules(bench)
        self._stat = Choice(
            "Plot the mean of", [], self.invalidate, "Choose difficulty or a stat. In a formula, n is the floor."
        )
        self._stat_row = boxed(row("Mean of", self._stat))
        self._pin_box = toggle(
            "Pin these odds", self._toggle_pin, "Show every later edit as a difference from the odds as they are now."
        )
        self._fit = toggle("Fit all rows", self.invalidate, "Squeeze the whole roster into view.")
        self.stack.clicked.connect(self._click)
        self.plots.curve.clicked.connect(filters.floor_dial.setValue)
        self.heatmap.clicked.connect(self._click)
        self.heatmap.place_at = lambda x, y: self.plots.place_of(self.heatmap.column_at(x, y))
        self.spread.place_at = lambda x, y: floor_place(self.project, self.document.table, x)
        self.document.opened.connect(lambda: self._pin_box.setChecked(False))

        plots = split("odds plots", (self.stack, 290), (self.plots.curve, 130), (self.spread, 140), down=True)
        choices = row("Count", self.plots.measure, "Stack by", self.plots.grouping, None, self._stat_row)
        left = boxed(column(choices, plots, grow=plots))
        scrolling = row(self.heatmap, self.heatmap.bar, grow=self.heatmap)
        scrolling.setSpacing(0)
        middle = boxed(column(row(self._pin_box, self._fit, None), scrolling, grow=scrolling))
        rules = scrolled(column(self.rules, self.bonuses, grow=self.bonuses, margin=4))
        right = tabs("Floor details", {"Why": self.why, "Rules and rooms": rules})
        right.setMinimumWidth(290)
        self.setLayout(column(split("floors", (left, 500), (middle, 430), (right, 315), grow=(0, 1)), margin=2))

    def _follow(self) -> None:
        self._focus.follow()

    def _toggle_pin(self) -> None:
        self._focus.set_pinned(self._pin_box.isChecked())
        self._refresh_all()

    def _refresh_all(self) -> None:
        self.invalidate()
        self.why.invalidate()

    def refresh(self) -> None:
        project = self.project
        query = self.filters.query
        pin = self._focus.pin
        pinned = None if pin is None else pin.values(query, self.plots.measure.value)
        series = self.plots.show_odds(project, query, odds_grid(project, query), self._focus.subjects, pinned)
        self.heatmap.show_targets(self.stack.marks)
        in_gesture = self.document.owner is not None
        # Every monster is an entry of the main table, and a click on its empty row says why.
        always_listed = np.flatnonzero(~roster_of(project).items).tolist() if query.table is None else []
        self.heatmap.show_series(
            series, self.filters.floor, pinned, always_listed, fitted=self._fit.isChecked(), hold_order=in_gesture
        )
        if not in_gesture and self._seen_stats.differs(project):
            difficulty = [("difficulty", None)] if uses_difficulty(project) else []
            self._stat.offer([*difficulty, *((name, name) for name in stats_in_use(project))])
        self._show_spread(series)

    def _show_spread(self, series: Series) -> None:
        self._of_one = _OF_ONE[noun_for(self.project, odds_grid(self.project, self.filters.query).heads)]
        for widget in (self.spread, self._stat_row):
            widget.setVisible(self._stat.count() > 0)
        if self._stat.value is not None:
            self._has_empty_encounters = series.measure == "picks" and bool((series.odds.sum(axis=1) < 1 - SAME).any())
            self._question.ask(
                partial(stat_spread, self.project, series.odds, self._stat.value, table_id=self.filters.query.table)
            )
            return
        self._question.cancel()
        if self._stat.count():
            floors = range(1, len(series.odds) + 1)
            meant = [floor_to_difficulty_range(floor, project=self.project) for floor in floors]
            self.spread.show_spread(difficulty_spread(self.project, series.odds), "Difficulty", meant, self._of_one)

    def _show_stat(self, spread: Spread) -> None:
        per = self._of_one if self.plots.measure.value == "heads" else "of an encounter"
        if spread.of_some or self._has_empty_encounters:
            per += " that has any"
        self.spread.show_spread(spread, self._stat.value, [], per)

    def _fail_stat(self, message: str) -> None:
        self.spread.notice = message
        self.spread.redrawn()

    def _click(self, floor: int, column: int) -> None:
        self.document.finish_editing()
        self.filters.floor_dial.setValue(floor)
        if column < 0:
            return
        what = columns_of(self.project).at(column)
        self.document.select([what.id] if what.kind == "archetype" else [])
        if what.kind == "pack":
            self._focus.pack = what.id
            self._refresh_all()
        bring_forward(self.why.steps)
