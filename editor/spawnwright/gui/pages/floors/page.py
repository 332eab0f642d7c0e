"""Floors: one table and one set of filters over the odds, the entries and the packs."""

from spawnwright.gui.pages.floors.entries import EntriesPanel
from spawnwright.gui.pages.floors.filters import Filters
from spawnwright.gui.pages.floors.odds import OddsPanel
from spawnwright.gui.pages.floors.packs import PacksPanel
from spawnwright.gui.pages.floors.table_bar import TableBar
from spawnwright.gui.pages.floors.why import WHY_FIELDS
from spawnwright.gui.widgets.layouts import bring_forward, column, row, tabs
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class FloorsPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.filters = Filters(bench)
        self.odds, self.packs = OddsPanel(bench, self.filters), PacksPanel(bench, self.filters)
        self.entries = EntriesPanel(bench, self.filters)
        self._parts = parts = tabs(
            "Parts of Floors",
            {
                "Odds": self.odds,
                "Entries": self.entries,
                "Packs and encounters": self.packs,
            },
        )
        self.table_bar = TableBar(bench)
        self.table_bar.added.connect(lambda: bring_forward(self.entries.table))
        self.setLayout(column(row(self.table_bar, self.filters, grow=self.filters), parts, grow=parts, margin=4))

    def refresh(self) -> None:
        """The main table's entries are the archetypes, which have their own page."""
        named = self.document.table is not None
        if not named and self._parts.currentWidget() is self.entries:
            self._parts.setCurrentWidget(self.odds)
        tab = self._parts.indexOf(self.entries)
        if named != self._parts.isTabVisible(tab):
            self._parts.setTabVisible(tab, named)

    def follow(self, place: Place) -> bool:
        """The Why panel edits a few fields of the selected archetype."""
        if place[0] != "archetypes" or len(place) != 3:
            return False
        return place[-1] in WHY_FIELDS and self.project.at(place[:2]).id in self.document.selected

    def reveal(self, place: Place) -> None:
        if place[0] == "tables":
            self._reveal_table(place)
        elif place[0] in ("packs", "pack_share", "preferred_room_bonus"):
            self.packs.reveal(place)
        elif place[0] == "room_bonuses":
            self.odds.bonuses.reveal(place)
        elif place[0] == "floors":
            self.document.select_table(None)
            self.filters.floor_dial.setValue(int(place[1]) + 1)
            bring_forward(self.odds.why.steps)
        else:
            self.document.select_table(None)
            self.odds.rules.reveal(place)

    def _reveal_table(self, place: Place) -> None:
        self.document.select_table(self.project.at(place[:2]).id)
        match place[2:]:
            case ("entries", int(at), *_):
                self.entries.table.reveal(at)
            case ("floors", int(index)):
                self.filters.floor_dial.setValue(index + 1)
                bring_forward(self.entries.table)
            case () | ("entries",):
                bring_forward(self.entries.table)
            case field:
                rules = self.odds.rules if self.odds.isVisible() else self.entries.rules
                rules.reveal(field)
