"""Each player's win rate and headroom on the night in view, refreshed after every edit."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent

from spawnwright.analysis.siege.batch import DEFAULT_RUNS, NightFigures, simulate
from spawnwright.analysis.siege.edit_effect import earlier_nights, earlier_players
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.pages.nights.target_bands import Standing, TargetBands
from spawnwright.gui.panels.last_edit import LastEdit
from spawnwright.gui.panels.live_headroom import LiveHeadroom
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import heading, hint, label
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, NightTarget
from spawnwright.model.text import percent_text

_HEADERS = ("Player", ">Wins", ">Δ", ">Headroom", ">Δ")
_RUNS = (40, 300, DEFAULT_RUNS)
_LATE_NIGHT = 100
_FIRST_RUNS_OF_A_LATE_NIGHT = 5  # each run plays all the nights before it too


@dataclass(frozen=True)
class _Answer:
    runs: int
    rows: list[tuple[str, NightFigures, NightFigures | None]]
    """For each player, the night now and before the edit, on the same seeds."""


def _measure(now: Project, before: Project | None, night: int, runs: int, progress: Progress) -> _Answer:
    earlier_night = earlier_nights(before, now).get(night + 1) if before else None
    players_before = earlier_players(before, now) if before else {}
    rows = []
    for each in players_of(now):
        batch = simulate(now, each, last_night=night + 1, runs=runs, progress=progress)
        past = None
        if before and earlier_night is not None and batch.player in players_before:
            player = players_before[batch.player]
            with suppress(DesignError):
                past = simulate(before, player, last_night=earlier_night, runs=runs, progress=progress).nights[-1]
        rows.append((batch.player, batch.nights[-1], past))
    return _Answer(runs, rows)


def _change(now: NightFigures, before: NightFigures | None) -> Cell:
    if before is None:
        return Cell()
    points = (now.win_rate - before.win_rate) * 100
    tip = (
        f"Before the last edit, on the same seeds: {percent_text(before.win_rate)} won, "
        f"{before.mean_leaks:.1f} leaks a run. The change is in percentage points."
    )
    if not points:
        return Cell("0", tip=tip, faint=True)
    arrow = "▲" if points > 0 else "▼"
    return Cell(f"{arrow}{abs(points):.1f}", tip=tip)


class WinRates(Panel):
    started = Signal()
    settled = Signal()
    """Nothing more is being played for the night in view."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._last_edit = LastEdit(self.document, self)
        self._question = bench.worker.question(self._show, self._fail, plays=True)
        self.runs = 0
        """How many runs the figures rest on; 0 while they are outdated."""
        self._answer: _Answer | None = None
        self.headroom = LiveHeadroom(bench, self)
        self.headroom.changed.connect(self._take_headroom)
        self.grid = Grid(self.document, "Win rates", _HEADERS, "Add a night to see who wins it.")
        self.grid.fit_rows(5)
        self.grid.picked.connect(self._picked)
        self._status = hint()
        self.targets = TargetBands()
        self.detail = label(wrap=True)
        self.detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that what is under it holds still
        self.setLayout(column(heading("Simulated players"), self.grid, self.targets, self.detail, self._status))
        self.document.opened.connect(self._forget)

    def _forget(self) -> None:
        self._answer = None
        self.grid.fill([])
        self.targets.show_standings([])

    def refresh(self) -> None:
        self._show_detail()
        if not self._seen.differs(self.project, self.document.night):
            self._announce_if_settled()
            return
        self.started.emit()
        self.grid.expect_rows(len(players_of(self.project)))
        self.targets.expect_rows(len(self._targets_in_view()))
        self.runs = 0
        self.targets.setEnabled(False)
        self.headroom.outdate()
        self.detail.setEnabled(False)
        if self.document.night is None:
            self._question.cancel()
            self._fail("")
            return
        self.grid.mark_outdated()
        self.grid.empty = "Playing…"
        self._status.setText("Outdated: playing…" if self.grid.model().rowCount() else "")
        self._ask(_FIRST_RUNS_OF_A_LATE_NIGHT if self.document.night >= _LATE_NIGHT else _RUNS[0])

    def hideEvent(self, event: QHideEvent) -> None:
        if self._question.busy or self.headroom.busy:
            self._question.cancel()
            self.headroom.outdate()
            self._seen.forget()

    def _ask(self, runs: int) -> None:
        before = self._last_edit.before
        self._question.ask(partial(_measure, self.project, before, self.document.night or 0, runs))

    def _show(self, answer: _Answer) -> None:
        is_first = not self.runs
        self._answer = answer
        self.runs = answer.runs
        self._fill(answer)
        self.detail.setEnabled(True)
        self._show_detail()
        refining = ", refining…" if answer.runs < DEFAULT_RUNS else "."
        self._status.setText(f"Δ is the last edit. {answer.runs:,} runs each{refining}")
        if is_first:
            self.headroom.ask(players_of(self.project), [(self.document.night or 0) + 1])
        else:
            self._refine()
        self._announce_if_settled()

    def _announce_if_settled(self) -> None:
        if self.isVisible() and not (self._question.busy or self.headroom.busy):
            self.settled.emit()

    def _take_headroom(self) -> None:
        """The win rates are refined once every player has a rough headroom, since the two share the cores."""
        if self._answer:
            self._fill(self._answer)
            if len(self.headroom.effects) == len(self._answer.rows) or not self.headroom.busy:
                self._refine()
        self._announce_if_settled()

    def _refine(self) -> None:
        finer = [runs for runs in _RUNS if runs > self.runs]
        if finer and not self._question.busy:
            self._ask(finer[0])

    def _fill(self, answer: _Answer) -> None:
        rows = []
        for player, now, before in answer.rows:
            wins = Cell(percent_text(now.win_rate), tip=f"95% interval: {now.interval_text}")
            rows.append([Cell(player), wins, _change(now, before), *self.headroom.cells(player, now.number)])
        self.grid.fill(rows)
        self.targets.show_standings(self._standings(answer))
        self.targets.setEnabled(True)

    def _targets_in_view(self) -> list[NightTarget]:
        number = (self.document.night or 0) + 1
        return [each for each in self.project.targets if isinstance(each, NightTarget) and each.night == number]

    def _standings(self, answer: _Answer) -> list[Standing]:
        number = (self.document.night or 0) + 1
        win_rates = {player: now.win_rate for player, now, _ in answer.rows}
        standings = []
        for target in self._targets_in_view():
            if target.player not in win_rates:
                continue
            if not isinstance(target, HeadroomTarget):
                standings.append(Standing(target, win_rates[target.player]))
            elif effect := self.headroom.effects.get((target.player, number)):
                standings.append(Standing(target, effect.now.value))
        return standings

    def _show_detail(self) -> None:
        index = self.document.player or 0
        if self._answer is None or index >= len(self._answer.rows):
            self.detail.clear()
            return
        player, night, _ = self._answer.rows[index]
        self.detail.setText(
            f"{player}: {night.mean_leaks:.1f} leaks, and enemies get {night.furthest:.0%} of the way. "
            f"Wins every night so far in {percent_text(night.finish_rate)}."
        )

    def _fail(self, message: str) -> None:
        self._answer = None
        self.detail.clear()
        self.grid.empty = "No win rates." if message else "Add a night to see who wins it."
        self.grid.fill([])
        self._status.setText(message)
        self.targets.show_standings([])
        self._announce_if_settled()

    def _picked(self) -> None:
        if self.grid.row is not None:
            self.document.select_player(self.grid.row)
