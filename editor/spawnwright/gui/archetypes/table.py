"""The table of archetypes, with its draggable floor ranges."""

from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from spawnwright.edits.archetypes import add_range, set_range
from spawnwright.engine.roster import roster_of
from spawnwright.engine.tiers import Span
from spawnwright.gui.archetypes.fields import field_binding
from spawnwright.gui.archetypes.range_bar import Part, RangeDelegate, Ruler, RulerHeader
from spawnwright.gui.archetypes.rows import BAR, FIELDS, RosterRows, arranged
from spawnwright.gui.document import Document
from spawnwright.gui.widgets.bindings import Binding
from spawnwright.gui.widgets.cells import BindingDelegate, CellView, Index
from spawnwright.gui.widgets.controls import is_being_clicked
from spawnwright.gui.widgets.panel import Seen
from spawnwright.model.project import Project

_WIDTHS_IN_DIGITS = (18, 15, 25, 5.3, 5.3, 8, 6, 5.3, 5.3, 10, 12)
_EMPTY = "No archetypes yet. Press Add, or drop a spreadsheet on the window."


@dataclass(frozen=True)
class _Drag:
    archetype_id: str
    which: int
    part: Part
    span: Span
    ruler: Ruler
    start_x: float


class RosterTable(CellView):
    deleted = Signal()
    duplicated = Signal()
    copied = Signal()
    pasted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__("Archetypes", _EMPTY)
        self._document, self.rows = document, RosterRows(self, document.project)
        self._drag: _Drag | None = None
        self._before_click: tuple[str, ...] = ()
        self._syncing, self._seen, self._seen_selection = False, Seen(), Seen()
        self._seen_arrangement = Seen()
        header = RulerHeader(self.rows)
        self.setHorizontalHeader(header)
        self.setModel(self.rows)
        self.setItemDelegate(BindingDelegate(self, document, self.binding_at))
        self.setItemDelegateForColumn(BAR, RangeDelegate(self, self.rows))
        self.setIconSize(QSize(18, 18))
        self.setMouseTracking(True)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setStretchLastSection(True)
        for column, digits in enumerate(_WIDTHS_IN_DIGITS):
            self.setColumnWidth(column, round(digits * self.fontMetrics().horizontalAdvance("0" * 10) / 10))
        self.selectionModel().selectionChanged.connect(self._select)
        document.settling.connect(self._end_drag)

    def delete(self) -> None:
        self.deleted.emit()

    def duplicate(self) -> None:
        self.duplicated.emit()

    def copy(self) -> None:
        self.copied.emit()

    def paste(self) -> None:
        self.pasted.emit()

    def refresh(self, search: str, tag: str | None) -> None:
        project = self._document.project
        order = self._order(project, search, tag)
        old = self.rows.project
        cursor = self.currentIndex()
        at_cursor = self.rows.order[cursor.row()] if cursor.isValid() else None
        self._syncing = True
        if self.rows.show(project, order):
            self.executeDelayedItemsLayout()  # or the table would be painted twice
            self._seen_selection.forget()
        else:
            self._repaint_changes(old, project)
        if self._seen_selection.differs(self._document.selected):
            self._show_selection(at_cursor, max(0, cursor.column()))
        self._syncing = False
        self.empty = "No archetype matches the search." if project.archetypes else _EMPTY

    def _order(self, project: Project, search: str, tag: str | None) -> list[int]:
        """Rows keep their places during a gesture, and when a click on the table ends one."""
        header = self.horizontalHeader()
        sorting = header.sortIndicatorSection(), header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        same_rows = len(project.archetypes) == len(self.rows.project.archetypes)
        if same_rows and self._document.owner is not None:
            return self.rows.order
        rearranged = self._seen_arrangement.differs(search, tag, *sorting)
        edited = self._seen.differs(project.archetypes, project.tiers)
        if rearranged or not same_rows or (edited and not is_being_clicked(self)):
            return arranged(project, search, tag, *sorting)
        return self.rows.order

    def _repaint_changes(self, old: Project, new: Project) -> None:
        if old.tiers is not new.tiers or old.floors != new.floors or len(old.archetypes) != len(new.archetypes):
            self.viewport().update()
            self.horizontalHeader().viewport().update()
            return
        top, height = max(0, self.rowAt(0)), self.verticalHeader().defaultSectionSize()
        for row, index in enumerate(self.rows.order[top : top + self.height() // height + 1], top):
            if old.archetypes[index] is not new.archetypes[index]:
                self.viewport().update(0, self.rowViewportPosition(row), self.viewport().width(), height)

    def shown_selection(self) -> list[int]:
        """The rows of the selected archetypes that the filter lets through."""
        index = roster_of(self.rows.project).index
        wanted = {index[archetype_id] for archetype_id in self._document.selected}
        return [row for row, at in enumerate(self.rows.order) if at in wanted] if wanted else []

    def _show_selection(self, at_cursor: int | None, column: int) -> None:
        """The cursor stays with the archetype whose roster index is `at_cursor`, if that is selected."""
        rows, selection = self.shown_selection(), QItemSelection()
        if rows == self.selected_rows():
            return
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            together = [row for _, row in run]
            selection.select(self.rows.index(together[0], 0), self.rows.index(together[-1], len(FIELDS) - 1))
        flags = QItemSelectionModel.SelectionFlag
        if rows:
            cursor_row = next((row for row in rows if self.rows.order[row] == at_cursor), rows[0])
            self.selectionModel().setCurrentIndex(self.rows.index(cursor_row, column), flags.NoUpdate)
            self.scrollTo(self.currentIndex())
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def _select(self) -> None:
        if not self._syncing:
            self._document.select([self.rows.archetype(row).id for row in self.selected_rows()])

    def binding_at(self, row: int, column: int) -> Binding:
        """An edit in one of several selected rows goes to them all."""
        rows = self.selected_rows()
        ids = [self.rows.archetype(each).id for each in (rows if row in rows and FIELDS[column] != "id" else [row])]
        return field_binding(lambda: ids, FIELDS[column])

    def ruler(self, row: int) -> Ruler:
        return Ruler(self.visualRect(self.rows.index(row, BAR)), self.rows.project.floors)

    def _spans(self, index: Index) -> list[Span]:
        return roster_of(self.rows.project).spans[self.rows.order[index.row()]]

    def _grip(self, event: QMouseEvent) -> _Drag | None:
        index, x = self.indexAt(event.position().toPoint()), event.position().x()
        if index.column() != BAR or not (grip := self.ruler(index.row()).grip(self._spans(index), x)):
            return None
        span = self._spans(index)[grip[0]]
        return _Drag(self.rows.archetype(index.row()).id, *grip, span, self.ruler(index.row()), x)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._document.settle()
        self._before_click = self._document.selected
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._drag = self._grip(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            ends = drag.ruler.dragged(drag.span, drag.part, drag.start_x, event.position().x())
            label = f"Change floors of {drag.archetype_id}"
            self._document.preview(
                self, label, lambda project: set_range(project, drag.archetype_id, drag.which, *ends)
            )
            return
        grip, cursors = self._grip(event), Qt.CursorShape
        self.viewport().setCursor(
            cursors.ArrowCursor
            if not grip
            else cursors.OpenHandCursor
            if grip.part == "whole"
            else cursors.SizeHorCursor
        )
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._end_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and index.column() != BAR and self.rows.archetype(index.row()).id in self._before_click:
            self._document.select(self._before_click)  # the first click narrowed it, but the edit is for them all
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.edit(index)
        elif index.column() != BAR:
            super().mouseDoubleClickEvent(event)
        elif self._grip(event):
            self.mousePressEvent(event)
        else:
            archetype_id, which = self.rows.archetype(index.row()).id, len(self._spans(index))
            floor = max(1, min(self.ruler(index.row()).floor_at(event.position().x()), self.rows.project.floors))
            self._document.edit(
                f"Add a range to {archetype_id}",
                lambda project: set_range(add_range(project, archetype_id), archetype_id, which, floor, floor),
            )

    def _end_drag(self) -> None:
        self._drag = None
        self._document.commit(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._drag:
            self._drag = None
            self._document.cancel(self)
        else:
            super().keyPressEvent(event)
