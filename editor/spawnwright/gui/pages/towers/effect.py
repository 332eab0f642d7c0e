"""Each night's figures for one player, and how the last edit moved them."""

from PySide6.QtGui import QHideEvent

from spawnwright.analysis.siege.edit_effect import NightChange
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.measurements import Reading, Stage, Subject
from spawnwright.gui.panels.figure_cells import (
    headroom_cell,
    headroom_change_cell,
    hearts_cell,
    hearts_change_cell,
    mean_text,
    state_text,
    wins_cell,
    wins_change_cell,
)
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice, hint, toggle
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench

_HEADERS = (">Night", ">Wins", ">Δ", ">Headroom", ">Δ", ">♥ lost", ">Δ")
_HEARTS_FIRST = (">Night", ">♥ lost", ">Δ", ">Headroom", ">Δ", ">Wins", ">Δ")
"""Where hearts carry over, a night that is always won may still cost many."""
_NO_NIGHTS = "Add a night to see who wins it."


def _cells(reading: Reading, number: int, change: NightChange | None, hearts_first: bool) -> list[Cell]:
    wins = [wins_cell(reading, number), wins_change_cell(change)]
    hearts = [hearts_cell(reading, number), hearts_change_cell(change)]
    first, last = (hearts, wins) if hearts_first else (wins, hearts)
    return [Cell(str(number)), *first, headroom_cell(reading, number), headroom_change_cell(change), *last]


class EffectPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        document = self.document
        self._measurements = bench.measurements
        self._measurements.changed.connect(self.invalidate)
        self._shown: list[int] = []
        self._player: Choice = Choice("Player", [], lambda: document.select_player(self._player.value), "Who defends.")
        self._only_changed = toggle(
            "Only changed nights", self.refresh, "Hide the nights that the last edit left alone."
        )
        self.grid = Grid(document, "Effect on each night", _HEADERS, _NO_NIGHTS, wide=-1)
        self.status = hint()
        title = row("Player", self._player, self._only_changed, grow=self._player)
        self.setLayout(column(title, self.grid, self.status, grow=self.grid))
        self.grid.picked.connect(self._picked)

    def refresh(self) -> None:
        project = self.project
        index = self.document.player or 0
        self._player.offer([(player.id, at) for at, player in enumerate(project.players or players_of(project)[:1])])
        self._player.show_value(index)
        subject = Subject(players_of(project)[index].id)
        self._measurements.want(self, [subject], Stage.COMPARED)
        reading = self._measurements.reading(subject) if project.night_count else None
        if reading:
            self._show(reading)
            return
        trouble = self._measurements.trouble(subject)
        self.grid.empty = "No win rates." if trouble else "Playing…" if project.night_count else _NO_NIGHTS
        self.status.setText(trouble)
        self._shown = []
        self.grid.fill([])

    def hideEvent(self, event: QHideEvent) -> None:
        self._measurements.release(self)

    def _show(self, reading: Reading) -> None:
        batch = reading.measurement.batch
        numbers = range(1, min(len(batch.nights), self.project.night_count) + 1)
        changes = {number: self._measurements.change(batch.player, number) for number in numbers}
        if self._only_changed.isChecked():
            changes = {
                number: change
                for number, change in changes.items()
                if change and (change.win_rate or change.headroom or change.hearts_lost)
            }
        self._shown = list(changes)
        state = state_text([reading])
        self.grid.empty = "Playing…" if state else "The last edit changed no night by more than chance."
        rules = self.project.siege
        rows = [_cells(reading, number, change, rules.hearts_carry) for number, change in changes.items()]
        self.grid.fill(rows, _HEARTS_FIRST if rules.hearts_carry else _HEADERS)
        reach = self._measurements.reach
        summary = (
            f"This player wins every night in {batch.finish_text} of {batch.basis}. "
            f"Δ: change since your last edit. ≈: about the same."
        )
        if rules.hearts_carry:
            summary = f"Ends with {mean_text(batch.hearts_left(len(batch.nights)))} of {rules.hearts} hearts. {summary}"
        self.status.setText(state or f"{reach.note if reach else ''} {summary}".strip())

    def _picked(self) -> None:
        if self.grid.row is not None:
            self.document.select_night(self._shown[self.grid.row] - 1)
