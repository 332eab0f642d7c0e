"""Why the night in view is lost: what limits the player in view, and who leaks."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from spawnwright.analysis.siege.batch import Batch
from spawnwright.analysis.siege.bottleneck import Bottleneck, Cause, bottleneck_of
from spawnwright.analysis.siege.leaks import Leakers, Leaks, leaks_of
from spawnwright.engine.parts_used import has_several_portals
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.measurements import Reading, Subject
from spawnwright.gui.panels.figure_cells import figure_cell, mean_text, waste_text
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import label, tooltip
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.siege.map import PLOT
from spawnwright.model.siege.rules import Player
from spawnwright.model.text import counted, numbered

_HEADERS = ("Who leaks", ">Leaks", ">First at", ">Portal", ">Hp left")
_MOST_NAMED = 2
_LINES = 3
_AFTER_TYPING_MS = 150
_SENTENCES: dict[Cause, str] = {
    "gold": "Limit: gold. There is more to buy that would help, but only {unspent} gold is left.",
    "plots": "Limit: {plots}. Even with gold to spare, the towers that fit do not stop {who}.",
    "out of reach": "Limit: {plots}. No tower that hurts {who} can be built in range of its way.",
    "unhurt": "Limit: no tower hurts {who}.",
    "missed": "Limit: no tower hits {who}. Nearly all shots miss.",
    "hardly hurt": "Limit: the kinds of tower. There is room for more, but one more hardly helps against {who}.",
    "build list": "Limit: the build list. It leaves {unspent} gold unspent, and other purchases would hold the night.",
    "limits": "Limit: what this player may buy. Without its limits, and with enough gold, it would hold the night.",
    "spending": "Limit: how this player spends. It keeps {unspent} gold, which would have held the night.",
}
_METHOD = "To find the limit, a lost run is played again with more and more gold."


def _limit_text(project: Project, player: Player, bottleneck: Bottleneck, unspent: float) -> str:
    if bottleneck.cause == "build list" and not player.builds:
        return "Limit: this player builds nothing. Give it a skill or a build list on the Board page."
    names = [roster_of(project).require(name).label for name in bottleneck.archetypes]
    who = " or ".join(names[:_MOST_NAMED])
    if others := names[_MOST_NAMED:]:
        who = f"{', '.join(names[:_MOST_NAMED])} or {counted(len(others), 'other')}"
    plots = "plots" if any(PLOT in row for row in project.map.terrain) else "room to build"
    return _SENTENCES[bottleneck.cause].format(who=who, plots=plots, unspent=f"{unspent:,.0f}")


def _verdict(project: Project, player: Player, batch: Batch, number: int, progress: Progress) -> str:
    rules = project.siege
    bottleneck = bottleneck_of(project, player, batch, number, progress)
    if bottleneck is None:
        return f"{player.id} {'loses no heart in any run' if rules.hearts_carry else 'wins every run'}."
    runs = batch.results[:, number - 1]
    lost = runs[runs["hearts_lost"] >= rules.hearts_to_fail]
    limit = _limit_text(project, player, bottleneck, float((lost["gold_start"] - lost["gold_spent"]).mean()))
    outcome = "Costs hearts" if rules.hearts_carry else "Lost"
    return limit if len(lost) == len(runs) else f"{outcome} in {len(lost):,} of {len(runs):,} runs. {limit}"


def _details(leakers: Leakers | None, *, outdated: bool) -> list[Cell]:
    if leakers is None:
        return [Cell("–", tip="It leaks too rarely to show details.", faint=True)] * 3
    portals = ", ".join(map(str, leakers.portals[:2])) + "…" * (len(leakers.portals) > 2)
    when = "When the first one leaks, in a typical run. Click to see that on the board."
    share = f"{leakers.hp_share:.0%}" if leakers.hp_share >= 0.01 else "<1%"
    return [
        Cell(f"{leakers.first.time:.1f} s", tip=when, faint=outdated, link=True),
        Cell(
            portals, tip=f"From {numbered('portal', leakers.portals)}, most from {leakers.portals[0]}.", faint=outdated
        ),
        Cell(share, tip=f"{mean_text(leakers.hp)} hp left in a typical leak (the median).", faint=outdated),
    ]


class LeaksPanel(Panel):
    """The figures are those that the win rates ask for. The page refreshes it behind a tab too, for the marks."""

    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._measurements = bench.measurements
        self._finding_leaks = bench.worker.question(self._take_leaks, self._show_verdict, plays=True)
        self._finding_limit = bench.worker.question(self._show_verdict, self._show_verdict, plays=True)
        self._seen = Seen()
        self._seen_subject = Seen()
        self._names: list[str] = []
        self._leaks: Leaks | None = None
        self._is_current = False
        self.verdict = label(wrap=True)
        self.verdict.setMinimumHeight(_LINES * self.fontMetrics().lineSpacing())  # so that the rows hold still
        self.grid = Grid(self.document, "Leaks", _HEADERS)
        self.grid.clicked.connect(lambda index: self._watch_row(index.row()))
        self.grid.activated.connect(lambda index: self._watch_row(index.row()))
        self.setLayout(column(self.verdict, self.grid, grow=self.grid))
        self.document.opened.connect(self._seen_subject.forget)
        self.document.switched.connect(self._seen_subject.forget)

    @property
    def by_step(self) -> dict[Place, Leakers]:
        """Empty while it is out of date, since steps may have moved."""
        return self._leaks.by_step if self._leaks and self._is_current else {}

    @property
    def _player(self) -> Player:
        return players_of(self.project)[self.document.player or 0]

    @property
    def _subject(self) -> Subject:
        return Subject(self._player.id, (self.document.night or 0) + 1)

    @property
    def _reading(self) -> Reading | None:
        return None if self.document.night is None else self._measurements.reading(self._subject)

    def refresh(self) -> None:
        if self._seen_subject.differs(*self._subject):
            self._seen.forget()
            self._leaks = None
            self.verdict.clear()
        reading = self._reading
        is_final = reading is not None and reading.measurement.is_final and not reading.is_outdated
        if self._seen.differs(self.project, is_final):
            self._finding_leaks.cancel()
            self._finding_limit.cancel()
            self._is_current = False
            self.verdict.setEnabled(False)
            self.changed.emit()
            if reading and is_final:
                self._ask(reading.measurement.batch)
        if reading is None:
            self.verdict.clear()
        self._fill()

    def _ask(self, batch: Batch) -> None:
        about = (self.project, self._player, batch, self._subject.night or 1)
        self._finding_leaks.ask(partial(leaks_of, *about))
        self._finding_limit.ask(partial(_verdict, *about), _AFTER_TYPING_MS)
        self.verdict.setToolTip(tooltip(f"{_METHOD}\n{waste_text(self._player)}".strip()))

    def _fill(self) -> None:
        reading = self._reading
        number = self._subject.night or 1
        means = reading.measurement.night(number).leaks_by_archetype if reading else {}
        self._names = list(means)
        self.grid.set_column_shown(_HEADERS.index(">Portal"), has_several_portals(self.project))
        if self.document.night is None or self._measurements.trouble(self._subject):
            self.grid.empty = "No night to play."
        else:
            self.grid.empty = "Nobody leaks." if reading and self._is_current else "Playing…"
        self.grid.fill([self._row(reading, name, mean) for name, mean in means.items()] if reading else [])

    def _row(self, reading: Reading, name: str, mean: float) -> list[Cell]:
        count = figure_cell(reading, mean_text(mean), f"The mean of {reading.measurement.batch.basis}.")
        leakers = self._leaks.by_archetype.get(name) if self._leaks else None
        is_known = leakers or self._is_current
        details = _details(leakers, outdated=not self._is_current) if is_known else [Cell("…", faint=True)] * 3
        roster = roster_of(self.project)
        who = archetype_cell(roster.get(name), name)
        if leakers and (parent := roster.get(leakers.born_of)):
            who = replace(who, text=f"↳ {who.text}", tip=f"Most of those that leak are children of {parent.label}.")
        return [who, count, *details]

    def _take_leaks(self, leaks: Leaks) -> None:
        self._leaks = leaks
        self._is_current = True
        self._fill()
        self.changed.emit()

    def _show_verdict(self, text: str) -> None:
        self.verdict.setEnabled(True)
        self.verdict.setText(text)

    def _watch_row(self, row: int) -> None:
        if self._leaks and self._is_current and (leakers := self._leaks.by_archetype.get(self._names[row])):
            self.bench.leak_wanted.emit(leakers.first)
