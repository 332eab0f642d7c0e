"""Stat formulas, and the values that they take."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton

from spawnwright.analysis.dungeon.spread import stats_in_use
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.engine.formula import Evaluable, FormulaError, evaluate
from spawnwright.engine.parts_used import span_of_n
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_links import all_linked
from spawnwright.engine.roster.stats import formulas
from spawnwright.gui import theme
from spawnwright.gui.forms.archetype_fields import stat_binding
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.form import Form
from spawnwright.gui.forms.new_stat import ask_for_stat
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import button, heading, row_tool
from spawnwright.gui.widgets.dialogs import ask_text
from spawnwright.gui.widgets.layouts import column, row, scrolled, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.game import CORE_STATS
from spawnwright.model.text import number_text


def _value_cell(stat: Evaluable, n: int) -> Cell:
    try:
        return Cell(number_text(round(evaluate(stat, n), 3)))
    except FormulaError as error:
        return Cell("fails", theme.icon("alert-circle", theme.RED), f"The formula fails: {error}.")


class StatsPanel(Panel):
    renamed = Signal(str, str)
    """A stat's old name and its new one."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._names: list[str] = []
        self._defaults: list[str] = []
        self._seen = Seen()
        self.form = Form(bench, applies=lambda: bool(self.document.selected))
        self.values = Grid(self.document, "Stat values", (), "Select one archetype to see its values.", wide=-1)
        add = button("Add stat…", self._add, "Add a stat of your own, such as xp or threat = hp * attack.", "plus")
        parts = split("stats", (scrolled(column(self.form, None)), 170), (self.values, 300), down=True, grow=(1,))
        self._meaning_of_n = heading()
        self.setLayout(column(row(self._meaning_of_n, None, add), parts, grow=parts, margin=6))

    def refresh(self) -> None:
        project = self.project
        selected = [roster_of(project).require(archetype_id) for archetype_id in self.document.selected]
        if self.document.owner is None:
            self._defaults = [name for name in stats_in_use(project) if name in project.default_stats]
        defaults = self._defaults if any(not each.item for each in selected) or not selected else []
        names = list(dict.fromkeys([*defaults, *(name for archetype in selected for name in archetype.stats)]))
        typing = self.document.owner in self.form.editors  # an emptied stat keeps its row until the typing ends
        if names != self._names and not typing:
            self._names = names
            self.form.clear()
            for name in names:
                self.form.add(stat_binding(lambda: self.document.selected, name), self._renamer(name))
            self.form.refresh()
        stats = all_linked(formulas(project, selected[0])) if len(selected) == 1 else {}
        stats = {name: stat for name, stat in stats.items() if name in names}
        last_n, counted_in = span_of_n(project)
        self._meaning_of_n.setText(f"n is the {counted_in}")
        last = last_n if stats else 0
        if self._seen.differs(repr(stats), last):
            rows = [
                [Cell(str(n), faint=True), *(_value_cell(stat, n) for stat in stats.values())]
                for n in range(1, last + 1)
            ]
            self.values.fill(rows, ["n", *(f">{name}" for name in stats)] if stats else [])

    def _renamer(self, name: str) -> QToolButton | None:
        if name in CORE_STATS:
            return None
        return row_tool(self, f"Rename the stat {name}…", lambda: self._rename(name), "rename-outline")

    def _rename(self, old: str) -> None:
        self.document.finish_editing()
        new = ask_text(self, "Rename stat", f"The new name for {old}. It changes everywhere:", old)
        if new and new != old and self.document.edit(f"Rename stat {old}", partial(rename_stat, old=old, new=new)):
            self.renamed.emit(old, new)

    def _add(self) -> None:
        name = ask_for_stat(self, self.document, self.document.selected)
        for editor in self.form.editors:
            if editor.binding.spec.title == name and isinstance(editor, ValueEdit):
                editor.setFocus()
                editor.selectAll()
