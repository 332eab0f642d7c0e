"""The siege's rules in named groups, and the hit rule with its presets."""

from spawnwright.analysis.siege.hit_presets import hit_presets
from spawnwright.edits.records import put
from spawnwright.engine.parts_used import has_several_portals, uses_walls
from spawnwright.engine.siege.towers import princess_shoots
from spawnwright.gui.forms.bindings import bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.fold import Fold, WhenUsed
from spawnwright.gui.forms.form import Form, bind_all, line_up
from spawnwright.gui.pages.towers.overrides import OverrideMark
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice, heading, hint
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege.rules import SiegeRules

_SCOPE = (
    "All levels share a rule unless it is marked. Starting gold and active portals change for this level alone. "
    "The Overview page gives a level other rules of its own."
)


class Rules(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._marks: list[OverrideMark] = []
        self._forms: list[Form] = []
        self.form = self._form("starting_gold hearts hearts_carry", "Gold and hearts")
        timing = self._form("cue_time grab_time", "Entering and leaking")
        self._portals = WhenUsed(self._form("active_portals"))
        self._walls = WhenUsed(self._form("wall_cost wall_refund pit_cost pit_refund pit_speed", "Walls and pits"))
        self._point_blank = self._form("princess_point_blank")
        shots = self._form("princess_range princess_cooldown princess_damage")
        self._princess = Fold("Shooting from the goal", boxed(column(shots, self._point_blank)))
        self._ways = Fold("Ways over open ground", self._form("random_ways"))
        self._scope = hint(_SCOPE)
        line_up(self._forms)
        parts = (self.form, timing, self._portals, self._walls, self._princess, self._ways)
        self.setLayout(column(self._scope, *parts, None, margin=6))

    def _form(self, names: str, title: str = "") -> Form:
        form = Form(self.bench, [title] if title else [])
        for name, binding in zip(names.split(), bind_all(SiegeRules, names, ("siege",)), strict=True):
            self._marks.append(OverrideMark(self.document, name))
            form.add(binding, self._marks[-1])
        self._forms.append(form)
        return form

    def refresh(self) -> None:
        project = self.project
        rules = project.siege
        self._scope.setVisible(bool(project.other_levels))
        for mark in self._marks:
            mark.refresh()
        self._portals.show_used(has_several_portals(project) or rules.active_portals != SiegeRules().active_portals)
        self._walls.show_used(uses_walls(project))
        self._princess.show_used(princess_shoots(project), self.document.history[0])
        self._point_blank.setVisible(rules.princess_range == 0)
        self._ways.setVisible(rules.random_ways or bool(project.map.walked_portals))
        self._ways.show_used(rules.random_ways)


class HitRule(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.editor = ValueEdit(self.document, bind(SiegeRules, "hit", lambda: ("siege",)))
        tip = "A ready-made hit rule, which stays editable. Armour is a stat that you give to enemies."
        self._preset = Choice("Hit rule preset", [], self._chosen, tip, width=17)
        self._preset.setPlaceholderText("Your own")
        self._mark = OverrideMark(self.document, "hit")
        self.setLayout(row(heading("Hit rule"), self.editor, self._mark, self._preset, grow=self.editor))

    def refresh(self) -> None:
        self.editor.refresh()
        self._mark.refresh()
        self._preset.offer(hit_presets(self.project).items())
        self._preset.show_value(self.project.siege.hit)

    def _chosen(self) -> None:
        rule = self._preset.value
        self.document.edit("Change hit rule", lambda project: put(project, ("siege", "hit"), rule))
