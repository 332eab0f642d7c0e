"""Editing a named table: its entries, their live odds, its rules, and what can be added."""

import numpy as np

from spawnwright.edits.tables import table_place
from spawnwright.engine.dungeon.floors import odds_grid
from spawnwright.gui.pages.floors.entry_table import EntryTable
from spawnwright.gui.pages.floors.filters import FilteredPanel, Filters
from spawnwright.gui.pages.floors.rules import TableRules
from spawnwright.gui.pages.floors.yield_palette import YieldPalette
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.plots.odds_plots import OddsPlots
from spawnwright.gui.widgets.controls import heading
from spawnwright.gui.widgets.layouts import boxed, column, row, scrolled, split
from spawnwright.gui.workbench import Workbench


class EntriesPanel(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench, filters)
        self._seen = Seen()
        self.table = EntryTable(bench)
        plots = OddsPlots(self.invalidate)
        self.plots = plots
        self.rules = TableRules(bench)
        self.choices = YieldPalette(bench)
        self.table.picked.connect(self.invalidate)
        self.choices.chosen.connect(self.table.add_yields)
        plots.stack.clicked.connect(lambda floor, _: filters.floor_dial.setValue(floor))
        plots.curve.clicked.connect(filters.floor_dial.setValue)
        both = split("entry plots", (plots.stack, 560), (plots.curve, 340), grow=(0, 1))
        odds = boxed(column(row("Count", plots.measure, "Stack by", plots.grouping, None), both, grow=both))
        centre = split("entries and odds", (self.table, 350), (odds, 240), down=True, grow=(0, 1))
        left = boxed(column(self.table.tools(self), centre, grow=centre, margin=2))
        adding = boxed(column(heading("Drag into the table"), self.choices, grow=self.choices, margin=2))
        right = split("rules and choices", (scrolled(column(self.rules, margin=4)), 340), (adding, 280), down=True)
        right.setMinimumWidth(270)
        self.setLayout(column(split("entries", (left, 950), (right, 290))))

    def refresh(self) -> None:
        if self.document.table is None:
            return
        project = self.project
        if self._seen.differs(project, repr(self.filters.query), self.filters.floor):
            self._grid = odds_grid(project, self.filters.query)
            here = self.filters.floor - 1
            self._odds_here = np.hstack([self._grid.odds[here], self._grid.packs[here], self._grid.nothing[here]])
        place = (*table_place(project, self.document.table), "entries")
        self.table.refresh(place, self._odds_here)
        chosen = {project.at(place)[index].yields for index in self.table.chosen()}
        self.plots.show_odds(
            project, self.filters.query, self._grid, [what for what in chosen if what.kind in ("archetype", "pack")]
        )
