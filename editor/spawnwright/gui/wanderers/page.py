"""Wanderers: the settings, what they mean exactly, and a level to watch them on."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from spawnwright.analysis.batch import DEFAULT_SEED
from spawnwright.analysis.wanderer_sample import RESTS, Sample, sample_rests
from spawnwright.edits.records import update
from spawnwright.engine import wanderer_odds
from spawnwright.engine.floors import table_for
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.gui.wanderers.curve import CurvePlot
from spawnwright.gui.wanderers.dungeon import DungeonPanel
from spawnwright.gui.wanderers.figures import FigurePlot
from spawnwright.gui.widgets.controls import Dial, button, label, toggle
from spawnwright.gui.widgets.form import Form, bind_all
from spawnwright.gui.widgets.grid import Cell, Grid, archetype_cell
from spawnwright.gui.widgets.layouts import boxed, column, row, scrolled, split, tabs
from spawnwright.gui.widgets.panel import Panel, Seen
from spawnwright.gui.widgets.record_list import RecordList
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names
from spawnwright.model.text import percent_text
from spawnwright.model.wanderers import ROGUE_1980, DistanceMessage, Wanderers

_PLACE = ("wanderers",)


class DistanceMessages(RecordList):
    noun, title, headers, wide, most_rows = "message", "Messages by distance", (">Within", "Message"), 1, 4
    empty = "None: all get the message above."

    def place(self) -> Place:
        return (*_PLACE, "distance_messages")

    def cells(self, index: int, record: Any) -> Sequence[Cell]:
        return [self.cell(self.field(index, name)) for name in ("within", "text")]

    def new_record(self) -> DistanceMessage:
        return DistanceMessage(within=15, text="Footsteps, close by.")


class WanderersPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen, self._seen_sample = Seen(), Seen()
        self._sample: Sample | None = None
        self._question = bench.worker.question(self._take_sample, self.document.refused.emit)
        fields = partial(bind_all, Wanderers, place=_PLACE, subject="wanderers")
        form = Form(
            bench,
            [
                "The curve",
                *fields("base_chance slope cap depth_step limit"),
                "Groups and filters",
                *fields("group_chance group_min group_max"),
                *(field.completing(tag_names) for field in fields("required_tags excluded_tags")),
                *fields("message"),
            ],
        )
        preset = button("Use Rogue 1980", self._use_rogue, "Set a flat 1% a turn, with no limit.")
        settings = scrolled(column(form, DistanceMessages(bench), preset, None, margin=4))
        settings.setMinimumWidth(form.minimumSizeHint().width() + 28)

        self.floor = Dial("Floor", 1, limits.FLOORS, 1, self._redraw, "The depth for the figures and the level.")
        self.turns = Dial("Turns shown", 10, 3000, 500, self._redraw, "How far the plots run.")
        self.rogue = toggle("Rogue 1980", self._redraw, "Overlay a flat 1% a turn with no limit.")
        self.simulated = toggle(
            "Simulated sample", self._redraw, f"Overlay {RESTS} simulated rests with their 95% band."
        )
        self.summary, self.curve = label(wrap=True), CurvePlot(self.document)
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
        self.who = Grid(
            self.document, "Who comes", ("Archetype", ">Chance"), "Nobody passes the filters on this floor."
        )
        figures: list[QWidget] = [self.risk, self.wait, self.alive, self.who]
        self._figures = tabs("Exact figures", {each.accessibleName(): each for each in figures})
        self._figures.currentChanged.connect(self._redraw)
        self.dungeon = DungeonPanel(bench, self.floor.value)

        plots = split("wanderer plots", (self.curve, 480), (self._figures, 480), grow=(0, 1))
        controls = row("Floor", self.floor, "Turns shown", self.turns, self.rogue, self.simulated, None)
        upper = boxed(column(controls, plots, self.summary, grow=plots))
        centre = split("wanderer rows", (upper, 340), (self.dungeon, 240), down=True, grow=(0, 1))
        self.setLayout(row(split("wanderers", (settings, 270), (centre, 970), grow=(1,)), margin=4))

    def _use_rogue(self) -> None:
        self.document.edit("Use Rogue 1980", lambda project: update(project, _PLACE, **ROGUE_1980.given()))

    def _redraw(self) -> None:
        self._seen.forget()
        self.invalidate()
        self.dungeon.invalidate()

    def _take_sample(self, sample: Sample) -> None:
        self._sample = sample
        self._redraw()

    def refresh(self) -> None:
        settings, turns, depth, rogue = (
            self.project.wanderers,
            self.turns.value(),
            self.floor.value(),
            self.rogue.isChecked(),
        )
        if not self._seen.differs(self.project, self.document.owner):
            return
        if self._seen_sample.differs(settings, turns, depth, self.simulated.isChecked()):
            self._sample = None
            self._question.cancel()
            if self.simulated.isChecked():
                self._question.ask(partial(sample_rests, self.project, turns, depth, DEFAULT_SEED), 150)
        self.curve.show_curve(turns, depth, rogue=rogue)
        plot, table = self._figures.currentWidget(), table_for(self.project, depth, wanderer_query(settings))
        estimates = {self.risk: self._sample.risk, self.alive: self._sample.alive} if self._sample else {}
        if isinstance(plot, FigurePlot):
            plot.notice = "" if table.archetypes else f"No archetype can come as a wanderer on floor {depth}."
            plot.show_figure(settings, turns, depth, rogue, estimates.get(plot))
        else:
            ranked = sorted(zip(table.archetypes, table.probabilities, strict=True), key=lambda pick: -pick[1])
            self.who.fill([(archetype_cell(archetype), percent_text(p)) for archetype, p in ranked])
        risks, mean = wanderer_odds.risks(settings, 200, depth), wanderer_odds.mean_wait(settings, depth)
        wait = f"Mean wait {mean:,.1f} turns, median {wanderer_odds.median_wait(settings, depth):,.0f}."
        self.summary.setText(
            f"Risk of at least one: {percent_text(risks[100])} in 100 turns, {percent_text(risks[200])} in 200. "
            + (wait if math.isfinite(mean) else "None ever comes.")
        )
