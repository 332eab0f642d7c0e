"""Editing a named table: its entries, their live odds, its rules, and what can be added."""

import numpy as np

from spawnwright.edits.tables import table_place
from spawnwright.engine.floors import odds_grid
from spawnwright.gui.floors.entry_table import EntryTable
from spawnwright.gui.floors.filters import FilteredPanel, Filters
from spawnwright.gui.floors.rules import TableRules
from spawnwright.gui.floors.yield_palette import YieldPalette
from spawnwright.gui.plots.series import SeriesMaker
from spawnwright.gui.plots.stack import StackPlot
from spawnwright.gui.widgets.controls import heading
from spawnwright.gui.widgets.layouts import boxed, column, scrolled, split
from spawnwright.gui.widgets.panel import Seen
from spawnwright.gui.workbench import Workbench


class EntriesPanel(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench, filters)
        self._series = SeriesMaker()
        self._seen = Seen()
        self.table = EntryTable(bench)
        self.plot = StackPlot()
        self.rules = TableRules(bench)
        self.choices = YieldPalette(bench)
        self.table.picked.connect(self.invalidate)
        self.choices.chosen.connect(self.table.add_yields)
        self.plot.clicked.connect(lambda floor, _: filters.floor_dial.setValue(floor))
        centre = split("entries and odds", (self.table, 380), (self.plot, 210), down=True, grow=(0, 1))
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
            row = self.filters.floor - 1
            self._odds_here = np.hstack([self._grid.odds[row], self._grid.packs[row], self._grid.nothing[row]])
        self.table.refresh((*table_place(project, self.document.table), "entries"), self._odds_here)
        self.plot.show_series(self._series.make(project, self._grid.odds, ()), self._grid.fallbacks)
