"""The stats that one spawn step gives its enemies."""

from PySide6.QtWidgets import QDialog, QWidget

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stats import formulas
from spawnwright.gui.forms.form import Form
from spawnwright.gui.pages.nights.fields import own_stat_binding
from spawnwright.gui.widgets.controls import button, label
from spawnwright.gui.widgets.dialogs import ask_text, framed
from spawnwright.gui.widgets.layouts import column, keep_tab_order, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class StepStatsDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench, place: Place) -> None:
        super().__init__(parent)
        self._place = place
        project = bench.document.project
        step = project.at(place)
        archetype = roster_of(project).get(step.spawn)
        usual = formulas(project, archetype) if archetype else project.default_stats
        self._form = Form(bench, [own_stat_binding(place, name) for name in usual | step.stats])
        intro = label("For this step's enemies only, in place of the archetype's and before the hp factor.", wrap=True)
        add = button("Add stat…", self._add, "Give these enemies a stat that their archetype lacks.", "plus")
        area = scrolled(column(self._form, None))
        title = f"Stats of {archetype.label if archetype else step.spawn} in this step"
        framed(self, title, intro, area, row(add, None), accept=None, grow=area)
        self.resize(420, 330)

    def _add(self) -> None:
        name = ask_text(self, "Add stat", "The stat's name, such as shield:")
        if name is None:
            return
        editors = {editor.binding.spec.title: editor for editor in self._form.editors}
        editor = editors.get(name) or self._form.add(own_stat_binding(self._place, name))
        editor.refresh()
        editor.show()
        editor.setFocus()
        keep_tab_order(self)
