"""Each player's win rate and headroom on the night in view, refreshed after every edit."""

from PySide6.QtGui import QHideEvent

from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.measurements import Reading, Stage, Subject
from spawnwright.gui.pages.nights.target_bands import Standing, TargetBands
from spawnwright.gui.panels.figure_cells import (
    headroom_cell,
    headroom_change_cell,
    hearts_cell,
    hearts_change_cell,
    marked,
    mean_text,
    state_text,
    wins_cell,
    wins_change_cell,
)
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import heading, hint, label
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.targets import HeadroomTarget, NightTarget

_HEADERS = ("Player", ">Wins", ">Δ", ">Headroom", ">Δ")
_HEARTS_FIRST = ("Player", ">♥ lost", ">Δ", ">Headroom", ">Δ")
"""Where hearts carry over, a night that is always won may still cost many."""


class WinRates(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._measurements = bench.measurements
        self._measurements.changed.connect(self.invalidate)
        self.grid = Grid(self.document, "Win rates", _HEADERS, "Add a night to see who wins it.")
        self.grid.fit_rows(5)
        self.grid.picked.connect(self._picked)
        self._status = hint()
        self.targets = TargetBands()
        self.detail = label(wrap=True)
        self.detail.setMinimumHeight(3 * self.fontMetrics().lineSpacing())  # so that what is under it holds still
        self.setLayout(column(heading("Simulated players"), self.grid, self.targets, self.detail, self._status))

    @property
    def _subjects(self) -> list[Subject]:
        night = self.document.night
        return [] if night is None else [Subject(player.id, night + 1) for player in players_of(self.project)]

    @property
    def is_up_to_date(self) -> bool:
        """Whether every player has figures of the project as it is, if only provisional ones."""
        return all(each and not each.is_outdated for each in map(self._measurements.reading, self._subjects))

    @property
    def is_final(self) -> bool:
        return all(map(self._measurements.is_final, self._subjects))

    def hideEvent(self, event: QHideEvent) -> None:
        self._measurements.release(self)

    def refresh(self) -> None:
        subjects = self._subjects
        number = (self.document.night or 0) + 1
        self._measurements.want(self, subjects, Stage.COMPARED)
        readings = {subject.player: self._measurements.reading(subject) for subject in subjects}
        trouble = next(filter(None, map(self._measurements.trouble, subjects)), "")
        targets = [each for each in self.project.targets if isinstance(each, NightTarget) and each.night == number]
        self.grid.expect_rows(len(players_of(self.project)))
        self.targets.expect_rows(len(targets))
        if not subjects or (trouble and not any(readings.values())):
            self.grid.empty = "No win rates." if trouble else "Add a night to see who wins it."
            self.grid.fill([])
            self._status.setText(trouble)
        else:
            rows = [self._row(player, reading, number) for player, reading in readings.items()]
            self.grid.fill(rows, _HEARTS_FIRST if self.project.siege.hearts_carry else _HEADERS)
            self._status.setText(
                trouble or state_text([*readings.values()]) or "Δ: change since your last edit. ≈: about the same."
            )
        self._show_targets(targets, readings)
        self._show_detail(list(readings.values()), number)

    def _row(self, player: str, reading: Reading | None, number: int) -> list[Cell]:
        if reading is None:
            trouble = self._measurements.trouble(Subject(player, number))
            unknown = Cell("?" if trouble else "…", tip=trouble, faint=True)
            return [Cell(player), unknown, Cell(), unknown, Cell()]
        change = self._measurements.change(player, number)
        carry = self.project.siege.hearts_carry
        return [
            Cell(player),
            hearts_cell(reading, number) if carry else wins_cell(reading, number),
            hearts_change_cell(change) if carry else wins_change_cell(change),
            headroom_cell(reading, number),
            headroom_change_cell(change),
        ]

    def _show_targets(self, targets: list[NightTarget], readings: dict[str, Reading | None]) -> None:
        standings = []
        for target in targets:
            if reading := readings.get(target.player):
                measured = reading.measurement
                is_headroom = isinstance(target, HeadroomTarget)
                value = measured.headroom[target.night].value if is_headroom else measured.night(target.night).win_rate
                standings.append(Standing(target, value, measured.is_final))
        self.targets.show_standings(standings)
        self.targets.setEnabled(self.is_up_to_date)

    def _show_detail(self, readings: list[Reading | None], number: int) -> None:
        index = self.document.player or 0
        if index >= len(readings) or not (reading := readings[index]):
            self.detail.clear()
            return
        batch = reading.measurement.batch.up_to(number)
        night = batch.nights[-1]
        self.detail.setEnabled(not reading.is_outdated)
        rules = self.project.siege
        if rules.hearts_carry:
            lost, left = (
                marked(reading, mean_text(each)) for each in (night.mean_hearts_lost, batch.hearts_left(number))
            )
            outcome = f"{batch.player} loses {lost} ♥, and has {left} of {rules.hearts} left."
        else:
            leaks = marked(reading, mean_text(night.mean_leaks))
            outcome = (
                f"{batch.player}: {leaks} leaks, and enemies get {marked(reading, f'{night.furthest:.0%}')} of the way."
            )
        runs = f"{marked(reading, batch.finish_text)} of runs win" if batch.finish_rate else "No run wins"
        self.detail.setText(f"{outcome} {runs} every night up to this one.")

    def _picked(self) -> None:
        if self.grid.row is not None:
            self.document.select_player(self.grid.row)
