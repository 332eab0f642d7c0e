"""The siege rules that a level or a mode overrides."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from spawnwright.edits.levels import set_level_rule, set_mode_rule
from spawnwright.gui.forms.bindings import Binding, spec_of
from spawnwright.gui.forms.form import Form
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice
from spawnwright.gui.widgets.layouts import bring_forward, column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.game import overridden
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import SiegeRules

Owner = Literal["level", "mode"]
_ALWAYS = ("starting_gold", "hearts")
_SETTERS: dict[Owner, Callable[[Project, str, Any], Project]] = {"level": set_level_rule, "mode": set_mode_rule}


def _own(project: Project, owner: Owner) -> dict[str, Any]:
    game = project.game
    return overridden((game.level(project.level.id) if owner == "level" else game.mode(project.mode.id)).siege)


def _otherwise(project: Project, owner: Owner, name: str) -> Any:
    of_the_level = _own(project, "level") if owner == "mode" else {}
    return of_the_level.get(name, getattr(project.game.siege, name))


def _binding(owner: Owner, name: str) -> Binding:
    spec = spec_of(SiegeRules, name)
    source = "the game's" if owner == "level" else "the level's"
    own_spec = replace(spec, blank=None, description=f"{spec.description} Leave it empty to use {source} value.")
    if spec.kind == "flag":
        own_spec = replace(own_spec, kind="choice", choices=((source, None), ("on", True), ("off", False)))
    return Binding(
        own_spec,
        lambda project: _own(project, owner).get(name),
        lambda project, value: _SETTERS[owner](project, name, value),
        lambda: f"the {owner}",
        inherited=lambda project: spec.text(_otherwise(project, owner, name)),
    )


class OwnRules(Panel):
    """Shows the usual two, and any other once it is overridden."""

    def __init__(self, bench: Workbench, owner: Owner) -> None:
        super().__init__(bench)
        self._owner = owner
        self.form = Form(bench)
        self._editors = {name: self.form.add(_binding(owner, name)) for name in SiegeRules.model_fields}
        tip = f"Give this {owner} its own value for another of the siege's rules."
        self._another = Choice(f"Another rule of the {owner}", [], self._add, tip, width=12)
        self.setLayout(column(self.form, self._another))

    def refresh(self) -> None:
        shown = {*_ALWAYS, *_own(self.project, self._owner)}
        for name, editor in self._editors.items():
            self.form.show_row(editor, name in shown)
        others = [(editor.binding.spec.title, name) for name, editor in self._editors.items() if name not in shown]
        self._another.offer([("Change another rule…", None), *others])
        self._another.show_value(None)

    def _add(self) -> None:
        name = self._another.value
        if name is None:
            return
        editor = self._editors[name]
        binding = editor.binding
        self.document.edit(binding.undo_label, lambda each: binding.set(each, _otherwise(each, self._owner, name)))
        editor.setFocus()
        bring_forward(editor)
