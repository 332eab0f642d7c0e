"""The floor in view, and everything else that a pick takes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from spawnwright.analysis.dungeon.spread import uses_difficulty
from spawnwright.engine.dungeon.floors import Query
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.forms.editors import WordCompleter
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, Line, ViewNumber, describe
from spawnwright.gui.widgets.layouts import boxed, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.references import room_names, tag_names
from spawnwright.model.text import parse_list

_NOT_A_RULE = "This filter is only a preview, and is not saved."


def _asks_for_levels(project: Project) -> bool:
    asking = roster_of(project).where("asks for a level", lambda each: bool(each.spawn_conditions.min_player_level))
    return bool(asking.any())


class Filters(Panel):
    changed = Signal()
    crowded = Signal(bool)
    """Whether so many filters are shown that the row has no room to spare."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        tell = self._tell
        self._completers: list[WordCompleter] = []
        self.floor_dial = ViewNumber(
            "Floor",
            1,
            self.project.floors,
            1,
            tell,
            "The floor for which odds are explained and sample encounters are rolled.",
        )
        self._room = Choice("Room", [("none", None)], tell, "Preview the odds in this kind of room.", 9)
        self._required = self._tags("Required tags", f"Only archetypes with all of these tags. {_NOT_A_RULE}")
        self._excluded = self._tags("Excluded tags", f"Only archetypes with none of these tags. {_NOT_A_RULE}")
        modes = [("any", None), ("floor's own", "own"), ("from–to", "range")]
        self._difficulty = Choice(
            "Difficulty filter", modes, tell, "Preview the odds with only the archetypes in a difficulty range.", 9
        )
        self._low = ViewNumber("Lowest difficulty", 0, 9999, 1, tell, "The lowest difficulty allowed.")
        self._high = ViewNumber("Highest difficulty", 0, 9999, 50, tell, "The highest difficulty allowed.")
        self._level = ViewNumber(
            "Player level", -1, 9999, -1, tell, "Conditions on the player's level apply only if one is given."
        )
        self._level.setSpecialValueText("any")
        self._by_room = boxed(row("Room", self._room))
        self._by_tags = boxed(row("Require", self._required, "Exclude", self._excluded))
        self._by_level = boxed(row("Player level", self._level))
        self._by_difficulty = boxed(row("Difficulty", self._difficulty, self._low, self._high))
        filters = (self._by_room, self._by_tags, self._by_difficulty, self._by_level)
        layout = row("Preview floor", self.floor_dial, *filters, grow=self._by_tags)
        layout.addStretch(0)
        self.setLayout(layout)
        self._show_range()

    def _tags(self, name: str, tip: str) -> QLineEdit:
        line = Line("tags")
        describe(line, name, tip)
        self._completers.append(WordCompleter(line, listed=True))
        line.textChanged.connect(self._tell)
        return line

    def _show_range(self) -> None:
        for dial in (self._low, self._high):
            dial.setVisible(self._difficulty.value == "range")

    def _tell(self) -> None:
        self._show_range()
        self.changed.emit()

    @property
    def floors(self) -> int:
        """How many the table in view has."""
        return table_of(self.project, self.document.table).floors

    @property
    def floor(self) -> int:
        return min(self.floor_dial.value(), self.floors)

    @property
    def query(self) -> Query:
        mode = self._difficulty.value
        level = self._level.value()
        return Query(
            self._room.value,
            parse_list(self._required.text()),
            parse_list(self._excluded.text()),
            (self._low.value(), self._high.value()) if mode == "range" else mode,
            None if level < 0 else level,
            table=self.document.table,
        )

    def _show_only(self, wanted: dict[QWidget, bool]) -> None:
        """Room is made first, since a row that is too wide even for a moment widens the window."""
        shown = [each for each in wanted if wanted[each]]
        for each in wanted.keys() - shown:
            each.hide()
        self.updateGeometry()
        self.crowded.emit(len(shown) > 2)
        for each in shown:
            each.show()

    def refresh(self) -> None:
        self.floor_dial.show_value(self.floor, self.floors)
        if self.document.owner is None and self._seen.differs(self.project):
            rooms = room_names(self.project)
            self._room.offer([("none", None), *((room, room) for room in rooms)])
            tags = tag_names(self.project)
            self._show_only(
                {
                    self._by_room: bool(rooms),
                    self._by_tags: bool(tags or self._required.text() or self._excluded.text()),
                    self._by_difficulty: uses_difficulty(self.project) or self._difficulty.value is not None,
                    self._by_level: _asks_for_levels(self.project) or self._level.value() >= 0,
                }
            )
            for completer in self._completers:
                completer.words.setStringList(tags)


class FilteredPanel(Panel):
    """A panel that follows the filters as well as the document."""

    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench)
        self.filters = filters
        filters.changed.connect(self.invalidate)
