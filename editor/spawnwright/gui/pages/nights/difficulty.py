"""Every night's headroom for the player in view."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.measurements import Subject
from spawnwright.gui.panels.figure_cells import MEANING, headroom_cell
from spawnwright.gui.workbench import Workbench


class Difficulty(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self._document = bench.document
        self._measurements = bench.measurements
        self._is_following = False
        self._measurements.changed.connect(self._announce)

    def _announce(self) -> None:
        if self._is_following:
            self.changed.emit()

    @property
    def _campaign(self) -> Subject:
        return Subject(players_of(self._document.project)[self._document.player or 0].id)

    def follow_project(self) -> None:
        self._is_following = True
        self._measurements.want(self, [self._campaign])

    def pause(self) -> None:
        self._is_following = False
        self._measurements.release(self)

    def cell(self, index: int) -> Cell:
        number = index + 1
        reading = self._measurements.reading(self._campaign._replace(night=number))
        if reading is None:
            reach = self._measurements.reach
            if trouble := self._measurements.trouble(self._campaign):
                return Cell("?", tip=trouble, faint=True)
            if reach and number > reach.last_night:
                return Cell("?" if reach.fault else "–", tip=reach.note, faint=True)
            return Cell("…", tip=MEANING, faint=True)
        cell = headroom_cell(reading, number, with_margin=False)
        is_lost = reading.measurement.headroom[number].value < 1
        return replace(
            cell, text=f"▼ {cell.text}" if is_lost else cell.text, tip=f"For {self._campaign.player}. {cell.tip}"
        )
