"""The siege's rules in named groups, and the hit rule with its presets."""

from spawnwright.analysis.siege.hit_presets import hit_presets
from spawnwright.edits.records import put
from spawnwright.gui.forms.bindings import bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.pages.towers.overrides import OverrideMark
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice, heading, hint
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege import SiegeRules

_GROUPS = {
    "Gold and hearts": "starting_gold hearts hearts_carry grab_time",
    "Walls and pits": "wall_cost wall_refund pit_cost pit_refund pit_speed",
    "Portals": "active_portals cue_time",
    "The princess": "princess_range princess_cooldown princess_damage",
}
_SCOPE = (
    "All levels share a rule unless it is marked. Starting gold and active portals change for this level alone. "
    "The Overview page gives a level other rules of its own."
)


class Rules(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._marks: list[OverrideMark] = []
        self.form = Form(bench)
        for title, names in _GROUPS.items():
            self.form.add_heading(title)
            self._add(self.form, names)
        self._point_blank = self._add(Form(bench), "princess_point_blank")
        self._ways = Fold("Ways over open ground", self._add(Form(bench), "random_ways"))
        self._scope = hint(_SCOPE)
        self.setLayout(column(self._scope, self.form, self._point_blank, self._ways, None, margin=6))

    def _add(self, form: Form, names: str) -> Form:
        for name, binding in zip(names.split(), bind_all(SiegeRules, names, ("siege",)), strict=True):
            self._marks.append(OverrideMark(self.document, name))
            form.add(binding, self._marks[-1])
        return form

    def refresh(self) -> None:
        self._scope.setVisible(bool(self.project.other_levels))
        for mark in self._marks:
            mark.refresh()
        self._point_blank.setVisible(self.project.siege.princess_range == 0)
        is_random = self.project.siege.random_ways
        self._ways.setVisible(is_random or bool(self.project.map.walked_portals))
        self._ways.show_used(is_random)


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
