"""The defence and the siege's rules, with their effect beside them."""

from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form
from spawnwright.gui.pages.towers.against import Against
from spawnwright.gui.pages.towers.effect import EffectPanel
from spawnwright.gui.pages.towers.fields import Chosen, tower_binding
from spawnwright.gui.pages.towers.kinds import Kinds
from spawnwright.gui.pages.towers.matchups import MatchupGrid
from spawnwright.gui.pages.towers.rules import HitRule, Rules
from spawnwright.gui.panels.demands import DemandsPanel
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import hint
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, scrolled, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place

_ALWAYS = ("id", "cost", "cost_step", "refund", "range", "cooldown", "damage", "aim")
_FOLDED = {
    "Upgrade": ("upgrades_to", "upgrade_only"),
    "Shot": ("shot", "shot_speed", "shot_radius", "pierce", "damage_spread", "keeps_target"),
    "Chain": ("chain", "chain_range", "chain_factor"),
    "Splash, slow and poison": ("splash", "slow", "slow_time", "poison", "poison_time"),
    "Against tags": ("against",),
    "Name, look and notes": ("name", "colour", "icon", "notes"),
}


class TowerInspector(Panel):
    def __init__(self, bench: Workbench, chosen: Chosen) -> None:
        super().__init__(bench)
        self._chosen = chosen
        self._forms: dict[tuple[str, ...], Form] = {}
        self.against = Against(bench, chosen)
        self.general = self._form(_ALWAYS)
        self._parts: list[Panel] = [self.general]
        self._folds: dict[tuple[str, ...], Fold] = {}
        for title, names in _FOLDED.items():
            part = self.against if "against" in names else self._form(names)
            self._parts.append(part)
            self._folds[names] = Fold(title, part)
        self._fields = boxed(column(self.general, *self._folds.values()))
        self._none = hint("Add a tower to set its price, range and damage here.")
        self.setLayout(column(self._fields, self._none, None, margin=6))

    def _form(self, names: tuple[str, ...]) -> Form:
        bindings = [tower_binding(self.document, self._chosen, name) for name in names]
        self._forms[names] = Form(self.bench, bindings, applies=lambda: bool(self.project.towers))
        return self._forms[names]

    def refresh(self) -> None:
        self._fields.setVisible(bool(self.project.towers))
        self._none.setVisible(not self.project.towers)
        if not self.project.towers:
            return
        index = self._chosen()
        tower = self.project.towers[index]
        for names, form in self._forms.items():
            for name, editor in zip(names, form.editors, strict=True):
                form.show_row(editor, name not in tower.idle_fields or tower.uses(name))
        for names, fold in self._folds.items():
            fold.show_used(any(map(tower.uses, names)), index)
        for part in self._parts:
            part.invalidate()


class TowersPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.kinds = Kinds(bench)
        self.inspector = TowerInspector(bench, self.kinds.chosen)
        self.rules = Rules(bench)
        self.hit_rule = HitRule(bench)
        self.matchups = MatchupGrid(bench, self.kinds.listed)
        self.effect = EffectPanel(bench)
        forms = tabs("Tower or rules", {"Tower": scrolled(self.inspector), "Siege rules": scrolled(self.rules)})
        forms.setMinimumWidth(self.rules.minimumSizeHint().width() + 16)
        fights = boxed(column(self.hit_rule, self.matchups, grow=self.matchups))
        kinds = split("tower kinds", (self.kinds, 580), (forms, 280))
        # Matchups have a column for each kind listed, so they run under the inspector too.
        tables = split("tower tables", (kinds, 400), (fights, 280), down=True, grow=(0, 1))
        self.demands = DemandsPanel(bench, all_nights=True)
        figures = tabs("Figures", {"Each night": self.effect, "What the nights demand": self.demands})
        self.setLayout(row(split("towers and figures", (tables, 840), (figures, 400)), margin=4))
        self.kinds.picked.connect(self._inspect)
        self.kinds.folded.connect(self.matchups.invalidate)

    def _inspect(self) -> None:
        bring_forward(self.inspector.general)
        self.inspector.refresh()

    def reveal(self, place: Place) -> None:
        match place:
            case ("towers", int(index), *fields):
                self.kinds.choose(index)
                if "against" in fields:
                    bring_forward(self.inspector.against.grid)
            case ("siege", "hit"):
                self.hit_rule.editor.setFocus()
            case ("siege", *_):
                bring_forward(self.rules.form)
