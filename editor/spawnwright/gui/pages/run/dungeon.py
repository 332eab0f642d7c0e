"""The whole dungeon: its floors and branches, what the selected floor holds, and the guarantees."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex

from spawnwright.analysis.dungeon.danger import TableDanger
from spawnwright.analysis.dungeon.overview import DungeonSummary, dungeon_summary
from spawnwright.analysis.dungeon.run.figures import mean_text
from spawnwright.engine.dungeon.tables.depth import last_floor
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.pages.run.danger import Dangers
from spawnwright.gui.pages.run.floor_list import GUARANTEED, FloorList
from spawnwright.gui.pages.run.guarantees import GuaranteeList
from spawnwright.gui.panels.also_picked import AlsoPicked
from spawnwright.gui.panels.branch import BranchFold
from spawnwright.gui.panels.branch_and_loot import BranchAndLoot
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import heading, hint
from spawnwright.gui.widgets.layouts import boxed, column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted

_AFTER_MS = 100
_DROPPED = 2


def _method_text(project: Project, summary: DungeonSummary) -> str:
    sampled = [each for each in (summary.main, *summary.branches) if each.runs]
    text = "These averages are exact."
    if sampled:
        names = ", ".join(each.table.label if each.table else "the main floors" for each in sampled[:3])
        runs = counted(min(each.runs for each in sampled), "run")
        text = f"Averages, sampled over {runs} for {names}{' and more' * (len(sampled) > 3)}."
    if not project.population.model_fields_set - {"guaranteed"}:
        text += " Each floor has one encounter until you set Rooms on the Floors page."
    return text


class DungeonPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._answer: tuple[Project, DungeonSummary] | None = None
        self._dangers: Sequence[TableDanger] = ()
        self._question = bench.worker.question(self._take, self._fail)
        self.floors = FloorList(self.document)
        self.floors.picked.connect(self._follow_floor)
        self.floors.doubleClicked.connect(self._go_to_floor)
        self.method = hint()
        self._title = heading(wrap=True)
        headers = ("Archetype", ">In rooms", ">Dropped")
        self.contents = Grid(self.document, "What the floor holds", headers)
        self.guarantees = GuaranteeList(bench, self._floor_in_view)
        also_picked = AlsoPicked(bench, self.guarantees.archetype_in_view)
        self.guarantees.grid.picked.connect(also_picked.invalidate)
        self.branch = BranchFold(bench)
        tools = row(
            BranchAndLoot(bench, self._main_floor_chosen),
            self.method,
            column(None, Form(bench, bind_all(Project, "endless", (), "the dungeon")), None),
            grow=self.method,
        )
        left = boxed(column(tools, self.floors, grow=self.floors, margin=2))
        side = column(
            self.guarantees, also_picked, self.branch, self._title, self.contents, grow=self.contents, margin=2
        )
        self.setLayout(row(split("dungeon", (left, 860), (boxed(side), 380))))
        self.document.opened.connect(self._forget)

    def _forget(self) -> None:
        self._question.cancel()
        self._answer = None
        self._dangers = ()
        self.floors.listed = []
        self.floors.fill([])
        self._show_contents()

    def refresh(self) -> None:
        project = self.project
        if (chosen := self.floors.chosen) and chosen.table_id != self.document.table:
            self.floors.clearSelection()  # or the guarantees beside it would seem to be its own
        if not self.floors.typing and self._seen.differs(project):
            self.floors.mark_outdated()
            self._question.ask(lambda progress: (project, dungeon_summary(project, progress)), _AFTER_MS)

    def _take(self, answer: tuple[Project, DungeonSummary]) -> None:
        self._answer = answer
        self.method.setText(_method_text(*answer))
        self._show_floors()

    def _fail(self, message: str) -> None:
        self._forget()
        self.method.setText(message)

    def show_dangers(self, dangers: Dangers) -> None:
        self._dangers = dangers.tables
        if not self._question.busy:
            self._show_floors()

    def _show_floors(self) -> None:
        if self._answer is None:
            return
        if self.floors.typing:  # its rows must stay, so they are asked for again afterwards
            self._seen.forget()
            return
        self.floors.show_dungeon(*self._answer, self._dangers)
        tables = [each.table_id for each in self.floors.listed]
        if self.floors.chosen is None and self.document.table in tables:
            self.floors.pick(tables.index(self.document.table))
        self._show_contents()

    def _floor_in_view(self) -> int:
        """Of the table in view. Without a selection, the last: that is where a boss waits."""
        chosen = self.floors.chosen
        if chosen and chosen.floor and chosen.table_id == self.document.table:
            return chosen.floor.number
        return last_floor(self.project, self.document.table)

    def _follow_floor(self) -> None:
        if chosen := self.floors.chosen:
            self.document.select_table(chosen.table_id)
        self._show_contents()

    def _show_contents(self) -> None:
        chosen = self.floors.chosen
        floor = chosen.floor if chosen else None
        self.contents.set_column_shown(_DROPPED, bool(floor and floor.drops))
        if chosen is None or floor is None:
            self._title.setText("On one floor")
            self.contents.empty = "Select a floor to see its monsters and loot."
            self.contents.fill([])
            return
        branch = chosen.table.table
        self._title.setText(f"On floor {floor.number}" + (f" of {branch.label}" if branch else "") + ", on average")
        runs = chosen.table.runs
        in_rooms = floor.monsters | floor.items
        rows: list[list[Cell | str]] = [
            [
                archetype_cell(roster_of(self.floors.shown).get(name), name),
                *(mean_text(amounts[name], runs) if name in amounts else "" for amounts in (in_rooms, floor.drops)),
            ]
            for name, _ in (Counter(in_rooms) + Counter(floor.drops)).most_common()
        ]
        self.contents.empty = "Nothing appears on this floor. Add entries to its table on the Floors page."
        self.contents.fill(rows)

    def _go_to_floor(self, index: QModelIndex) -> None:
        chosen = self.floors.chosen
        if chosen and index.column() != GUARANTEED and chosen.table_id == self.document.table:
            _, number = chosen.key
            self.bench.revealed.emit((*table_of(self.project, chosen.table_id).place, "floors", number - 1))

    def _main_floor_chosen(self) -> int | None:
        chosen = self.floors.chosen
        return chosen.key[1] if chosen and chosen.table_id is None else None

    def show_table_of(self, place: Place) -> None:
        self.document.select_table(self.project.at(place[:2]).id if place[0] == "tables" else None)
