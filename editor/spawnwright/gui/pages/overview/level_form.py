"""The level in view: its name, its own rules and its towers."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from spawnwright.analysis.siege.upgrades import tower_lines
from spawnwright.edits.levels import set_level_towers, update_level
from spawnwright.gui.forms.bindings import Binding, spec_of
from spawnwright.gui.forms.form import Form, line_up
from spawnwright.gui.pages.overview.own_rules import OwnRules
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import describe, label
from spawnwright.gui.widgets.layouts import column, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.game import Level
from spawnwright.model.siege.tower_lines import with_all_above
from spawnwright.model.siege.towers import Tower


def _field(name: str) -> Binding:
    return Binding(
        spec_of(Level, name),
        lambda project: getattr(project.level, name),
        lambda project, value: update_level(project, **{name: value}),
        lambda: "the level",
    )


class LevelForm(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._kinds: list[Tower] = []
        names = Form(bench, [_field("name").styled(blank_text="the id"), _field("id"), _field("notes")])
        rules = OwnRules(bench, "level")
        line_up([names, rules.form])
        self.towers = QListWidget()
        self.towers.setIconSize(QSize(18, 18))
        describe(
            self.towers,
            "Towers of the level",
            "The towers that players can build in this level. Ticking a tower also allows its upgrades.",
        )
        self.towers.itemChanged.connect(self._ticked)
        parts = row(scrolled(column(names, rules, None)), column(label("Towers in this level"), self.towers), margin=6)
        parts.setStretch(0, 3)
        parts.setStretch(1, 2)
        self.setLayout(parts)

    def refresh(self) -> None:
        project = self.project
        with QSignalBlocker(self.towers):
            if self._seen.differs(project.towers):
                steps = list(tower_lines(project).values())
                self._kinds = [step.tower for step in steps]
                self.towers.clear()
                for step in steps:
                    QListWidgetItem(picture(step.shown), "→ " * (step.level - 1) + step.tower.label, self.towers)
            here = {tower.id for tower in project.towers_here}
            for index, tower in enumerate(self._kinds):
                state = Qt.CheckState.Checked if tower.id in here else Qt.CheckState.Unchecked
                self.towers.item(index).setCheckState(state)

    def _ticked(self, item: QListWidgetItem) -> None:
        tower = self._kinds[self.towers.row(item)]
        line = {each.id for each in with_all_above(self.project.towers, tower)}
        here = {each.id for each in self.project.towers_here}
        is_allowed = item.checkState() == Qt.CheckState.Checked
        ids = here | line if is_allowed else here - line
        text = f"{'Allow' if is_allowed else 'Leave out'} {tower.id} in level {self.project.level.id}"
        self.document.edit(text, lambda project: set_level_towers(project, ids))
