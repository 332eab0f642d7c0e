"""A night's intended counts, beside what its order really spawns."""

from collections import Counter

from spawnwright.edits.nights.nights import adopt_counts, update_night
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.grids.grid import Cell, Grid, archetype_cell, bound_cell
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button, heading, is_being_clicked
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project

_PLANNED = Spec("Plan", "How many the night is meant to have.", "whole", blank=None, blank_text="–")


def _difference(spawned: int, planned: int) -> Cell:
    if spawned == planned:
        return Cell("=", faint=True)
    return Cell(
        f"{spawned - planned:+}",
        theme.icon("alert", theme.ORANGE),
        "How many more the night spawns than the plan asks for.",
    )


class PlanPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._names: list[str] = []
        self.grid = Grid(self.document, "Order and plan", ("Type", ">Order", ">Plan", ">Off by"), "Nothing spawns yet.")
        self._adopt = button("Adopt counts", self.adopt_counts, "Set the plan to the counts that the night spawns now.")
        self.setLayout(column(row(heading("Order and plan"), None, self._adopt), self.grid))

    def _planned(self, night: int, name: str) -> Binding:
        def write(project: Project, count: int | None) -> Project:
            plan = project.night(night + 1).plan | {name: count}
            return update_night(project, night, plan={key: each for key, each in plan.items() if each is not None})

        return Binding(_PLANNED, lambda project: project.night(night + 1).plan.get(name), write, lambda: name)

    def show_totals(self, totals: Counter[str] | None) -> None:
        """None where the night cannot be played out, or there is none."""
        self.grid.empty = "No counts to show." if totals is None else "Nothing spawns yet."
        if totals is None:
            self.grid.fill([])
            self._adopt.setEnabled(False)
            return
        night = self.document.night or 0
        plan = self.project.night(night + 1).plan
        chosen = next((name for at, name in enumerate(self._names) if at == self.grid.row), None)
        editing = self.grid.state() == Grid.State.EditingState
        if not (editing or is_being_clicked(self.grid)):  # rows stay put while a count is typed
            self._names = list({**plan, **totals})
        rows: list[list[Cell | str]] = [
            [
                archetype_cell(roster_of(self.project).get(name), name),
                str(totals[name]),
                bound_cell(self.document, self._planned(night, name)),
                _difference(totals[name], plan.get(name, 0)) if plan else "",
            ]
            for name in self._names
        ]
        if rows:
            planned = sum(plan.values())
            rows.append(
                [
                    "Total",
                    str(totals.total()),
                    *((str(planned), _difference(totals.total(), planned)) if plan else ("", "")),
                ]
            )
        self.grid.fill(rows)
        if chosen in self._names and self._names.index(chosen) != self.grid.row:
            self.grid.pick(self._names.index(chosen))
        self._adopt.setEnabled(+Counter(plan) != totals)

    def adopt_counts(self) -> None:
        night = self.document.night or 0
        self.document.edit(f"Adopt the counts of night {night + 1}", lambda project: adopt_counts(project, night))
