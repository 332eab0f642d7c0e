"""An editable list of records, with buttons to add, delete and reorder them."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from spawnwright.edits.records import insert, move, remove
from spawnwright.gui.document import Change
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.grids.grid import Cell, Grid, bound_cell
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, heading, tool
from spawnwright.gui.widgets.layouts import bring_forward, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class RecordList(Panel):
    """Subclasses say where the list is, what a row shows and, if they can, what a new record is."""

    noun = "entry"
    title = ""
    headers: Sequence[str] = ()
    empty = ""
    wide = 0
    ordered = False
    adds = True
    most_rows = 0
    """If set, the table is only as tall as its rows, up to so many."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.grid = Grid(self.document, self.title, self.headers, self.empty, self.wide)
        if self.most_rows:
            self.grid.fit_rows(self.most_rows)
        self._delete = action(self.grid, f"Delete {self.noun}", self.delete, icon="delete-outline")
        self._on_selection = [self._delete]
        if self.ordered:
            self._on_selection += [
                action(self.grid, f"Move {self.noun} up", lambda: self._move(-1), "Alt+Up", "arrow-up", local=True),
                action(
                    self.grid, f"Move {self.noun} down", lambda: self._move(1), "Alt+Down", "arrow-down", local=True
                ),
            ]
        tools = [*self.adders(), *map(tool, self._on_selection)]
        self.setLayout(column(row(heading(self.title), None, *tools), self.grid, grow=self.grid))
        self.grid.picked.connect(self._enable)

    def place(self) -> Place | None:
        """Where the list is now; None while there is none to show."""
        raise NotImplementedError

    def cells(self, index: int, record: Any) -> Sequence[Cell | str]:
        raise NotImplementedError

    def new_record(self) -> Any:
        raise NotImplementedError

    def lists(self, record: Any) -> bool:
        """Whether it has a row. An ordered list shows them all."""
        return True

    def _indices(self) -> list[int]:
        """Of each row's record."""
        place = self.place()
        return [] if place is None else [at for at, each in enumerate(self.project.at(place)) if self.lists(each)]

    @property
    def selected_index(self) -> int | None:
        indices = self._indices()
        return indices[at] if (at := self.grid.row) is not None and at < len(indices) else None

    def adders(self) -> list[QWidget]:
        if not self.adds:
            return []
        return [
            tool(action(self.grid, f"Add {self.noun}", lambda: self.add(self.new_record()), "Ins", "plus", local=True))
        ]

    def field(self, index: int, name: str) -> Binding:
        place = (*(self.place() or ()), index)
        return bind(type(self.project.at(place)), name, lambda: place, lambda: f"{self.noun} {index + 1}")

    def cell(self, binding: Binding) -> Cell:
        return bound_cell(self.document, binding)

    def refresh(self) -> None:
        place = self.place()
        records = () if place is None else self.project.at(place)
        self.setEnabled(place is not None)
        self.grid.fill([self.cells(index, records[index]) for index in self._indices()])
        self._enable()

    def _enable(self) -> None:
        for command in self._on_selection:
            command.setEnabled(self.grid.row is not None)

    def add(self, record: Any) -> None:
        place = self.place()
        if place is not None and self.document.edit(
            f"Add {self.noun}", lambda project: insert(project, place, None, record)
        ):
            self.grid.pick(len(self._indices()) - 1)
            self.grid.setFocus()

    def delete(self) -> None:
        self._edit_rows(f"Delete {self.noun}", lambda place, rows: lambda project: remove(project, place, rows))

    def _move(self, by: int) -> None:
        old = self.grid.row
        if old is not None and 0 <= old + by < self.grid.model().rowCount():
            self._edit_rows(f"Move {self.noun}", lambda place, _: lambda project: move(project, place, old, old + by))
            self.grid.pick(old + by)

    def _edit_rows(self, label: str, change: Callable[[Place, list[int]], Change]) -> None:
        place = self.place()
        selected = set(self.grid.selected_rows())
        rows = [index for at, index in enumerate(self._indices()) if at in selected]
        if place is not None and rows:
            self.document.edit(label, change(place, rows))

    def holds(self, place: Place) -> bool:
        own = self.place()
        return own is not None and place[: len(own)] == own

    def reveal(self, place: Place) -> None:
        bring_forward(self.grid)
        depth = len(self.place() or ())
        if self.holds(place) and len(place) > depth and place[depth] in (indices := self._indices()):
            self.grid.pick(indices.index(int(place[depth])))
