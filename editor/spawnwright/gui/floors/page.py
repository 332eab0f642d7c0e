"""Floors: one set of filters over the odds and the packs."""

from spawnwright.gui.floors.filters import Filters
from spawnwright.gui.floors.odds import OddsPanel
from spawnwright.gui.floors.packs import PacksPanel
from spawnwright.gui.floors.table_bar import TableBar
from spawnwright.gui.floors.why import WHY_FIELDS
from spawnwright.gui.widgets.layouts import bring_forward, column, row, tabs
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class FloorsPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.filters = Filters(bench)
        self.odds, self.packs = OddsPanel(bench, self.filters), PacksPanel(bench, self.filters)
        parts = tabs("Parts of Floors", {"Odds": self.odds, "Packs and encounters": self.packs})
        self.table_bar = TableBar(bench)
        self.setLayout(column(row(self.table_bar, self.filters, grow=self.filters), parts, grow=parts, margin=4))

    def follow(self, place: Place) -> bool:
        """The Why panel edits a few fields of the selected archetype."""
        if place[0] != "archetypes" or len(place) != 3:
            return False
        return place[-1] in WHY_FIELDS and self.project.at(place[:2]).id in self.document.selected

    def reveal(self, place: Place) -> None:
        if place[0] == "packs":
            self.packs.reveal(place)
        elif place[0] == "room_bonuses":
            self.odds.bonuses.reveal(place)
        elif place[0] == "floors":
            self.filters.floor_dial.setValue(int(place[1]) + 1)
            bring_forward(self.odds.why.steps)
        else:
            bring_forward(self.odds.deeper)
