"""What the tables of entries and of packs share: a selection of their own, search, sort, and edits of many rows."""

import math
from collections.abc import Collection
from typing import Any, ClassVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QBoxLayout, QHeaderView, QWidget

from spawnwright.edits.records import update_each
from spawnwright.engine.roster.tiers import span_text
from spawnwright.gui.forms.bindings import MIXED, Binding, spec_of
from spawnwright.gui.grids.range_rows import BAR_TIP, RangeRows
from spawnwright.gui.grids.range_table import RangeTable
from spawnwright.gui.keys import key_name
from spawnwright.gui.widgets.controls import Line, action, describe, label, tool
from spawnwright.gui.widgets.layouts import bring_forward, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.names import folded
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Record
from spawnwright.model.text import percent_text


class ListRows(RangeRows):
    record_type: ClassVar[type[Record]]
    odds_tip: ClassVar[str]
    all_odds: Any
    figures = ("min_floor", "max_floor", "weight", "odds")
    read_only: ClassVar[Collection[str]] = ("floors", "odds")

    def odds(self, at: int) -> float | None:
        raise NotImplementedError

    def words(self, at: int) -> str:
        """What a search looks through."""
        raise NotImplementedError

    def column_tip(self, field: str) -> str:
        tips = {"floors": BAR_TIP, "odds": self.odds_tip}
        return tips.get(field) or spec_of(self.record_type, field).tip

    def text(self, at: int, field: str) -> str:
        if field == "floors":
            return ", ".join(map(span_text, self.spans(at)))
        if field == "odds":
            odds = self.odds(at)
            return "" if odds is None else percent_text(odds)
        return spec_of(self.record_type, field).text(getattr(self.records[at], field))

    def sort_key(self, at: int, field: str) -> Any:
        if field == "odds":
            return self.odds(at) or 0
        if field == "weight":
            return self.records[at].weight
        if field in ("floors", "min_floor", "max_floor"):
            ends = [(first, math.inf if last is None else last) for first, last, _, _ in self.spans(at)]
            return [last for _, last in ends] if field == "max_floor" else ends
        return self.text(at, field).casefold()


class ListTable(RangeTable):
    picked = Signal()
    """The designer has changed the selection, the search or the sorting."""
    rows: ListRows
    noun: ClassVar[str]
    plural: ClassVar[str]
    nothing_yet: ClassVar[str]

    def __init__(self, bench: Workbench, rows: type[ListRows]) -> None:
        self._chosen: tuple[int, ...] = ()
        super().__init__(bench.document, self.plural.capitalize(), rows)
        self.bench = bench
        self._place: Place = ()
        self._unseen = rows(self, bench.document.project)
        """Every row of the project as it is, for arranging them before they are shown."""
        self._count = label()
        self.search = Line(f"Search {self.plural}")
        tip = f"Shows the {self.plural} that match every word you type ({key_name('Ctrl+F')})."
        describe(self.search, f"Search {self.plural}", tip)
        self.search.textChanged.connect(self._filter)
        self.horizontalHeader().sortIndicatorChanged.connect(self.picked)
        self.horizontalHeader().setSectionResizeMode(self.rows.bar, QHeaderView.ResizeMode.Stretch)
        self._add = action(self, f"Add {self.noun}", self.add, "Ins", "plus", local=True)
        self._on_selection = [
            action(self, f"Duplicate {self.noun}", self.duplicate, icon="content-duplicate"),
            action(self, f"Delete {self.noun}", self.delete, icon="delete-outline"),
        ]
        bench.document.opened.connect(self._start_afresh)

    def add(self) -> None:
        raise NotImplementedError

    def duplicate(self) -> None:
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def tools(self, panel: QWidget) -> QBoxLayout:
        """The row that stands above the table in `panel`."""
        action(panel, f"Search {self.plural}", self.search.setFocus, QKeySequence.StandardKey.Find, local=True)
        return row(tool(self._add, "Add"), *map(tool, self._on_selection), self.search, self._count, grow=self.search)

    def _start_afresh(self) -> None:
        self._chosen = ()
        self.verticalScrollBar().setValue(0)
        with QSignalBlocker(self.search):
            self.search.clear()

    def refresh(self, place: Place, odds: Any) -> None:
        """`odds` is what the rows read their column of that name from."""
        if self._place and place != self._place:
            self._start_afresh()
        self._place = place
        total = len(self._document.project.at(place))
        if any(at >= total for at in self._chosen):
            self._chosen = tuple(at for at in self._chosen if at < total)
        self.rows.all_odds = odds
        self._unseen.all_odds = odds
        odds_column = self.rows.fields.index("odds")
        by_odds = self.horizontalHeader().sortIndicatorSection() == odds_column
        self.show_list(place, self.search.text(), odds if by_odds else None)
        self.viewport().update(
            self.columnViewportPosition(odds_column), 0, self.columnWidth(odds_column), self.height()
        )
        shown = self.rows.rowCount()
        self._count.setText(self.counted(total) if shown == total else f"{shown:,} of {total:,}")
        self.empty = "Nothing matches the search." if total else self.nothing_yet
        for command in self._on_selection:
            command.setEnabled(bool(self.selected_rows()))

    def counted(self, count: int) -> str:
        return f"{count:,} {self.noun if count == 1 else self.plural}"

    def arranged(self, project: Project, sort_column: int, descending: bool) -> list[int]:
        rows = self._unseen
        rows.show(project, self._place, [])
        order = list(range(len(rows.records)))
        if words := folded(self.search.text()).split():
            texts = [folded(rows.words(at)) for at in order]
            order = [at for at in order if all(word in texts[at] for word in words)]
        if 0 <= sort_column < len(rows.fields):
            order.sort(key=lambda at: rows.sort_key(at, rows.fields[sort_column]), reverse=descending)
        return order

    def _filter(self) -> None:
        """What the search hides leaves the selection, so that no edit reaches a row that cannot be seen."""
        self.picked.emit()
        self.choose(self.shown_chosen())

    def shown_chosen(self) -> list[int]:
        return [self.rows.order[row] for row in self.selected_rows()]

    def selection(self) -> tuple[int, ...]:
        return self._chosen

    def chosen(self) -> tuple[int, ...]:
        return self._chosen

    def choose(self, indices: Collection[int]) -> None:
        self._chosen = tuple(indices)
        self.picked.emit()

    def go_to(self, indices: Collection[int]) -> None:
        bring_forward(self)
        if not set(indices) <= set(self.rows.order):
            self.search.clear()
        self.choose(indices)

    def reveal(self, at: int) -> None:
        """An edit of several rows leaves them all selected when it is undone."""
        bring_forward(self)
        self.go_to(self._chosen if at in self._chosen else [at])
        if at in self.rows.order:
            self.scrollTo(self.rows.index(self.rows.order.index(at), max(0, self.currentIndex().column())))

    def subject(self, indices: Collection[int]) -> str:
        return self.name_of(min(indices)) if len(indices) == 1 else self.counted(len(indices))

    def binding_at(self, row: int, column: int) -> Binding:
        return self.binding(self.edited_with(row, column), self.rows.fields[column])

    def binding(self, indices: Collection[int], field: str) -> Binding:
        place = self._place

        def shared(project: Project) -> Any:
            values = {getattr(project.at(place)[at], field) for at in indices}
            return values.pop() if len(values) == 1 else MIXED

        return Binding(
            spec_of(self.rows.record_type, field),
            shared,
            lambda project, value: update_each(project, place, indices, **{field: value}),
            lambda: self.subject(indices),
        )
