"""Floors: one table and one set of filters over the odds, the entries and the packs."""

from PySide6.QtCore import QTimer

from spawnwright.gui.pages.floors.entries import EntriesPanel
from spawnwright.gui.pages.floors.filters import Filters
from spawnwright.gui.pages.floors.odds import OddsPanel
from spawnwright.gui.pages.floors.packs import PacksPanel
from spawnwright.gui.pages.floors.population import PopulationBar
from spawnwright.gui.pages.floors.table_bar import TableBar
from spawnwright.gui.pages.floors.why import WHY_FIELDS
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import bring_forward, column, row, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.places import key_of, position_of, record_of, section_of
from spawnwright.model.record import Place


class FloorsPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.filters = Filters(bench)
        self.odds = OddsPanel(bench, self.filters)
        self.packs = PacksPanel(bench, self.filters)
        self.entries = EntriesPanel(bench, self.filters)
        parts = tabs(
            "Parts of Floors",
            {
                "Odds": self.odds,
                "Entries": self.entries,
                "Packs and encounters": self.packs,
            },
        )
        self._parts = parts
        self.population = PopulationBar(bench)
        parts.setCornerWidget(self.population)
        self.table_bar = TableBar(bench)
        self.table_bar.added.connect(self._show_new_table)
        self.filters.crowded.connect(self.table_bar.give_way)
        self.setLayout(column(row(self.table_bar, self.filters, grow=self.filters), parts, grow=parts, margin=4))

    def _show_new_table(self) -> None:
        bring_forward(self.entries.table)
        self.entries.rules.ask_for_id()

    def refresh(self) -> None:
        """The main table's entries are the archetypes, which have their own page."""
        named = self.document.table is not None
        if not named and self._parts.currentWidget() is self.entries:
            self._parts.setCurrentWidget(self.odds)
        tab = self._parts.indexOf(self.entries)
        if named != self._parts.isTabVisible(tab):
            self._parts.setTabVisible(tab, named)

    def follow(self, place: Place) -> bool:
        """The page also edits the number of floors, and in Why a few fields of the selected archetype."""
        if place == ("floors",):
            return self.document.table is None
        if section_of(place) != "archetypes" or len(place) != 3:
            return False
        return key_of(place) in WHY_FIELDS and self.project.at(record_of(place)).id in self.document.selected

    def reveal(self, place: Place) -> None:
        if section_of(place) == "tables":
            self._reveal_table(place)
        elif section_of(place) in ("packs", "pack_share", "preferred_room_bonus"):
            self.packs.reveal(place)
        elif section_of(place) == "room_bonuses":
            self.odds.bonuses.reveal(place)
        elif section_of(place) == "floors":
            self.document.select_table(None)
            self.filters.floor_dial.setValue(position_of(record_of(place)) + 1)
            bring_forward(self.odds.why.steps)
        else:
            self.document.select_table(None)
            if section_of(place) != "population":
                self.odds.rules.reveal(place)

    def _reveal_table(self, place: Place) -> None:
        self.document.select_table(self.project.at(record_of(place)).id)
        match place[2:]:
            case ("entries", 0) if not self.project.at(place[:-1]):  # the first entry is still to be typed
                bring_forward(self.entries.table)
                QTimer.singleShot(0, self, self.entries.table.add)  # once the table is laid out
            case ("entries", int(at), *_):
                self.entries.table.reveal(at)
            case ("floors", int(index)):
                self.filters.floor_dial.setValue(index + 1)
                bring_forward(self.entries.table)
            case () | ("entries",):
                bring_forward(self.entries.table)
            case ("floors",) | ("population", *_):
                pass  # always in sight
            case field:
                rules = self.odds.rules if self.odds.isVisible() else self.entries.rules
                rules.reveal(field)
