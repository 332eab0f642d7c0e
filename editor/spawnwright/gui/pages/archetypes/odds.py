"""The odds under the roster: the stack of the table in view, and the curve of the selection."""

from PySide6.QtCore import Signal

from spawnwright.analysis.dungeon.measures import archetypes_named
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.forms.table_choice import TableChoice
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.odds_plots import OddsPlots
from spawnwright.gui.widgets.controls import Choice
from spawnwright.gui.widgets.layouts import column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.references import room_names

_NO_ROOM = ("Odds outside rooms", None)


class RosterOdds(Panel):
    chosen = Signal(int)
    """The index of an archetype that was clicked, or of the first member of a pack."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen_rooms = Seen()
        self._seen_odds = Seen()
        plots = OddsPlots(self.invalidate)
        self.plots = plots
        self.room = Choice("Room", [_NO_ROOM], self.invalidate, "The kind of room whose odds are plotted.", 15)
        plots.stack.clicked.connect(self._click)
        choices = row(TableChoice(bench), self.room, "Count", plots.measure, "Stack by", plots.grouping, None)
        both = split("roster plots", (plots.stack, 560), (plots.curve, 340), grow=(0, 1))
        self.setLayout(column(choices, both, grow=both))

    def refresh(self) -> None:
        project = self.project
        document = self.document
        if document.owner is None and self._seen_rooms.differs(project):
            self.room.offer([_NO_ROOM, *((f"Odds in {room}", room) for room in room_names(project))])
            self.room.setVisible(self.room.count() > 1)
        choices = (document.table, self.room.value, self.plots.measure.value, self.plots.grouping.value)
        is_dragged = document.owner is not None
        if self._seen_odds.differs(project, document.selected, is_dragged, *choices):
            query = Query(self.room.value, table=document.table)
            self.plots.show_odds(
                project, query, odds_grid(project, query), archetypes_named(document.selected), is_dragged=is_dragged
            )

    def _click(self, _floor: int, column: int) -> None:
        first_pack = len(self.project.archetypes)
        if column >= first_pack:
            members = self.project.packs[column - first_pack].members
            column = roster_of(self.project).index[members[0].archetype] if members else -1
        if column >= 0:
            self.chosen.emit(column)
