"""The siege's rules in named groups, and the hit rule with its presets."""

from spawnwright.analysis.siege.hit_presets import hit_presets
from spawnwright.edits.records import put
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form, bind_all
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice, heading
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.siege import SiegeRules

_GROUPS = {
    "Gold and hearts": "starting_gold hearts hearts_carry grab_time",
    "Walls and pits": "wall_cost wall_refund pit_cost pit_refund pit_speed",
    "Portals": "active_portals cue_time",
    "The princess": "princess_range princess_cooldown princess_damage",
}


class Rules(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        rows: list[Binding | str] = []
        for title, names in _GROUPS.items():
            rows += [title, *bind_all(SiegeRules, names, ("siege",))]
        self.form = Form(bench, rows)
        self._point_blank = Form(bench, bind_all(SiegeRules, "princess_point_blank", ("siege",)))
        self._ways = Fold("Ways over open ground", Form(bench, bind_all(SiegeRules, "random_ways", ("siege",))))
        self.setLayout(column(self.form, self._point_blank, self._ways, None, margin=6))

    def refresh(self) -> None:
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
        self.setLayout(row(heading("Hit rule"), self.editor, self._preset, grow=self.editor))

    def refresh(self) -> None:
        self.editor.refresh()
        self._preset.offer(hit_presets(self.project).items())
        self._preset.show_value(self.project.siege.hit)

    def _chosen(self) -> None:
        rule = self._preset.value
        self.document.edit("Change hit rule", lambda project: put(project, ("siege", "hit"), rule))
