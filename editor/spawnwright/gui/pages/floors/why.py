"""Why the selected archetype or pack has its odds on the floor in view, and the weight for other odds."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from spawnwright.analysis.dungeon.compare import SAME
from spawnwright.analysis.dungeon.explain import explain, standing
from spawnwright.analysis.dungeon.measures import Measure, amount_of, label_of
from spawnwright.analysis.dungeon.weights import Share, Weights, solve_weights, with_weights
from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.forms.archetype_fields import field_binding, subject
from spawnwright.gui.forms.bindings import Spec
from spawnwright.gui.forms.form import Form
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.pages.floors.filters import FilteredPanel, Filters
from spawnwright.gui.pages.floors.focus import Focus
from spawnwright.gui.pages.floors.heatmap import points_text
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.plots.series import amount_text
from spawnwright.gui.widgets.controls import Line, button, describe, heading, label
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.places import record_of
from spawnwright.model.text import counted, number_text, percent_text

WHY_FIELDS = ("spawn_weight", "spawn_min_floor", "spawn_max_floor", "spawn_shape")
_SHARE = Spec("The share", kind="number", unit="%")
_WEIGHTS_NAMED = 6


class WhyPanel(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters, focus: Focus, measure: Callable[[], Measure]) -> None:
        super().__init__(bench, filters)
        self._focus = focus
        self._measure = measure
        self._seen = Seen()
        self.title = heading(wrap=True)
        self.rank = label(wrap=True)
        self.reason = label(wrap=True)
        self.outcome = label(wrap=True)
        self.steps = Grid(
            self.document,
            "Arithmetic",
            ("Step", ">Value"),
            "Click a monster in either plot to see how its odds are worked out.",
        )
        self.outcome.setMinimumHeight(3 * self.fontMetrics().lineSpacing())  # so that the row above holds still
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._share = Line()
        self._share.setText("20")
        describe(self._share, "Wanted share", "The share of this floor's encounters that bring it, alone or in a pack.")
        self._share.returnPressed.connect(self._solve)
        solve = button("Solve", self._solve, "Find the weight that gives this share, and set it.")
        self._solver = boxed(row("Make this", self._share, "% of encounters", solve, grow=self._share))
        self._form = Form(
            bench,
            [field_binding(lambda: self.document.selected, name) for name in WHY_FIELDS],
            lambda: bool(self.document.selected),
        )
        parts = (self.title, self.rank, self.reason, self.steps, self._solver, self.outcome, self._form)
        self.setLayout(column(*parts, grow=self.steps, margin=4))

    def _name(self) -> str:
        if self.document.selected:
            return subject(self.document.selected)
        return label_of(self.project, self._focus.subjects[0])

    def refresh(self) -> None:
        subjects = self._focus.subjects
        floor = self.filters.floor
        query = self.filters.query
        chosen = map(roster_of(self.project).get, self.document.selected)
        cannot_come = query.table is None and any(each.item for each in chosen if each)
        self._solver.setEnabled(bool(subjects) and not cannot_come)
        # These fields shape the main table alone.
        are_archetypes = all(each.kind == "archetype" for each in subjects)
        self._form.setVisible(query.table is None and are_archetypes and not cannot_come)
        if self._seen.differs(self.project, self._focus.pack, self.document.selected, floor, query.table):
            self.outcome.clear()
        if len(subjects) == 1:
            self._explain(subjects[0])
            return
        self.title.setText(f"{self._name()} on floor {floor}" if subjects else "Why does this spawn here?")
        self.rank.hide()
        self.reason.hide()
        self.steps.fill([])

    def _explain(self, what: Yield) -> None:
        project = self.project
        floor = self.filters.floor
        query = self.filters.query
        why = explain(project, what, floor, query)
        lines = list(why.lines)
        grid = table_for(project, floor, query).grid
        if what.kind == "archetype" and grid.packs.any():
            noun = "Items" if roster_of(project).require(what.id).item else "Monsters"
            lines.append((f"{noun} per 100 encounters", f"{100 * amount_of(project, grid.heads, [what])[0]:.3g}"))
        if self._focus.pin is not None:
            was = float(amount_of(project, self._focus.pin.values(query, "picks"), [what])[floor - 1])
            lines += [("At the pin", percent_text(was)), ("Since the pin", points_text(why.probability - was))]
        kind = "Pack " if what.kind == "pack" else ""
        title = f"{kind}{label_of(project, what)} on floor {floor}: {percent_text(why.probability)}"
        if what.kind == "archetype":  # the heatmap has the second figure
            alone = float(grid.singles[0, roster_of(project).index[what.id]])
            title += f" with its packs, {percent_text(alone)} alone" if why.probability - alone > SAME else ""
        self.title.setText(title)
        self.rank.setText(self._rank_text(what))
        self.rank.setVisible(bool(self.rank.text()))
        self.reason.setText(why.shut_out)
        self.reason.setVisible(bool(why.shut_out))
        self.steps.fill(lines)

    def _rank_text(self, what: Yield) -> str:
        measure = self._measure()
        grid = table_for(self.project, self.filters.floor, self.filters.query).grid
        found = standing(self.project, grid, what, measure)
        if found is None:
            return ""
        level = f", level with {counted(found.equals, 'other')}" if found.equals else ""
        counting = "encounters" if measure == "picks" else noun_for(self.project, grid.heads)
        sentences = [f"Rank {found.rank:,} of {found.among:,} by {counting}{level}."]
        for side, rival in (("Behind", found.above), ("Ahead of", found.below)):
            if rival:
                sentences.append(f"{side} {label_of(self.project, rival.who)} ({amount_text(rival.value, measure)}).")
        return " ".join(sentences)

    def _solve(self) -> None:
        self.document.finish_editing()
        asked = Share(self._focus.subjects, self.filters.floor, self.filters.query)
        try:
            share = _SHARE.parse(self._share.text())
            weights = solve_weights(self.project, asked, share)
        except SpawnwrightError as error:
            self.outcome.setText(str(error))
            return
        self.document.edit(
            f"Make {self._name()} {percent_text(share)} on floor {asked.floor}",
            lambda project: with_weights(project, weights),
        )
        self.outcome.setText(self._outcome_text(asked, weights, share))

    def _outcome_text(self, asked: Share, weights: Weights, share: float) -> str:
        if not weights:
            return "It already never appears here."
        listed = ", ".join(map(number_text, list(weights.values())[:_WEIGHTS_NAMED]))
        more = ", …" if len(weights) > _WEIGHTS_NAMED else ""
        tables = sorted({self.project.at(record_of(place)).id for place in weights if "entries" in place})
        where = f" in {', '.join(tables)}" if tables else ""
        text = f"The weights{where} are now" if len(weights) > 1 else f"The weight{where} is now"
        reached = percent_text(asked.value(self.project))
        nearest = "" if reached == percent_text(share) else f" The nearest possible share is {reached}."
        return f"{text} {listed}{more}.{nearest}"
