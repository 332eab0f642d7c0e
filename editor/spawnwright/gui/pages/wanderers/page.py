"""Wanderers: the settings, what they mean exactly, and a level to watch them on."""

import math
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from spawnwright.analysis.dungeon.wanderer_sample import RESTS, Sample, sample_rests
from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.engine.dungeon import wanderer_odds
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.dungeon.floors import FloorTable, table_for
from spawnwright.engine.dungeon.wanderer_odds import Arrival
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.pages.wanderers.curve import CurvePlot
from spawnwright.gui.pages.wanderers.dungeon import DungeonPanel
from spawnwright.gui.pages.wanderers.figures import FigurePlot
from spawnwright.gui.pages.wanderers.settings import WandererSettings
from spawnwright.gui.pages.wanderers.timer import TimerPlot
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.target_marks import mark_of, targets_of
from spawnwright.gui.widgets.controls import ViewNumber, label, toggle
from spawnwright.gui.widgets.layouts import boxed, column, row, scrolled, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.wanderers import Timer, Wanderers
from spawnwright.model.targets import RiskTarget
from spawnwright.model.text import percent_text, spans_text

_MOST_TURNS = 3000


class WanderersPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._seen_sample = Seen()
        self._sample: Sample | None = None
        self._question = bench.worker.question(self._take_sample, self.document.refused.emit)
        self._seen_timer = Seen()
        form = WandererSettings(bench)
        settings = scrolled(form)
        settings.setMinimumWidth(form.forms_width + 28)

        self.floor = ViewNumber("Floor", 1, limits.FLOORS, 1, self._redraw, "The depth for the figures and the level.")
        self.turns = ViewNumber("Turns shown", 10, _MOST_TURNS, 500, self._redraw, "How far the plots run.")
        self.rogue = toggle(
            "Rogue 1980", self._redraw, "Compare with the original Rogue: a 1% chance on every turn, with no limit."
        )
        self.simulated = toggle(
            "Simulated sample", self._redraw, f"Overlay {RESTS} simulated rests with their 95% band."
        )
        self.summary = label(wrap=True)
        self.curve = CurvePlot(self.document)
        self.timer = TimerPlot(self.document)
        self.risk = FigurePlot(
            "Cumulative risk",
            "Turns of rest",
            "At least one (%)",
            wanderer_odds.risks,
            "At least one within {} turns: ",
        )
        self.wait = FigurePlot(
            "The wait", "Turns until the first", "Probability (%)", wanderer_odds.waits, "The first comes on turn {}: "
        )
        self.alive = FigurePlot(
            "Number alive",
            "Turns of rest",
            "Expected alive",
            wanderer_odds.expected_alive,
            "Alive after {} turns, if none dies: ",
        )
        for plot in (self.curve, self.timer, self.risk, self.wait, self.alive):
            plot.place_at = lambda x, y: ("wanderers", "timer" if self.project.wanderers.timer else "base_chance")
        self.who = Grid(self.document, "Who comes", ("Who", ">Chance"), "Nobody can come on this floor.")
        figures: list[QWidget] = [self.risk, self.wait, self.alive, self.who]
        self._figures = tabs("Exact figures", {each.accessibleName(): each for each in figures})
        self._figures.currentChanged.connect(self._redraw)
        self.dungeon = DungeonPanel(bench, self.floor.value)

        plots = split("wanderer plots", (boxed(column(self.curve, self.timer)), 480), (self._figures, 480), grow=(0, 1))
        controls = row("Floor", self.floor, "Turns shown", self.turns, self.rogue, self.simulated, None)
        upper = boxed(column(controls, plots, self.summary, grow=plots))
        centre = split("wanderer rows", (upper, 340), (self.dungeon, 240), down=True, grow=(0, 1))
        self.setLayout(row(split("wanderers", (settings, 270), (centre, 970), grow=(1,)), margin=4))

    def _redraw(self) -> None:
        self._seen.forget()
        self.invalidate()
        self.dungeon.invalidate()

    def _take_sample(self, sample: Sample) -> None:
        self._sample = sample
        self._redraw()

    def _make_room_for(self, timer: Timer | None) -> None:
        """Plots that end before the longest wait would show nothing happening."""
        if timer and self.timer.held is None and self._seen_timer.differs(timer.longest):
            with QSignalBlocker(self.turns):
                self.turns.setValue(max(self.turns.value(), min(_MOST_TURNS, math.ceil(1.25 * timer.longest))))

    def _ask_for_sample(self, turns: int, depth: int) -> None:
        settings = self.project.wanderers
        source = self.project if settings.table else None
        if self._seen_sample.differs(settings, source, turns, depth, self.simulated.isChecked()):
            self._sample = None
            self._question.cancel()
            if self.simulated.isChecked():
                self._question.ask(partial(sample_rests, self.project, turns, depth, DEFAULT_SEED), 150)

    def _show_who(self, table: FloorTable) -> None:
        picks = [(archetype_cell(each), p) for each, p in zip(table.archetypes, table.probabilities, strict=True)]
        packs = table.packs
        picks += [(Cell(_pack_text(pack)), packs[pack.id]) for pack in self.project.packs if pack.id in packs]
        if picks and (nothing := float(table.grid.nothing[0])):
            picks.append((Cell("Nobody", tip="The wait starts again.", faint=True), nothing))
        self.who.fill([(cell, percent_text(p)) for cell, p in sorted(picks, key=lambda pick: -pick[1])])

    def refresh(self) -> None:
        if not self._seen.differs(self.project, self.document.owner):
            return
        settings = self.project.wanderers
        self._make_room_for(settings.timer)
        turns = self.turns.value()
        depth = self.floor.value()
        rogue = self.rogue.isChecked()
        self._ask_for_sample(turns, depth)
        self.curve.setVisible(not settings.timer)
        self.timer.setVisible(bool(settings.timer))
        if settings.timer:
            self.timer.show_timer(settings.timer, turns)
        else:
            self.curve.show_curve(turns, depth, rogue=rogue)
        table = table_for(self.project, depth, wanderer_query(settings))
        arrival = arrival_on(self.project, depth)
        estimates = {self.risk: self._sample.risk, self.alive: self._sample.alive} if self._sample else {}
        targets = [(place, each) for place, each in targets_of(self.project, RiskTarget) if each.floor == depth]
        self.risk.show_targets([mark_of(place, target, target.turns, 100) for place, target in targets])
        plot = self._figures.currentWidget()
        if isinstance(plot, FigurePlot):
            plot.notice = "" if table.heads else f"No archetype can come as a wanderer on floor {depth}."
            plot.show_figure(settings, turns, depth, arrival, rogue, estimates.get(plot))
        else:
            self._show_who(table)
        self.summary.setText(_summary(settings, depth, arrival))


def _pack_text(pack: Pack) -> str:
    fewest = sum(member.count for member in pack.members)
    most = sum(member.largest for member in pack.members)
    return pack.label if fewest == most == 1 else f"{pack.label} (pack of {spans_text(range(fewest, most + 1))})"


def _summary(settings: Wanderers, depth: int, arrival: Arrival | None) -> str:
    risks = wanderer_odds.risks(settings, 200, depth, arrival)
    text = f"Risk of at least one: {percent_text(risks[100])} in 100 turns, {percent_text(risks[200])} in 200."
    mean = wanderer_odds.mean_wait(settings, depth, arrival)
    if not math.isfinite(mean):
        return f"{text} None ever comes."
    return f"{text} Mean wait {mean:,.1f} turns, median {wanderer_odds.median_wait(settings, depth, arrival):,.0f}."
