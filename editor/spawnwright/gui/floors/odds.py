"""The floors' odds three ways, beside the rules that shape them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spawnwright.analysis.spread import Spread, difficulty_spread, stat_spread
from spawnwright.engine.floors import odds_grid
from spawnwright.engine.stats import stat_names
from spawnwright.engine.tiers import floor_to_difficulty_range
from spawnwright.gui.floors.filters import FilteredPanel, Filters
from spawnwright.gui.floors.heatmap import Heatmap
from spawnwright.gui.floors.pin import Pin
from spawnwright.gui.floors.rules import TableRules
from spawnwright.gui.floors.spread_plot import SpreadPlot
from spawnwright.gui.floors.why import WhyPanel
from spawnwright.gui.plots.series import SeriesMaker
from spawnwright.gui.plots.stack import StackPlot
from spawnwright.gui.widgets.controls import Choice, toggle
from spawnwright.gui.widgets.grid import Cell
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, scrolled, split, tabs
from spawnwright.gui.widgets.panel import Seen
from spawnwright.gui.widgets.record_list import RecordList
from spawnwright.gui.workbench import Workbench
from spawnwright.model.floors import RoomBonus
from spawnwright.model.record import Place
from spawnwright.model.references import role_names, room_names, tag_names


class RoomBonuses(RecordList):
    noun, title, headers, wide = "room bonus", "Room bonuses", ("Room", "Roles", "Tags", ">Adds"), 1
    empty = "None. A bonus adds weight, in one kind of room, to some roles or tags."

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
        self._series, self._seen_stats = SeriesMaker(), Seen()
        self._pin = Pin()
        self._question = bench.worker.question(self._show_stat, self._fail_stat)
        self.stack, self.heatmap, self.spread = StackPlot(), Heatmap(), SpreadPlot()
        self.why, self.bonuses = WhyPanel(bench, filters, self._pin), RoomBonuses(bench)
        self.rules = TableRules(bench)
        groupings = [(name, name) for name in ("archetype", "role", "tag")]
        self._grouping = Choice(
            "Stack by", groupings, self.invalidate, "An archetype with several tags is shared evenly among them."
        )
        self._stat = Choice(
            "Plot the mean of", [("difficulty", None)], self.invalidate, "Difficulty, or any stat with n as the floor."
        )
        self._pin_box = toggle(
            "Pin these odds", self._toggle_pin, "Show every later edit as a difference from the odds as they are now."
        )
        self._fit = toggle("Fit all rows", self.invalidate, "Squeeze the whole roster into view.")
        self.stack.clicked.connect(self._click_stack)
        self.heatmap.clicked.connect(self._click)
        self.document.opened.connect(lambda: self._pin_box.setChecked(False))

        plots = split("floor plots", (self.stack, 340), (self.spread, 180), down=True)
        left = boxed(column(row("Stack by", self._grouping, None, "Mean of", self._stat), plots, grow=plots))
        scrolling = row(self.heatmap, self.heatmap.bar, grow=self.heatmap)
        scrolling.setSpacing(0)
        middle = boxed(column(row(self._pin_box, self._fit, None), scrolling, grow=scrolling))
        rules = scrolled(column(self.rules, self.bonuses, grow=self.bonuses, margin=4))
        right = tabs("Floor details", {"Why": self.why, "Rules and rooms": rules})
        right.setMinimumWidth(290)
        self.setLayout(column(split("floors", (left, 500), (middle, 430), (right, 315), grow=(0, 1)), margin=2))

    def _toggle_pin(self) -> None:
        self._pin.set(self.project if self._pin_box.isChecked() else None)
        self.invalidate()
        self.why.invalidate()

    def refresh(self) -> None:
        project, selected, query = self.project, self.document.selected, self.filters.query
        grid, pinned = odds_grid(project, query), self._pin.odds(project, query)
        series, grouping = self._series.make(project, grid.odds, selected), self._grouping.value
        self.stack.show_series(
            series if grouping == "archetype" else self._series.make(project, grid.odds, selected, grouping),
            grid.fallbacks,
        )
        in_gesture = self.document.owner is not None
        self.heatmap.show_series(
            series, self.filters.floor, pinned, fitted=self._fit.isChecked(), hold_order=in_gesture
        )
        if not in_gesture and self._seen_stats.differs(project):
            self._stat.offer([("difficulty", None), *((name, name) for name in stat_names(project))])
        if self._stat.value is None:
            self._question.cancel()
            meant = [floor_to_difficulty_range(floor, project=project) for floor in range(1, len(grid.odds) + 1)]
            self.spread.show_spread(difficulty_spread(project, grid.odds), "Difficulty", meant)
        else:
            self._question.ask(partial(stat_spread, project, grid.odds, self._stat.value))

    def _show_stat(self, spread: Spread) -> None:
        self.spread.show_spread(spread, self._stat.value, [])

    def _fail_stat(self, message: str) -> None:
        self.spread.notice = message
        self.spread.redrawn()

    def _click_stack(self, floor: int, column: int) -> None:
        if self._grouping.value == "archetype":
            self._click(floor, column)
        else:
            self.filters.floor_dial.setValue(floor)

    def _click(self, floor: int, index: int) -> None:
        self.document.settle()
        self.filters.floor_dial.setValue(floor)
        self.document.select([self.project.archetypes[index].id])
        bring_forward(self.why.steps)
