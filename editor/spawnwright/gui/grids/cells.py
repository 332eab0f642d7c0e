"""What all tables share: their look, editing in place, and copying cells out."""

import csv
import io
from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.forms.editors import ChoiceEdit, Editor, editor_for
from spawnwright.gui.keys import offers_backspace
from spawnwright.gui.widgets.controls import action
from spawnwright.gui.widgets.dialogs import pop_up

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Data = Qt.ItemDataRole
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable
LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_STEPS_DIGITS = 32
PADDING = "  "
"""After a figure, so that it stands clear of the text in the next column."""


class BindingDelegate(QStyledItemDelegate):
    """Edits a cell with the same live editors as a form."""

    def __init__(self, view: QWidget, document: Document, binding_at: Callable[[int, int], Binding | None]) -> None:
        super().__init__(view)
        self._document = document
        self._binding_at = binding_at
        self._editor: Editor | None = None
        document.editing_must_end.connect(self.close_editor)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        binding = self._binding_at(index.row(), index.column())
        assert binding is not None  # the model marks only such cells as editable
        self._editor = editor_for(self._document, binding, parent)
        self._editor.refresh()
        if isinstance(self._editor, ChoiceEdit):
            QTimer.singleShot(0, self._editor, self._editor.showPopup)
        return self._editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor reads the document itself."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """The editor has already previewed its value, which is committed when it closes."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        takes_steps = self._editor is not None and self._editor.binding.spec.kind == "steps"
        least = editor.fontMetrics().horizontalAdvance("0" * _STEPS_DIGITS) if takes_steps else 72
        rect = option.rect.adjusted(0, 0, max(0, least - option.rect.width()), 0)
        if viewport := editor.parentWidget():
            rect.moveRight(min(rect.right(), viewport.width() - 1))
        editor.setGeometry(rect)

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self._editor:
            self._editor = None
        editor.blockSignals(True)
        super().destroyEditor(editor, index)
        self._document.commit(editor)

    def close_editor(self) -> None:
        if self._editor is not None:
            self.closeEditor.emit(self._editor, QStyledItemDelegate.EndEditHint.NoHint)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        key = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if key == Qt.Key.Key_Escape:
            self._document.cancel(editor)
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close_editor()  # now: Qt would queue it, and the cell might be gone by then
            return True
        return super().eventFilter(editor, event)


class CellView(QTableView):
    """A table that says what to do next while it is empty. Its actions are its context menu."""

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.empty = empty
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        action(self, "Copy", self.copy, icon="content-copy")

    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return sorted({row for each in ranges for row in range(each.top(), each.bottom() + 1)})

    def copy(self) -> None:
        model = self.model()
        cells = [
            [(model.index(row, at).data() or "").removesuffix(PADDING) for at in range(model.columnCount())]
            for row in self.selected_rows()
        ]
        if cells:
            text = io.StringIO()
            csv.writer(text, "excel-tab", lineterminator="\n").writerows(cells)
            QApplication.clipboard().setText(text.getvalue())

    def event(self, event: QEvent) -> bool:
        if offers_backspace(event) and self._is_on_one_editable_cell():
            event.accept()
            return True
        return super().event(event)

    def _is_on_one_editable_cell(self) -> bool:
        return bool(self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable) and len(self.selected_rows()) <= 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editable = self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable
        editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Backspace) and editable and not editing:
            self.edit(self.currentIndex())
            if event.key() == Qt.Key.Key_Backspace and isinstance(editor := self.focusWidget(), QLineEdit):
                editor.clear()  # as in a spreadsheet
        else:
            super().keyPressEvent(event)

    def moveCursor(self, way: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab from an editor goes to the next cell that has one."""
        index = super().moveCursor(way, modifiers)
        step = {way.MoveNext: 1, way.MovePrevious: -1}.get(way)
        if step and index.isValid():
            columns = self.model().columnCount()
            cells = self.model().rowCount() * self.model().columnCount()
            start = index.row() * columns + index.column()
            later = (self.model().index(*divmod((start + step * at) % cells, columns)) for at in range(columns))
            shown = (each for each in later if not self.isColumnHidden(each.column()))
            return next((each for each in shown if each.flags() & Qt.ItemFlag.ItemIsEditable), index)
        return index

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), self.actions())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.faint())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(10, 0, -10, 0), flags, self.empty)
