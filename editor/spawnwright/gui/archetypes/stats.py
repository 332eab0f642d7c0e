"""Stat formulas, and the values that they take."""

from spawnwright.edits.archetypes import set_field
from spawnwright.engine.formula import FormulaError, evaluate
from spawnwright.engine.roster import roster_of
from spawnwright.engine.stats import formulas
from spawnwright.gui import theme
from spawnwright.gui.archetypes.fields import stat_binding
from spawnwright.gui.widgets.controls import button, heading
from spawnwright.gui.widgets.dialogs import ask_text
from spawnwright.gui.widgets.editors import ValueEdit
from spawnwright.gui.widgets.form import Form
from spawnwright.gui.widgets.grid import Cell, Grid
from spawnwright.gui.widgets.layouts import column, row, scrolled, split
from spawnwright.gui.widgets.panel import Panel, Seen
from spawnwright.gui.workbench import Workbench
from spawnwright.model.text import number_text


def _value_cell(stat: float | str, n: int) -> Cell:
    try:
        return Cell(number_text(round(evaluate(stat, n), 3)))
    except FormulaError as error:
        return Cell("fails", theme.icon("alert-circle", theme.RED), f"The formula fails: {error}.")


class StatsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._names: list[str] = []
        self._seen = Seen()
        self.form = Form(bench, applies=lambda: bool(self.document.selected))
        self.values = Grid(self.document, "Stat values", (), "Select one archetype to see its values.", wide=-1)
        add = button("Add stat…", self._add, "Give the archetype a stat of your own, such as attack or xp.", "plus")
        parts = split("stats", (scrolled(column(self.form, None)), 170), (self.values, 300), down=True, grow=(1,))
        self.setLayout(column(row(heading("n is the night or floor"), None, add), parts, grow=parts, margin=6))

    def refresh(self) -> None:
        project = self.project
        selected = [roster_of(project).require(archetype_id) for archetype_id in self.document.selected]
        names = list({**project.default_stats, **{name: 0 for archetype in selected for name in archetype.stats}})
        typing = self.document.owner in self.form.editors  # an emptied stat keeps its row until the typing ends
        if names != self._names and not typing:
            self._names = names
            self.form.clear()
            for name in names:
                self.form.add(stat_binding(lambda: self.document.selected, name))
            self.form.refresh()
        stats = formulas(project, selected[0]) if len(selected) == 1 else {}
        last = max(project.floors, project.night_count) if stats else 0
        if self._seen.differs(repr(stats), last):
            rows = [
                [Cell(str(n), faint=True), *(_value_cell(stat, n) for stat in stats.values())]
                for n in range(1, last + 1)
            ]
            self.values.fill(rows, ["n", *(f">{name}" for name in stats)] if stats else [])

    def _add(self) -> None:
        ids, name = self.document.selected, ask_text(self, "Add stat", "Name the stat, such as attack or xp:")
        if name and name not in self._names:
            self.document.edit(f"Add stat {name}", lambda project: set_field(project, ids, ("stats", name), 0))
        for editor in self.form.editors:
            if editor.binding.spec.title == name and isinstance(editor, ValueEdit):
                editor.setFocus()
                editor.selectAll()
