"""Bindings for what a night or a step holds that is more than a plain number."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from spawnwright.edits.records import put, remove
from spawnwright.engine.formula import check_syntax
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_links import check_stat_syntax
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.stats import formulas
from spawnwright.gui.forms.bindings import Binding, Spec, bind
from spawnwright.gui.forms.form import Form
from spawnwright.gui.widgets.controls import button, label
from spawnwright.gui.widgets.dialogs import ask_text, framed
from spawnwright.gui.widgets.layouts import column, keep_tab_order, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import ALL_PORTALS, Group, Pause, Step, amount_field
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.separators import typed_stat
from spawnwright.model.text import number_text, stat_text


@dataclass(frozen=True)
class _CountSpec(Spec):
    def text(self, value: Any) -> str:
        return str(value)

    def parse(self, text: str) -> int | str:
        if not text.strip():
            raise MalformedError(f"{self.title} needs a number or a formula in n")
        count = typed_stat(text)
        if isinstance(count, str):
            check_syntax(count)
            return count
        if not count.is_integer():
            raise MalformedError(f"{self.title} must be a whole number or a formula in n, not {number_text(count)}")
        return int(count)


@dataclass(frozen=True)
class _PortalSpec(Spec):
    def text(self, value: Any) -> str:
        return ALL_PORTALS if value == ALL_PORTALS else super().text(value)

    def parse(self, text: str) -> Any:
        word = text.strip().casefold()
        if word == ALL_PORTALS:
            return ALL_PORTALS
        if word and not word.isdecimal():
            raise MalformedError(
                f"Write a portal's number, or {ALL_PORTALS}; leave it empty to use the portals in turn"
            )
        return super().parse(text)


def amount_binding(step: Step, place: Place, subject: str) -> Binding:
    """A step's count, times or seconds."""
    field = amount_field(step)
    binding = bind(type(step), field, lambda: place, lambda: subject)
    if isinstance(step, Pause):
        return binding
    is_formula = isinstance(getattr(step, field), str)  # which Up and Down must not replace with a number
    spec = _CountSpec(binding.spec.title, binding.spec.description, "stat" if is_formula else "whole")
    return replace(binding, spec=spec)


def portal_binding(place: Callable[[], Place], subject: Callable[[], str]) -> Binding:
    binding = bind(Group, "portal", place, subject)
    spec = _PortalSpec(binding.spec.title, binding.spec.description, "whole", blank=None, blank_text="rotate")
    return replace(binding, spec=spec)


def own_stat_binding(step: Place, name: str) -> Binding:
    """A stat of a spawn step. Empty, it is the archetype's."""

    def write(project: Project, stat: float | str | None) -> Project:
        if stat is None:
            return remove(project, (*step, "stats"), [name])
        check_stat_syntax(stat, [*stat_names(project), *project.at(step).stats])
        return put(project, (*step, "stats", name), stat)

    def of_the_archetype(project: Project) -> str:
        archetype = roster_of(project).get(project.at(step).spawn)
        stats = formulas(project, archetype) if archetype else {}
        return stat_text(stats[name]) if name in stats else "none"

    spec = Spec(name, "A number or a formula in n. Leave it empty to use the archetype's value.", "stat", blank=None)
    return Binding(spec, lambda project: project.at(step).stats.get(name), write, lambda: "a step", of_the_archetype)


class StepStatsDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench, place: Place) -> None:
        super().__init__(parent)
        self._place = place
        project = bench.document.project
        step = project.at(place)
        archetype = roster_of(project).get(step.spawn)
        usual = formulas(project, archetype) if archetype else project.default_stats
        self._form = Form(bench, [own_stat_binding(place, name) for name in usual | step.stats])
        intro = label(
            "These stats replace the archetype's, for this step's enemies only. The night's hp factor still applies.",
            wrap=True,
        )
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
