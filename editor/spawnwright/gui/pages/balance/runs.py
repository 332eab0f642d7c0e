"""Batch runs of every player over every night."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.siege.batch import DEFAULT_SEED, Batch, NightFigures, Rank
from spawnwright.analysis.siege.edit_effect import NightChange
from spawnwright.analysis.siege.measurement import Measurement, measure
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.measurements import Reading, Stage, Subject
from spawnwright.gui.pages.balance.plots import GoldPlot, HeartsPlot, WinRatePlot
from spawnwright.gui.panels.figure_cells import (
    OUTDATED,
    headroom_cell,
    headroom_change_cell,
    hearts_cell,
    marked,
    state_text,
    wins_cell,
)
from spawnwright.gui.panels.job_bar import JobBar
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.places import night_place
from spawnwright.gui.widgets.controls import ViewNumber, button, label, primary, seed_field
from spawnwright.gui.widgets.layouts import boxed, column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.targets import WinRateTarget

_HEADERS = (
    "Player",
    ">Night",
    ">Wins",
    "95% interval",
    ">Headroom",
    ">Δ",
    ">Gold at start",
    ">Gold spent",
    ">From kills",
    ">Bonus",
    ">Leaks",
)
_HEARTS_FIRST = (*_HEADERS[:2], ">♥ lost", *_HEADERS[2:])
"""Where hearts carry over, a night that is always won may still cost many."""
_OUTDATED = "Outdated: the project has changed."
_RUNS_TIP = (
    "How many times each player plays the campaign. With the usual number, the figures match those on the other pages."
)


def _play(project: Project, runs: int, seed: int, progress: Progress) -> tuple[Project, list[Measurement]]:
    players = players_of(project)
    nights = range(1, project.night_count + 1)
    parts = (progress.part(index / len(players), (index + 1) / len(players)) for index in range(len(players)))
    return project, [
        measure(project, player, nights, seed, part, runs=runs) for player, part in zip(players, parts, strict=True)
    ]


def _row(reading: Reading, night: NightFigures, change: NightChange | None, hearts_first: bool) -> list[Cell | str]:
    batch = reading.measurement.batch
    gold = (f"{each:,.0f}" for each in (night.gold_start, night.gold_spent, night.gold_kills, night.gold_bonus))
    return [
        batch.player,
        str(night.number),
        *([hearts_cell(reading, night.number)] if hearts_first else []),
        wins_cell(reading, night.number),
        Cell(night.interval_text if reading.measurement.is_final else "provisional", faint=reading.is_outdated),
        headroom_cell(reading, night.number),
        headroom_change_cell(change),
        *(Cell(text, faint=reading.is_outdated) for text in (*gold, batch.mean_text(night.mean_leaks))),
    ]


class RunsPanel(Panel):
    """Shows the figures that all pages share, until Run plays other runs."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.batches: list[Batch] = []
        self._rows: list[tuple[Reading, int]] = []
        self._own: tuple[Project, list[Measurement]] | None = None
        """What Run last played, if it was given a number of runs or another seed."""
        self._failure = ""
        self._is_cancelled = False
        self._seen = Seen()
        self._measurements = bench.measurements
        self._measurements.changed.connect(self.invalidate)
        self._question = bench.worker.question(self._take, self._fail, plays=True)
        self.runs = ViewNumber("Runs", 0, limits.RUNS, 0, lambda: None, _RUNS_TIP)
        self.runs.setSpecialValueText("usual")
        self.seed = seed_field(DEFAULT_SEED, lambda: None)
        self.job = JobBar(self._question)
        self.job.stop.clicked.connect(self._note_cancel)
        self.hearts = HeartsPlot()
        self.hearts.hide()
        self.rates = WinRatePlot()
        self.gold = GoldPlot()
        for plot in (self.hearts, self.rates, self.gold):
            plot.place_at = lambda x, y: night_place(self.project, x)
        self.grid = Grid(self.document, "Figures by player and night", _HEADERS, "No figures yet.", wide=-1)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.picked.connect(self._show_choice)
        self.leaks = label(wrap=True)
        self.leaks.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the table above holds still
        self._replays = [
            button(
                f"{rank.title()} run",
                partial(self._replay, rank),
                "Open it in the preview. Runs rank by hearts lost, and then by gold from kills.",
                "play",
            )
            for rank in get_args(Rank)
        ]
        controls = row(
            "Runs",
            self.runs,
            "Seed",
            self.seed,
            primary(button("Run", self.run, "Play the batch.", "play")),
            self.job,
            grow=self.job,
        )
        parts = split(
            "runs", (boxed(row(self.hearts, self.rates, self.gold)), 240), (self.grid, 250), down=True, grow=(0, 1)
        )
        self.setLayout(
            column(
                controls,
                parts,
                self.leaks,
                row("Watch the selected night:", *self._replays, None),
                grow=parts,
                margin=4,
            )
        )

    def refresh(self) -> None:
        if self._seen.differs(self.project):
            self._question.cancel()
            self._own = None
            self._failure = ""
            self._is_cancelled = False
        subjects = [Subject(player.id) for player in players_of(self.project)] if self.project.night_count else []
        if self._own:
            self._measurements.release(self)
            self._show([Reading(each) for each in self._own[1]], "")
            return
        self._measurements.want(self, subjects, Stage.COMPARED)
        trouble = self._failure or next(filter(None, map(self._measurements.trouble, subjects)), "")
        self._show([self._measurements.reading(subject) for subject in subjects], trouble)

    def hideEvent(self, event: QHideEvent) -> None:
        self._measurements.release(self)

    def _note_cancel(self) -> None:
        self._is_cancelled = True

    def run(self) -> None:
        self._is_cancelled = False
        self._failure = ""
        if self.project.night_count and (self.runs.value() or self.seed.value() != DEFAULT_SEED):
            self.job.start()
            self._question.ask(partial(_play, self.project, self.runs.value(), self.seed.value()))
        else:
            self._question.cancel()
            self._own = None
            self._measurements.go_to_the_end()

    def _take(self, answer: tuple[Project, list[Measurement]]) -> None:
        self._own = answer
        self.invalidate()

    def _fail(self, message: str) -> None:
        self._own = None
        self._failure = message
        self.invalidate()

    def _remark(self) -> str:
        reach = None if self._own else self._measurements.reach
        if reach and reach.note:
            return reach.note + " Press Run to simulate all of it." * reach.is_cut_short
        basis = " or ".join(dict.fromkeys(batch.basis for batch in self.batches))
        return f"{basis} for each simulated player. Gold and leaks are averages."

    def _show(self, readings: list[Reading | None], trouble: str) -> None:
        known = [reading for reading in readings if reading]
        state = state_text(readings) if readings else "The figures appear here."
        self.batches = [reading.measurement.batch for reading in known]
        if not self._question.busy and not self._is_cancelled:
            self.job.rest(trouble or state or self._remark())
        for plot in (self.hearts, self.rates, self.gold):
            plot.notice = _OUTDATED if state == OUTDATED else "" if known else trouble or state
        provisional = {each.measurement.batch.player for each in known if not each.measurement.is_final}
        carry = self.project.siege.hearts_carry
        # Only one has room, and targets on win rates are drawn on theirs.
        plots_hearts = carry and not any(isinstance(target, WinRateTarget) for target in self.project.targets)
        self.hearts.setVisible(plots_hearts)
        self.rates.setVisible(not plots_hearts)
        self.hearts.show_batches(self.batches if plots_hearts else [], provisional)
        self.rates.show_batches(self.batches, provisional)
        self.rates.mark_targets(self.project)
        self._rows = [(reading, number) for reading in known for number in reading.measurement.headroom]
        self.grid.fill(
            [
                _row(reading, reading.measurement.night(number), self._change(reading, number), carry)
                for reading, number in self._rows
            ],
            _HEARTS_FIRST if carry else _HEADERS,
        )
        if self._rows and self.grid.row is None:
            self.grid.pick(0)
        self._show_choice()

    def _change(self, reading: Reading, number: int) -> NightChange | None:
        return None if self._own else self._measurements.change(reading.measurement.batch.player, number)

    def _choice(self) -> tuple[Reading, int]:
        """The player's figures and the night's number."""
        return self._rows[min(self.grid.row or 0, len(self._rows) - 1)]

    def _show_choice(self) -> None:
        self.leaks.clear()
        can_replay = False
        if not self._rows:
            self.gold.show_batch(None)
        else:
            reading, number = self._choice()
            batch = reading.measurement.batch
            night = reading.measurement.night(number)
            self.gold.show_batch(batch)
            leaked = list(night.leaks_by_archetype.items())
            listed = ", ".join(f"{name} {mean:.2g}" for name, mean in leaked[:20]) + "…" * (len(leaked) > 20)
            self.leaks.setText(
                f"{batch.player} wins every night in {marked(reading, batch.finish_text)} of the runs. "
                f"On night {number} enemies get {night.furthest:.0%} of the way.\n"
                f"Leaks per run for {batch.player} on night {number}: {listed or 'none'}"
            )
            can_replay = reading.measurement.is_final and not reading.is_outdated and self.grid.row is not None
        for each in self._replays:
            each.setEnabled(can_replay)

    def _replay(self, rank: Rank) -> None:
        reading, number = self._choice()
        batch = reading.measurement.batch
        self.document.select_player([player.id for player in players_of(self.project)].index(batch.player))
        self.document.select_night(number - 1)
        self.bench.replayed.emit(batch.seed_of(rank, number))
