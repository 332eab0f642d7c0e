"""What each floor of a table holds, the sum so far, and who is met where."""

from functools import partial

import numpy as np

from spawnwright.analysis.dungeon.run import name_of_count, run_figures
from spawnwright.analysis.dungeon.run.figures import RunFigures, Totals, mean_text
from spawnwright.edits.targets import band_about, smooth_totals
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.gui.forms.table_choice import TableChoice
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell
from spawnwright.gui.pages.run.sample_run import SampleRun
from spawnwright.gui.pages.run.totals_plot import TotalsPlot
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.plots.places import floor_place
from spawnwright.gui.plots.target_marks import targets_of
from spawnwright.gui.widgets.controls import Choice, button, hint
from spawnwright.gui.widgets.layouts import boxed, column, row, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.targets import TotalTarget
from spawnwright.model.text import percent_text

_AFTER_MS = 100
_MOST_NAMED = 25
_LEEWAY = 0.15
_NOBODY = "Nobody spawns from this table. Choose another above, or fill it on Floors."
_FLOOR_HEADERS = (">Floor", ">Total ± spread", ">So far ± spread", "Mean number of each")
_MEETING_HEADERS = (
    "Archetype",
    ">Met at all",
    ">Earliest floor",
    ">Median floor",
    ">90% by floor",
    ">In a run",
)


def _crowd_cell(project: Project, figures: RunFigures, floor_row: int) -> Cell:
    heads = figures.heads[floor_row]
    commonest = np.argsort(-heads, kind="stable")[: min(_MOST_NAMED, np.count_nonzero(heads))]
    names = [f"{mean_text(heads[at], figures.runs)} {project.archetypes[at].label}" for at in commonest.tolist()]
    if others := np.count_nonzero(heads) - len(names):
        names.append(f"and {others:,} rarer")
    return Cell(", ".join(names) or "nobody", tip="\n".join(names))


def _meeting_rows(project: Project, figures: RunFigures) -> list[list[Cell | str]]:
    return [
        [
            archetype_cell(project.archetypes[each.column]),
            percent_text(each.chance),
            *map(str, (each.earliest, each.usual, each.late)),
            mean_text(figures.heads[:, each.column].sum(), figures.runs),
        ]
        for each in figures.meetings()
    ]


class TotalsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self.figures: RunFigures | None = None
        self._crowds: list[Cell] = []
        self._counted = "Monsters"
        self._stat = Choice("Total of", [], self._show_totals, "The stat to add up over everything that spawns.", 10)
        tip = (
            "Give every floor a target, on a smooth rising curve through the current totals. "
            "Then press Tune to meet the targets."
        )
        self._smooth = button("Smooth", self._set_smooth_targets, tip, "chart-bell-curve-cumulative")
        self.method = hint()
        self.on_floor = TotalsPlot("Total on each floor", "on the floor")
        self.so_far = TotalsPlot("Running total", "so far")
        for plot in (self.on_floor, self.so_far):
            plot.place_at = lambda x, y: floor_place(self.project, self.document.table, x)
        self.floors = Grid(self.document, "Totals by floor", _FLOOR_HEADERS, wide=3)
        self.meetings = Grid(self.document, "First meetings", _MEETING_HEADERS, "Nobody is met.")
        self.sample = SampleRun(bench)
        self._question = bench.worker.question(self._take_figures, self._show_trouble)
        lists = tabs(
            "Parts of the totals", {"By floor": self.floors, "First met": self.meetings, "Sample": self.sample}
        )
        parts = split("run", (boxed(row(self.on_floor, self.so_far)), 240), (lists, 280), down=True, grow=(0, 1))
        choices = row(TableChoice(bench), "Total of", self._stat, self._smooth, self.method, grow=self.method)
        self.setLayout(column(choices, parts, grow=parts, margin=4))

    @property
    def stat(self) -> str | None:
        """The one in view; None for the number of monsters."""
        chosen: str | None = self._stat.value
        return chosen

    def show_target(self, target: TotalTarget) -> None:
        self._offer_stats()
        self._stat.show_value(target.stat, missing=0)
        if target.table in (None, *(table.id for table in self.project.tables)):
            self.document.select_table(target.table)
        self._show_totals()

    def new_target(self) -> TotalTarget:
        """For the table, stat and floor in view, with a band around today's total."""
        names = stat_names(self.project)
        stat = self.stat or ("xp" if "xp" in names else "hp")
        floor = (self.floors.row or 0) + 1
        data: dict[str, object] = {"stat": stat, "floor": floor}
        if self.document.table:
            data["table"] = self.document.table
        if (
            self.project.is_default_mode
            and self.figures
            and stat in self.figures.stats
            and floor <= self.figures.floors
        ):
            total = max(0.0, self.figures.totals(stat).on_floor.mean[floor - 1])
            data |= band_about(total, _LEEWAY, digits=2)
        return TotalTarget.from_data(data)

    def _set_smooth_targets(self) -> None:
        stat = self.stat
        if self.figures is None or stat is None:
            return
        if not self.project.is_default_mode:
            self.document.refused.emit("Targets on totals are for the default mode. Choose that mode first.")
            return
        means = self.figures.totals(stat).on_floor.mean.tolist()
        smooth = partial(smooth_totals, stat=stat, table_id=self.document.table, means=means)
        if self.document.edit(f"Set smooth targets for {stat}", smooth):
            self.bench.status_message.emit(f"Each floor has a target for its {stat}. To meet them, tune (F7).")

    def _offer_stats(self) -> None:
        """Xp is what a dungeon is usually paced by, so it is shown first where there is any."""
        had_xp = self._stat.findText("xp") >= 0
        self._stat.offer([(self._counted.lower(), None), *((name, name) for name in stat_names(self.project))])
        if not had_xp and self.stat is None:
            self._stat.show_value("xp", missing=0)

    def refresh(self) -> None:
        project = self.project
        table_id = self.document.table
        if not self._seen.differs(project, table_id):
            return
        self._offer_stats()
        self.method.setText("Working it out…")
        self._smooth.setEnabled(False)
        self.floors.mark_outdated()
        self.meetings.mark_outdated()
        self._question.ask(
            lambda progress: (project, table_id, run_figures(project, table_id, progress=progress)), _AFTER_MS
        )

    def _take_figures(self, answer: tuple[Project, str | None, RunFigures]) -> None:
        project, table_id, figures = answer
        self.figures = figures
        self._counted = name_of_count(project, figures)
        self._offer_stats()
        population = next((table.population for table in project.tables if table.id == table_id), project.population)
        is_filled = population.model_fields_set - {"guaranteed"}
        remark = "" if is_filled else " Each floor has one encounter until you set Rooms on the Floors page."
        self.method.setText(f"{figures.method}.{remark}")
        self._crowds = [_crowd_cell(project, figures, at) for at in range(figures.floors)]
        self.meetings.fill(_meeting_rows(project, figures))
        self._show_totals()

    def _show_trouble(self, trouble: str) -> None:
        self.figures = None
        self.method.setText("")
        self.meetings.fill([])
        self._show_no_totals(trouble)

    def _show_no_totals(self, trouble: str) -> None:
        self._smooth.setEnabled(False)
        self.on_floor.show_trouble(trouble)
        self.so_far.show_trouble(trouble)
        self.floors.fill([])

    def _show_totals(self) -> None:
        if self.figures is None:
            return
        if not self.figures.heads.any():
            self._show_no_totals(_NOBODY)
            return
        try:
            totals = self.figures.totals(self.stat)
        except DesignError as error:
            self._show_no_totals(str(error))
            return
        self._smooth.setEnabled(self.stat is not None and not self._question.busy)
        name = self.stat or self._counted
        targets = [
            (place, target)
            for place, target in targets_of(self.project, TotalTarget)
            if (target.stat, target.table) == (self.stat, self.document.table)
        ]
        self.on_floor.show_figure(totals.on_floor, name, targets)
        self.so_far.show_figure(totals.so_far, name)
        self._fill_floors(totals, name[:20])

    def _fill_floors(self, totals: Totals, name: str) -> None:
        rows: list[list[Cell | str]] = [
            [str(at + 1), totals.on_floor.text(at), totals.so_far.text(at), crowd]
            for at, crowd in enumerate(self._crowds)
        ]
        self.floors.fill(rows, (">Floor", f">{name} ± spread", ">So far ± spread", "Mean number of each"))
