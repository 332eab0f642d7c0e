"""A table of figures or of records, refilled on each refresh."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QWidget

from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.grids.cells import (
    EDITABLE,
    LEFT,
    PADDING,
    READ_ONLY,
    RIGHT,
    ROOT,
    BindingDelegate,
    CellView,
    Data,
    Index,
)
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import tooltip
from spawnwright.model.archetype import Archetype

_ROWS_MEASURED = 40
_AROUND_WRAPPED_LINES = 4


@dataclass(frozen=True)
class Cell:
    text: str = ""
    icon: QIcon | None = None
    tip: str = ""
    faint: bool = False
    link: bool = False
    binding: Binding | None = field(default=None, compare=False)


def archetype_cell(archetype: Archetype | None, archetype_id: str = "") -> Cell:
    if archetype is None:
        return Cell(archetype_id, theme.icon("alert-circle", theme.RED), f"There is no archetype '{archetype_id}'.")
    return Cell(archetype.label, picture(archetype))


def bound_cell(document: Document, binding: Binding, icon: QIcon | None = None) -> Cell:
    spec = binding.spec
    text = spec.text(binding.get(document.project))
    shown = f"{text}%" if text and spec.unit == "%" else text or spec.blank_text
    return Cell(shown, icon, f"{shown}\n{spec.tip}".strip(), faint=not text, binding=binding)


def _padded(text: str) -> str:
    """Qt drops plain spaces before a line break."""
    return text.replace("\n", "\N{NO-BREAK SPACE}" * len(PADDING) + "\n") + PADDING


class _GridModel(QAbstractTableModel):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self.headers: list[str] = []
        self.rows: Sequence[Sequence[Cell | str]] = []
        self.outdated = False

    def cell(self, row: int, column: int) -> Cell:
        cell = self.rows[row][column]
        return Cell(cell) if isinstance(cell, str) else cell

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headers)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if index.isValid() and self.cell(index.row(), index.column()).binding else READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.headers):
            return None
        if role == Data.TextAlignmentRole:
            return RIGHT if self.headers[section].startswith(">") else LEFT
        if role != Data.DisplayRole:
            return None
        header = self.headers[section]
        return _padded(header.removeprefix(">")) if header.startswith(">") else header

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        cell = self.cell(index.row(), index.column())
        if role == Data.DisplayRole:
            return _padded(cell.text) if self.headers[index.column()].startswith(">") else cell.text
        if role == Data.DecorationRole:
            return cell.icon
        if role == Data.ToolTipRole:
            return tooltip(cell.tip or cell.text)
        if role == Data.TextAlignmentRole:
            return RIGHT if self.headers[index.column()].startswith(">") else LEFT
        if cell.faint or self.outdated:
            return theme.faint()
        return theme.link() if cell.link else None


_ROLES = {Data.DisplayRole, Data.DecorationRole, Data.ToolTipRole, Data.TextAlignmentRole, Data.ForegroundRole}


class Grid(CellView):
    """A header that starts with > is for figures, set to the right. The `wide` column takes the room left."""

    picked = Signal()

    def __init__(self, document: Document, name: str, headers: Sequence[str], empty: str = "", wide: int = 0) -> None:
        super().__init__(name, empty)
        self._model = _GridModel(self)
        self._wide = wide
        self._fitted = 0
        self._expected: int | None = None
        self._empty_shown: str | None = None
        self._widths: list[int] = []
        self._document = document
        self._model.headers = list(headers)
        self.setModel(self._model)
        self.setItemDelegate(BindingDelegate(self, document, lambda row, at: self._model.cell(row, at).binding))
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.setIconSize(QSize(18, 18))
        self._filling = False
        self.fill([])

    def fill(
        self, rows: Sequence[Sequence[Cell | str]], headers: Sequence[str] | None = None, *, outdated: bool = False
    ) -> None:
        """Show other rows. The selection and any open editor stay."""
        model = self._model
        is_same = (rows, outdated) == (model.rows, model.outdated) and headers in (None, model.headers)
        if is_same and (rows or self.empty == self._empty_shown):
            model.rows = rows  # only the bindings can differ
            return
        self._empty_shown = self.empty
        self._filling = True
        model.outdated = outdated
        if headers is not None and list(headers) != model.headers:
            model.beginResetModel()
            model.headers = list(headers)
            model.rows = rows
            model.endResetModel()
        elif len(rows) > len(model.rows):
            model.beginInsertRows(ROOT, len(model.rows), len(rows) - 1)
            model.rows = rows
            model.endInsertRows()
        elif len(rows) < len(model.rows):
            model.beginRemoveRows(ROOT, len(rows), len(model.rows) - 1)
            model.rows = rows
            model.endRemoveRows()
        model.rows = rows
        self._filling = False
        self._widths = [self._width(column) for column in range(len(model.headers))]
        self._lay_out()
        self._fit_height()
        self.viewport().update()

    def _fit_height(self) -> None:
        if self._fitted:
            frame = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
            rows = len(self._model.rows) if self._expected is None else self._expected
            self.setFixedHeight(frame + self.verticalHeader().defaultSectionSize() * max(2, min(rows, self._fitted)))

    def expect_rows(self, count: int) -> None:
        """Take the room for figures that are still to come, so that nothing moves when they do."""
        self._expected = count
        self._fit_height()

    def mark_outdated(self) -> None:
        self._model.outdated = True
        self.viewport().update()

    def fit_rows(self, most: int) -> None:
        """Be as tall as the rows, up to so many."""
        self._fitted = most
        self._empty_shown = None
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fill([])

    def set_column_shown(self, column: int, is_shown: bool) -> None:
        if self.isColumnHidden(column) == is_shown:
            self.setColumnHidden(column, not is_shown)
            self._lay_out()

    def wrap_rows(self) -> None:
        """Let a row grow taller rather than cut the wide column short. For short tables."""
        self.verticalHeader().setMinimumSectionSize(self.verticalHeader().defaultSectionSize())
        self.setWordWrap(True)

    def _width(self, column: int) -> int:
        def measure(text: str) -> int:
            return max(map(self.fontMetrics().horizontalAdvance, text.split("\n")))

        count = len(self._model.rows)
        sample = range(count) if count <= _ROWS_MEASURED else (*range(_ROWS_MEASURED), count - 1)
        cells = (self._model.cell(row, column) for row in sample)
        widths = [
            measure(cell.text[:200]) + (cell.icon.actualSize(self.iconSize()).width() + 8 if cell.icon else 0)
            for cell in cells
        ]
        return min(260, max([measure(self._model.headers[column].removeprefix(">")), *widths])) + 16

    def _lay_out(self) -> None:
        shown = (width for column, width in enumerate(self._widths) if not self.isColumnHidden(column))
        spare = self.viewport().width() - sum(shown)
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, max(min(width, 70), width + spare) if column == self._wide else width)
        if self.wordWrap():
            for row in range(len(self._model.rows)):
                self.setRowHeight(row, self.sizeHintForRow(row) + _AROUND_WRAPPED_LINES)

    @property
    def typing(self) -> bool:
        """Whether a cell's editor is previewing, so that rows must keep their places."""
        return isinstance(self._document.owner, QWidget) and self.isAncestorOf(self._document.owner)

    def cell(self, row: int, column: int) -> Cell:
        return self._model.cell(row, column)

    @property
    def row(self) -> int | None:
        """The first selected row."""
        return next(iter(self.selected_rows()), None)

    def pick(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row, max(0, self.currentIndex().column())))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not getattr(self, "_filling", True):
            self.picked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def minimumSizeHint(self) -> QSize:
        return QSize(80, 56)
