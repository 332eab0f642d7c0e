"""Every field of the chosen kind of tower."""

from spawnwright.engine.siege.towers import tower_kinds
from spawnwright.gui.forms.editors import ChoiceEdit
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.forms.form import Form
from spawnwright.gui.pages.towers.against import Against
from spawnwright.gui.pages.towers.fields import Chosen, tower_binding, upgrade_choices
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.towers import Tower

_ALWAYS = ("id", "cost", "cost_step", "refund", "range", "cooldown", "damage", "aim")
_FOLDED = {
    "Upgrade": ("upgrades_to", "upgrade_only"),
    "Splash, slow and poison": ("splash", "slow", "slow_time", "poison", "poison_time"),
    "Against tags": ("against",),
    "Name, look and notes": ("name", "colour", "icon", "notes"),
}


def _uses(tower: Tower, names: tuple[str, ...]) -> bool:
    return any(getattr(tower, name) != Tower.model_fields[name].default for name in names)


class TowerInspector(Panel):
    def __init__(self, bench: Workbench, chosen: Chosen) -> None:
        super().__init__(bench)
        self._chosen = chosen
        self.against = Against(bench, chosen)
        self.general = self._form(_ALWAYS)
        self._parts: list[Panel] = [self.general]
        self._folds: dict[tuple[str, ...], Fold] = {}
        for title, names in _FOLDED.items():
            part = self.against if "against" in names else self._form(names)
            self._parts.append(part)
            self._folds[names] = Fold(title, part)
        self.setLayout(column(self.general, *self._folds.values(), None, margin=6))
        self._upgrade = next(
            choice for choice in self.findChildren(ChoiceEdit) if choice.binding.spec.title == "Upgrades to"
        )

    def _form(self, names: tuple[str, ...]) -> Form:
        return Form(self.bench, [tower_binding(self.document, self._chosen, name) for name in names])

    def refresh(self) -> None:
        index = self._chosen()
        self._upgrade.offer(upgrade_choices(self.project, index))
        for names, fold in self._folds.items():
            fold.show_used(_uses(tower_kinds(self.project)[index], names), index)
        for part in self._parts:
            part.invalidate()
