"""Danger: turning it on, its settings, and the floors on which it outruns the player."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Qt

from spawnwright.analysis.dungeon.danger import (
    Estimate,
    FloorDanger,
    TableDanger,
    WorstRoom,
    causes_text,
    first_table,
    outrun_text,
)
from spawnwright.analysis.dungeon.danger_settings import with_fitted_danger
from spawnwright.analysis.dungeon.run.figures import amount_text
from spawnwright.edits.records import put
from spawnwright.engine.dungeon.tables.depth import named_table
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.gui import theme
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.forms.formula_fields import or_formula
from spawnwright.gui.forms.new_stat import ask_for_stat
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.pages.run.danger_plot import DangerPlot, estimate_text
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.plots.places import floor_place
from spawnwright.gui.widgets.controls import Choice, button, heading, hint, label, primary
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.danger import Danger
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, numbered

_HEADERS = (">Floor", ">Xp so far", ">Level", ">Can handle", ">Worst room", ">1 run in 20", "Comes most from")
_ABOUT = (
    "Danger adds up a stat, such as hp, over the monsters of each room. It compares each floor's worst room with what "
    "the player can handle by then, and names the floor that is too dangerous."
)
_FITTED = (
    "In both formulas, n is the player's level. Formulas that are fitted to this dungeon show only which floors "
    "stand out. To learn whether the dungeon is too hard, type your game's own formulas."
)
_OPEN_CAUSE = "Double-click a floor to edit the monster that brings the most danger."
_FIT_TIP = "Set both formulas so that the player gains about a level a floor, and can handle most floors."


class Dangers(NamedTuple):
    """The answer for one project."""

    project: Project
    tables: list[TableDanger]
    trouble: str = ""


def _table_name(project: Project, table_id: str | None) -> str:
    table = named_table(project, table_id)
    return table.label if table else "Main table"


def _verdict(project: Project, tables: list[TableDanger]) -> tuple[str, str]:
    """A headline and its reason, for the first of these tables in which danger outruns the player."""

    def where(danger: TableDanger, floor: FloorDanger) -> str:
        if danger.table:
            return f"floor {floor.number} of {_table_name(project, danger.table)}"
        return f"{'main ' * (len(tables) > 1)}floor {floor.number}"

    for danger in tables:
        if floor := danger.first_outrun:
            later = [each.number for each in danger.floors[floor.number :] if each.outruns(each.typical)]
            reason = outrun_text(project, danger, floor, floor.typical)
            return (
                f"Danger outruns the player on {where(danger, floor)}.",
                reason + (f" It does so on {numbered('floor', later)} too." if later else ""),
            )
    for danger in tables:
        if floor := danger.first_outrun_if_unlucky:
            reason = f"Bad luck first matters on {where(danger, floor)}. "
            reason += outrun_text(project, danger, floor, floor.unlucky)
            return "No floor is too dangerous in a typical run.", reason
    return "No floor is too dangerous, even in one run of 20.", ""


def _figure(estimate: Estimate, warning: str = "") -> Cell:
    return Cell(amount_text(estimate.value), theme.icon("alert", warning) if warning else None, estimate_text(estimate))


def _room_to_explain(floor: FloorDanger) -> WorstRoom:
    """The typical one, unless only bad luck makes the floor too dangerous."""
    return floor.unlucky if floor.outruns(floor.unlucky) and not floor.outruns(floor.typical) else floor.typical


def _floor_row(project: Project, floor: FloorDanger) -> list[Cell | str]:
    is_outrun = floor.outruns(floor.typical)
    needs_luck = not is_outrun and floor.outruns(floor.unlucky)
    return [
        str(floor.number),
        _figure(floor.xp),
        str(floor.level),
        _figure(floor.can_handle),
        _figure(floor.typical.danger, theme.RED * is_outrun),
        _figure(floor.unlucky.danger, theme.ORANGE * needs_luck),
        causes_text(project, _room_to_explain(floor)),
    ]


class DangerPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._dangers: Dangers | None = None
        self._wanted_row: int | None = None
        self._listed: list[FloorDanger] = []
        self._fitting = bench.worker.question(self._take_settings, self._fail_to_fit)
        tip = "It starts with settings that suit the roster's stats and this dungeon."
        self._turn_on = primary(button("Turn on danger", self._fit, tip, "sword-cross"))
        self._refusal = hint()
        about = boxed(column(label(_ABOUT, wrap=True), row(self._turn_on, None), self._refusal))
        about.setFixedWidth(460)
        self._off = boxed(column(row(about, None), None, margin=16))

        self._table = Choice("Danger of", [], self._choose_table, "The main floors, or a branch with an entrance.", 14)
        self.headline = heading(wrap=True)
        self.reason = label(wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the plot holds still
        self.plot = DangerPlot()
        self.plot.place_at = lambda x, y: floor_place(self.project, self._table.value, x)
        self.floors = Grid(self.document, "Danger on each floor", _HEADERS, wide=len(_HEADERS) - 1)
        self.floors.doubleClicked.connect(self._go_to_cause)
        figures = split("danger", (self.plot, 270), (self.floors, 230), down=True, grow=(0, 1))
        top = row(self._table, self.headline, grow=self.headline)
        left = boxed(column(top, self.reason, figures, hint(_OPEN_CAUSE), grow=figures, margin=4))

        stat, xp, level_up, handled = bind_all(Danger, "stat xp_stat xp_to_level_up can_handle", ("danger",), "danger")
        fields = [stat.completing(stat_names), xp.completing(stat_names), or_formula(level_up), or_formula(handled)]
        self._settings = Form(bench, fields, lambda: self.project.danger is not None)
        self._method = hint()
        add = button("New danger stat…", self._add_stat, "Add a default stat, such as threat = hp * attack.", "plus")
        tools = row(button("Fit to this dungeon", self._fit, _FIT_TIP, "auto-fix"), add, None)
        off = row(button("Turn off danger", self._turn_off, "Delete these settings."), None)
        side = column(heading("Settings"), self._settings, tools, hint(_FITTED), self._method, None, off, margin=4)
        self._on = split("danger and settings", (left, 900), (boxed(side), 340))
        self._on.hide()
        self.setLayout(column(self._off, self._on))

    def _fit(self) -> None:
        self.document.finish_editing()
        project = self.project
        self._refusal.setText("Working it out…")
        self._fitting.ask(lambda progress: (project, with_fitted_danger(project, progress)))

    def _take_settings(self, answer: tuple[Project, Project]) -> None:
        before, fitted = answer
        if before is not self.project:
            self._fail_to_fit("The project changed meanwhile. Press the button again.")
            return
        self._refusal.clear()
        self.document.edit("Fit danger" if before.danger else "Turn on danger", lambda _: fitted)
        self.document.select_table(first_table(fitted))
        for name in fitted.default_stats.keys() - before.default_stats.keys():
            self.bench.status_message.emit(f"Added the default stat {name} = {fitted.default_stats[name]}.")

    def _fail_to_fit(self, message: str) -> None:
        self._refusal.setText(message)
        self.document.refused.emit(message)

    def _turn_off(self) -> None:
        self._refusal.clear()
        self.document.edit("Turn off danger", partial(put, place=("danger",), value=None))

    def _add_stat(self) -> None:
        if name := ask_for_stat(self, self.document):
            self.document.edit("Change danger stat", partial(put, place=("danger", "stat"), value=name))

    def _choose_table(self) -> None:
        self.document.select_table(self._table.value)
        self.invalidate()

    def _go_to_cause(self, index: QModelIndex) -> None:
        causes = _room_to_explain(self._listed[index.row()]).causes
        positions = roster_of(self.project).index
        if causes and causes[0].archetype in positions:  # the rows may be from before a deletion
            self.bench.revealed.emit(("archetypes", positions[causes[0].archetype]))

    def show_dangers(self, dangers: Dangers) -> None:
        self._dangers = dangers
        self.invalidate()

    def refresh(self) -> None:
        is_on = self.project.danger is not None
        self._off.setVisible(not is_on)
        self._on.setVisible(is_on)
        if is_on and self._dangers and self._dangers.project is self.project:
            self._show(self._dangers)
        else:
            self.floors.mark_outdated()
            self._method.setText("Working it out…")

    def _show(self, dangers: Dangers) -> None:
        project, tables, trouble = dangers
        self._table.offer([(_table_name(project, each.table), each.table) for each in tables])
        self._table.setVisible(len(tables) > 1)
        if not tables:
            self.headline.setText("Danger cannot be worked out.")
            self.reason.setText(trouble)
            self._method.clear()
            self.plot.show_danger(None, trouble)
            self.floors.fill([])
            return
        by_id = {each.table: each for each in tables}
        danger = by_id.get(self.document.table) or by_id[first_table(project)]
        self._table.show_value(danger.table)
        headline, reason = _verdict(project, sorted(tables, key=lambda each: each is not danger))
        self.headline.setText(headline)
        self.reason.setText(reason)
        self._method.setText(f"Sampled over {counted(danger.runs, 'run')}. Hover over a figure for its 95% interval.")
        self.plot.show_danger(danger)
        self._listed = danger.floors
        self.floors.fill([_floor_row(project, floor) for floor in danger.floors])
        if self._wanted_row is not None:
            self.floors.pick(self._wanted_row)
            self._wanted_row = None

    def reveal(self, place: Place) -> None:
        """`place` is within the settings, or is a floor."""
        match place:
            case ("tables", int(index), "floors", int(at)):
                self._wanted_row = at
                self.document.select_table(self.project.tables[index].id)
            case ("floors", int(at)):
                self._wanted_row = at
                self.document.select_table(None)
        bring_forward(self._settings)
        self.invalidate()
