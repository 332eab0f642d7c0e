"""A sortable table of records with draggable floor ranges: archetypes, entries or packs."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from spawnwright.engine.roster.tiers import Span
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.grids.cells import BindingDelegate, CellView
from spawnwright.gui.grids.range_bar import Part, RangeDelegate, Ruler, RulerHeader
from spawnwright.gui.grids.range_rows import RangeRows
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.widgets.controls import is_being_clicked
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_CURSORS = {
    None: Qt.CursorShape.ArrowCursor,
    "whole": Qt.CursorShape.OpenHandCursor,
    "first": Qt.CursorShape.SizeHorCursor,
    "last": Qt.CursorShape.SizeHorCursor,
}


def unbroken_runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each: 1, 2, 3, 7 gives (1, 3) and (7, 7)."""
    runs: list[tuple[int, int]] = []
    first = 0
    previous = None
    for number in numbers:
        if previous == number - 1:
            runs.pop()
        else:
            first = number
        runs.append((first, number))
        previous = number
    return runs


@dataclass(frozen=True)
class _Drag:
    at: int
    which: int
    part: Part
    span: Span
    ruler: Ruler
    start_x: float


class RangeTable(CellView):
    """Subclasses keep the selection and make the edits. `at` is an index of the list, as in `RangeRows`."""

    widths_in_digits: ClassVar[tuple[float, ...]]

    def __init__(self, document: Document, name: str, rows: type[RangeRows]) -> None:
        super().__init__(name)
        self._document = document
        self.rows = rows(self, document.project)
        self._drag: _Drag | None = None
        self._before_click: Collection[int] = ()
        self._syncing = False
        self._seen_records = Seen()
        self._seen_looks = Seen()
        self._seen_selection = Seen()
        self._seen_arrangement = Seen()
        header = RulerHeader(self.rows)
        self.setHorizontalHeader(header)
        self.setModel(self.rows)
        self.setItemDelegate(BindingDelegate(self, document, self.binding_at))
        self.setItemDelegateForColumn(self.rows.bar, RangeDelegate(self, self.rows))
        self.setIconSize(QSize(18, 18))
        self.setMouseTracking(True)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        for column, digits in enumerate(self.widths_in_digits):
            self.setColumnWidth(column, self.digits_wide(digits))
        self.selectionModel().selectionChanged.connect(self._select)
        document.editing_must_end.connect(self._end_drag)

    def digits_wide(self, count: float) -> int:
        return round(count * self.fontMetrics().horizontalAdvance("0" * 10) / 10)

    def selection(self) -> tuple[Any, ...]:
        """What stands for the selection: the same object until that changes."""
        raise NotImplementedError

    def chosen(self) -> Collection[int]:
        raise NotImplementedError

    def choose(self, indices: Collection[int]) -> None:
        raise NotImplementedError

    def arranged(self, project: Project, sort_column: int, descending: bool) -> list[int]:
        raise NotImplementedError

    def binding_at(self, row: int, column: int) -> Binding:
        raise NotImplementedError

    def name_of(self, at: int) -> str:
        raise NotImplementedError

    def with_range(self, project: Project, at: int, which: int, first: int, last: int | None) -> Project:
        raise NotImplementedError

    def add_range(self, at: int, floor: int) -> None:
        """A free floor was double-clicked."""

    def show_list(self, place: Place, *filters: object) -> None:
        """`filters` is whatever else `arranged` depends on."""
        project = self._document.project
        is_typing = self.state() == CellView.State.EditingState and self._document.owner is not None
        if is_typing and place == self.rows.place and len(project.at(place)) != len(self.rows.records):
            return  # typed steps add rows, and showing those now would close the editor
        order = self._order(project, place, filters)
        old_records = self.rows.records
        cursor = self.currentIndex()
        at_cursor = self.rows.order[cursor.row()] if cursor.isValid() else None
        self._syncing = True
        moved = self.rows.show(project, place, order)
        if self._seen_looks.differs(
            len(self.rows.records), self.rows.floors, project.endless, *self.rows.shared_looks()
        ):
            self.viewport().update()
            self.horizontalHeader().viewport().update()
        elif not moved:
            self._repaint_changes(old_records)
        if moved:
            self.executeDelayedItemsLayout()  # or the table would be painted twice
            self._seen_selection.forget()
        if self._seen_selection.differs(self.selection()):
            self._show_selection(at_cursor, max(0, cursor.column()))
        self._syncing = False

    def _order(self, project: Project, place: Place, filters: tuple[object, ...]) -> list[int]:
        """Rows keep their places during a gesture, and when a click on the table ends one."""
        header = self.horizontalHeader()
        sorting = header.sortIndicatorSection(), header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        same_rows = place == self.rows.place and len(project.at(place)) == len(self.rows.records)
        if same_rows and self._document.owner is not None:
            return self.rows.order
        rearranged = self._seen_arrangement.differs(*filters, *sorting)
        edited = self._seen_records.differs(project.at(place), project.archetypes, project.packs, project.tiers)
        if rearranged or not same_rows or (edited and not is_being_clicked(self)):
            return self.arranged(project, *sorting)
        return self.rows.order

    def _repaint_changes(self, old_records: Sequence[Any]) -> None:
        top = max(0, self.rowAt(0))
        height = self.verticalHeader().defaultSectionSize()
        for row, at in enumerate(self.rows.order[top : top + self.height() // height + 1], top):
            if old_records[at] is self.rows.records[at]:
                continue
            for column, field in enumerate(self.rows.fields):
                if self._drag is None or self.rows.follows_the_bars(field):
                    self.update(self.rows.index(row, column))

    def shown_selection(self) -> list[int]:
        """The rows of the chosen records that the filter lets through."""
        wanted = set(self.chosen())
        return [row for row, at in enumerate(self.rows.order) if at in wanted] if wanted else []

    def _show_selection(self, at_cursor: int | None, column: int) -> None:
        """The cursor stays with the record `at_cursor`, if that is selected."""
        rows = self.shown_selection()
        if rows == self.selected_rows():
            return
        selection = QItemSelection()
        last_column = self.rows.columnCount() - 1
        for first, last in unbroken_runs(rows):
            selection.select(self.rows.index(first, 0), self.rows.index(last, last_column))
        flags = QItemSelectionModel.SelectionFlag
        if rows:
            cursor_row = next((row for row in rows if self.rows.order[row] == at_cursor), rows[0])
            self.selectionModel().setCurrentIndex(self.rows.index(cursor_row, column), flags.NoUpdate)
            self.scrollTo(self.currentIndex())
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def _select(self) -> None:
        if not self._syncing:
            self.choose([self.rows.order[row] for row in self.selected_rows()])

    def edited_with(self, row: int, column: int) -> list[int]:
        """An edit in one of several selected rows goes to them all, unless it is of the first column, the name."""
        rows = self.selected_rows()
        return [self.rows.order[each] for each in (rows if row in rows and column else [row])]

    def ruler(self, row: int) -> Ruler:
        return Ruler(self.visualRect(self.rows.index(row, self.rows.bar)), self.rows.floors, self.rows.lowest_floor)

    def _grip(self, event: QMouseEvent) -> _Drag | None:
        index = self.indexAt(event.position().toPoint())
        if index.column() != self.rows.bar:
            return None
        at = self.rows.order[index.row()]
        ruler = self.ruler(index.row())
        spans = self.rows.spans(at)
        if grip := ruler.grip(spans, event.position().x()):
            which, part = grip
            return _Drag(at, which, part, spans[which], ruler, event.position().x())
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._document.finish_editing()
        self._before_click = self.chosen()
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._drag = self._grip(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            ends = drag.ruler.dragged(drag.span, drag.part, drag.start_x, event.position().x())
            label = f"Change floors of {self.name_of(drag.at)}"
            if ends == drag.span[:2]:
                self._document.preview(self, label, lambda project: project)
            else:
                self._document.preview(
                    self, label, lambda project: self.with_range(project, drag.at, drag.which, *ends)
                )
            return
        grip = self._grip(event)
        self.viewport().setCursor(_CURSORS[grip.part if grip else None])
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._end_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        on_bar = index.column() == self.rows.bar
        if index.isValid() and not on_bar and self.rows.order[index.row()] in self._before_click:
            self.choose(self._before_click)  # the first click narrowed it, but the edit is for them all
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            if index.flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(index)
        elif not on_bar:
            super().mouseDoubleClickEvent(event)
        elif self._grip(event):
            self.mousePressEvent(event)
        else:
            floor = self.ruler(index.row()).floor_at(event.position().x())
            self.add_range(self.rows.order[index.row()], max(1, min(floor, self.rows.floors)))

    def _end_drag(self) -> None:
        if self._drag:
            self.viewport().update()
        self._drag = None
        self._document.commit(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._drag:
            self._drag = None
            self._document.cancel(self)
        else:
            super().keyPressEvent(event)
