"""The undo history, by name. Choosing a step goes back or forward to it."""

from PySide6.QtWidgets import QAbstractItemView

from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench


class History(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self.grid = Grid(self.document, "Undo history", ("Step",))
        self.grid.horizontalHeader().hide()
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.picked.connect(self._picked)
        self.setLayout(column(self.grid))

    def refresh(self) -> None:
        history = self.document.history
        position = self.document.position
        if self._seen.differs(history, position):
            self.grid.fill([[Cell(step.label, faint=index > position)] for index, step in enumerate(history)])
            self.grid.pick(position)

    def _picked(self) -> None:
        if self.grid.row is not None and self.grid.row != self.document.position:
            self.document.go_to(self.grid.row)
