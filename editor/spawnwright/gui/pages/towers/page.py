"""The defence and the siege's rules, with their effect beside them."""

from spawnwright.gui.pages.towers.effect import Effect
from spawnwright.gui.pages.towers.inspector import TowerInspector
from spawnwright.gui.pages.towers.kinds import Kinds
from spawnwright.gui.pages.towers.matchups import MatchupGrid
from spawnwright.gui.pages.towers.rules import HitRule, Rules
from spawnwright.gui.panels.demands import DemandsPanel
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column, row, scrolled, split, tabs
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place


class TowersPage(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.kinds = Kinds(bench)
        self.inspector = TowerInspector(bench, self.kinds.chosen)
        self.rules = Rules(bench)
        self.hit_rule = HitRule(bench)
        self.matchups = MatchupGrid(bench)
        self.effect = Effect(bench)
        forms = tabs("Tower or rules", {"Tower": scrolled(self.inspector), "Siege rules": scrolled(self.rules)})
        forms.setMinimumWidth(self.rules.minimumSizeHint().width() + 16)
        fights = boxed(column(self.hit_rule, self.matchups, grow=self.matchups))
        kinds = split("tower kinds", (self.kinds, 580), (forms, 280))
        # Matchups have a column for each kind, so they run under the inspector too.
        tables = split("tower tables", (kinds, 400), (fights, 280), down=True, grow=(0, 1))
        self.demands = DemandsPanel(bench, all_nights=True)
        figures = tabs("Figures", {"Each night": self.effect, "What the nights demand": self.demands})
        self.setLayout(row(split("towers and figures", (tables, 870), (figures, 370)), margin=4))
        self.kinds.picked.connect(self._inspect)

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
            case ("siege", str(name)) if name.startswith("turret_") and name != "turret_damage":
                self.kinds.choose(0)
            case ("siege", *_):
                bring_forward(self.rules.form)
