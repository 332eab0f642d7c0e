"""The changes of a proposal, each with a box that accepts it."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from spawnwright.analysis.tuning.changes import Change
from spawnwright.gui.grids.cells import PADDING
from spawnwright.gui.widgets.controls import describe, tooltip

_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FIGURE_COLUMNS = (1, 2)


class ChangeList(QTreeWidget):
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[QTreeWidgetItem, Change]] = []
        describe(self, "Proposed changes")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setHeaderLabels(["Change", f"Before{PADDING}", f"After{PADDING}"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in _FIGURE_COLUMNS:
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
            self.headerItem().setTextAlignment(column, _RIGHT)
        self.itemChanged.connect(lambda *_: self.ticked.emit())

    def fill(self, changes: list[Change]) -> None:
        """All are accepted at first."""
        self.clear()
        self._rows = []
        for change in changes:
            item = QTreeWidgetItem([change.what, change.before + PADDING, change.after + PADDING])
            self._rows.append((item, change))
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 8))
            item.setCheckState(0, _TICKS[True])
            item.setToolTip(0, tooltip(change.what))
            for column in _FIGURE_COLUMNS:
                item.setTextAlignment(column, _RIGHT)
        self.addTopLevelItems([item for item, _ in self._rows])

    @property
    def accepted(self) -> list[Change]:
        return [change for item, change in self._rows if item.checkState(0) == _TICKS[True]]

    def tick_all(self, accepted: bool) -> None:
        with QSignalBlocker(self):
            for item, _ in self._rows:
                item.setCheckState(0, _TICKS[accepted])
        self.ticked.emit()
