"""Why the selected archetype has its odds on the floor in view, and the weight for other odds."""

from PySide6.QtCore import Qt

from spawnwright.analysis.explain import explain
from spawnwright.analysis.weights import solve_weights, with_weights
from spawnwright.engine.roster import roster_of
from spawnwright.gui.archetypes.fields import field_binding, subject
from spawnwright.gui.floors.filters import FilteredPanel, Filters
from spawnwright.gui.floors.heatmap import points_text
from spawnwright.gui.floors.pin import Pin
from spawnwright.gui.widgets.bindings import Spec
from spawnwright.gui.widgets.controls import Line, button, describe, heading, label
from spawnwright.gui.widgets.form import Form
from spawnwright.gui.widgets.grid import Grid
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.widgets.panel import Seen
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.text import number_text, percent_text

WHY_FIELDS = ("spawn_weight", "spawn_min_floor", "spawn_max_floor", "spawn_shape")
_SHARE = Spec("The share", kind="number", unit="%")


class WhyPanel(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters, pin: Pin) -> None:
        super().__init__(bench, filters)
        self._pin, self._seen = pin, Seen()
        self.title, self.reason, self.outcome = heading(wrap=True), label(wrap=True), label(wrap=True)
        self.steps = Grid(
            self.document, "Arithmetic", ("Step", ">Value"), "Click a cell or a slice to see its arithmetic."
        )
        self.outcome.setMinimumHeight(3 * self.fontMetrics().lineSpacing())  # so that the row above holds still
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._share = Line()
        self._share.setText("20")
        describe(self._share, "Wanted share", "The share of this floor's picks, under the filters above.")
        self._share.returnPressed.connect(self._solve)
        self._solver = boxed(
            row(
                "Make this",
                self._share,
                "%",
                button("Solve", self._solve, "Find and set the weight."),
                grow=self._share,
            )
        )
        form = Form(
            bench,
            [field_binding(lambda: self.document.selected, name) for name in WHY_FIELDS],
            lambda: bool(self.document.selected),
        )
        self.setLayout(
            column(self.title, self.reason, self.steps, self._solver, self.outcome, form, grow=self.steps, margin=4)
        )

    def refresh(self) -> None:
        project, selected, floor = self.project, self.document.selected, self.filters.floor
        self._solver.setEnabled(bool(selected))
        if self._seen.differs(project, selected, floor):
            self._say("")
        if len(selected) != 1:
            self.title.setText(f"{subject(selected)} on floor {floor}" if selected else "Why does this spawn here?")
            self.reason.hide()
            self.steps.fill([])
            return
        why, index = explain(project, selected[0], floor, self.filters.query), roster_of(project).index[selected[0]]
        lines = why.lines
        if (pinned := self._pin.odds(project, self.filters.query)) is not None:
            was = float(pinned[floor - 1, index])
            lines = [*lines, ("At the pin", percent_text(was)), ("Since the pin", points_text(why.probability - was))]
        self.title.setText(f"{project.archetypes[index].label} on floor {floor}: {percent_text(why.probability)}")
        self.reason.setText(why.shut_out)
        self.reason.setVisible(bool(why.shut_out))
        self.steps.fill(lines)

    def _say(self, text: str) -> None:
        self.outcome.setText(text)

    def _solve(self) -> None:
        self.document.settle()
        ids, floor = self.document.selected, self.filters.floor
        try:
            share = _SHARE.parse(self._share.text())
            weights = solve_weights(self.project, ids, floor, self.filters.query, share)
        except SpawnwrightError as error:
            self._say(str(error))
            return
        self.document.edit(
            f"Make {subject(ids)} {percent_text(share)} on floor {floor}",
            lambda project: with_weights(project, weights),
        )
        self._say(f"The weight is now {', '.join(map(number_text, list(weights.values())[:6]))}.")
