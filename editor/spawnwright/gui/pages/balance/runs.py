"""Batch runs of every player over every night."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.siege.batch import DEFAULT_RUNS, DEFAULT_SEED, Batch, NightFigures, Rank, simulate
from spawnwright.analysis.siege.first_look import affordable_runs
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.pages.balance.plots import GoldPlot, WinRatePlot
from spawnwright.gui.panels.job_bar import JobBar
from spawnwright.gui.panels.live_headroom import LiveHeadroom
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.places import night_place
from spawnwright.gui.widgets.controls import ViewNumber, button, label, primary, seed_field
from spawnwright.gui.widgets.layouts import boxed, column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.text import counted, percent_text

_HEADERS = (
    "Player",
    ">Night",
    ">Wins",
    "95% interval",
    ">Headroom",
    ">Δ",
    ">Start g",
    ">Spent g",
    ">Kill g",
    ">Bonus g",
    ">Leaks",
)
_NOT_ASKED = Cell("–", tip="Press Run for the headroom of each night.", faint=True)
_OUTDATED = "Outdated: the project has changed."


def _play(project: Project, runs: int, seed: int, progress: Progress) -> tuple[Project, list[Batch]]:
    players = players_of(project)
    return project, [
        simulate(
            project,
            player,
            runs=runs,
            seed=seed,
            progress=progress.part(index / len(players), (index + 1) / len(players)),
        )
        for index, player in enumerate(players)
    ]


def _row(player: str, night: NightFigures, headroom: list[Cell]) -> list[Cell | str]:
    gold = (f"{each:,.0f}" for each in (night.gold_start, night.gold_spent, night.gold_kills, night.gold_bonus))
    return [
        player,
        str(night.number),
        percent_text(night.win_rate),
        night.interval_text,
        *headroom,
        *gold,
        f"{night.mean_leaks:.2f}",
    ]


class RunsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.batches: list[Batch] = []
        self.played: Project | None = None
        self._seen = Seen()
        self._question = bench.worker.question(self._take, self._fail, plays=True)
        self._headroom = LiveHeadroom(bench, self)
        self._headroom.changed.connect(self._fill)
        self._seed = DEFAULT_SEED
        """Of the batch that was last asked for."""
        self._is_first_look = False
        """Whether that batch was cut short, because it started by itself."""
        self._is_headroom_owed = False
        self.runs = ViewNumber("Runs", 1, limits.RUNS, DEFAULT_RUNS, lambda: None, "Campaigns to play for each player.")
        self.seed = seed_field(DEFAULT_SEED, lambda: None)
        self.job = JobBar(self._question)
        self.rates = WinRatePlot()
        self.gold = GoldPlot()
        for plot in (self.rates, self.gold):
            plot.place_at = lambda x, y: night_place(self.project, x)
        self.grid = Grid(self.document, "Figures by player and night", _HEADERS, "No figures yet.")
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.picked.connect(self._show_choice)
        self.leaks = label(wrap=True)
        self.leaks.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the table above holds still
        self._replays = [
            button(
                f"{rank.title()} run",
                partial(self._replay, rank),
                "Open it in the preview. Runs rank by leaks.",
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
        parts = split("runs", (boxed(row(self.rates, self.gold)), 240), (self.grid, 250), down=True, grow=(0, 1))
        self.setLayout(
            column(
                controls,
                parts,
                self.leaks,
                row("Watch, for the selected row:", *self._replays, None),
                grow=parts,
                margin=4,
            )
        )
        self.document.opened.connect(partial(self._fail, ""))

    def refresh(self) -> None:
        if not self._seen.differs(self.project):
            if self._is_headroom_owed:
                self._ask_headroom()
            return
        self._question.cancel()
        self._headroom.outdate()
        self._is_headroom_owed = False
        self.grid.mark_outdated()
        self._set_notice(_OUTDATED if self.batches else "The figures appear here.")
        self._show_choice()
        runs = affordable_runs(self.project, self.runs.value())
        if runs and self.runs.value() <= DEFAULT_RUNS:
            self._start(runs, delay_ms=300)
        else:
            self.job.rest("Press Run; so long a batch does not start by itself.")
            self._set_notice(_OUTDATED if self.batches else "Press Run for the figures.")

    def hideEvent(self, event: QHideEvent) -> None:
        if self._headroom.busy:
            self._headroom.outdate()
            self._is_headroom_owed = True

    def _ask_headroom(self) -> None:
        self._is_headroom_owed = not self.isVisible()
        if self.isVisible() and self.played is self.project and not self._is_first_look:
            self._headroom.ask(players_of(self.project), range(1, self.project.night_count + 1), self._seed)

    def run(self) -> None:
        self._start(self.runs.value())

    def _start(self, runs: int, delay_ms: int = 0) -> None:
        self._is_first_look = runs < self.runs.value()
        self.job.start()
        self._seed = self.seed.value()
        self._question.ask(partial(_play, self.project, runs, self.seed.value()), delay_ms)

    def _set_notice(self, notice: str) -> None:
        for plot in (self.rates, self.gold):
            plot.notice = notice
            plot.redrawn()

    def _take(self, answer: tuple[Project, list[Batch]]) -> None:
        self.played, self.batches = answer
        remark = "Press Run for all, and headroom." if self._is_first_look else "Gold (g) and leaks are means."
        runs = counted(len(self.batches[0].seeds), "run")
        self.job.rest(f"{runs} for each simulated player. {remark}")
        self._set_notice("")
        self.rates.show_batches(self.batches)
        self.rates.mark_targets(self.played)
        self._ask_headroom()
        self._fill()
        if self.grid.row is None:
            self.grid.pick(0)
        self._show_choice()

    def _headroom_cells(self, player: str, number: int) -> list[Cell]:
        return [_NOT_ASKED, Cell()] if self._is_first_look else self._headroom.cells(player, number)

    def _fill(self) -> None:
        self.grid.fill(
            [
                _row(batch.player, night, self._headroom_cells(batch.player, night.number))
                for batch in self.batches
                for night in batch.nights
            ]
        )

    def _fail(self, message: str) -> None:
        self._headroom.outdate()
        self.played = None
        self.batches = []
        self.job.rest("")
        self._set_notice(message)
        self.rates.show_batches([])
        self.rates.show_targets([])
        self.grid.fill([])
        self._show_choice()

    def _choice(self) -> tuple[int, int]:
        """The player's index and the night's."""
        return divmod(self.grid.row or 0, len(self.batches[0].nights))

    def _show_choice(self) -> None:
        self.leaks.clear()
        if not self.batches:
            self.gold.show_batch(None)
        else:
            player, night = self._choice()
            batch = self.batches[player]
            self.gold.show_batch(batch)
            leaked = list(batch.nights[night].leaks_by_archetype.items())
            listed = ", ".join(f"{name} {mean:.2g}" for name, mean in leaked[:20]) + "…" * (len(leaked) > 20)
            self.leaks.setText(
                f"{batch.player} wins every night in {percent_text(batch.finish_rate)} of the runs. "
                f"On night {night + 1} enemies get {batch.nights[night].furthest:.0%} of the way.\n"
                f"Leaks a run by archetype, {batch.player} on night {night + 1}: {listed or 'none'}"
            )
        for each in self._replays:
            each.setEnabled(self.played is self.project and self.grid.row is not None)

    def _replay(self, rank: Rank) -> None:
        player, night = self._choice()
        self.document.select_player(player)
        self.document.select_night(night)
        self.bench.replayed.emit(self.batches[player].seed_of(rank, night + 1))
