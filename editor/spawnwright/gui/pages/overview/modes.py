"""The difficulty modes, and what the one in view changes."""

from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.dungeon.spread import stats_in_use
from spawnwright.edits import levels as edits
from spawnwright.gui.forms.bindings import Binding, Spec, spec_of
from spawnwright.gui.forms.form import Form, line_up
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.pages.overview.own_rules import OwnRules
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.dialogs import ask_text
from spawnwright.gui.widgets.layouts import column, row, scrolled
from spawnwright.gui.workbench import Workbench
from spawnwright.model.game import Mode, overridden
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import SiegeRules
from spawnwright.model.text import counted, number_text

_USUAL_NAMES = ("Hard", "Easy")


def _mode_of(project: Project) -> Mode:
    return project.game.mode(project.mode.id)


def _field(name: str) -> Binding:
    return Binding(
        spec_of(Mode, name),
        lambda project: getattr(_mode_of(project), name),
        lambda project, value: edits.update_mode(project, **{name: value}),
        lambda: "the mode",
    )


def _factor(stat: str) -> Binding:
    return Binding(
        Spec(stat, f"Multiplies every enemy's {stat}, after all other factors.", "number", "×", blank=None),
        lambda project: _mode_of(project).stats.get(stat),
        lambda project, value: edits.set_mode_factor(project, stat, value),
        lambda: "the mode",
        inherited=lambda _: "1",
    )


def _changes(mode: Mode) -> str:
    factors = {"count": mode.count} | mode.stats
    words = [f"{name} ×{number_text(factor)}" for name, factor in factors.items() if factor != 1]
    for name, value in overridden(mode.siege).items():
        spec = spec_of(SiegeRules, name)
        words.append(f"{spec.title.lower()} {('on' if value else 'off') if spec.kind == 'flag' else spec.text(value)}")
    return ", ".join(words) or "nothing"


def _target_count(project: Project) -> int:
    return sum(len(level.targets) for level in project.game.levels)


class Modes(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._ids: list[str] = []
        self._stats: list[str] = []
        grid = Grid(self.document, "Modes", ("Mode", "Changes"), wide=1)
        self.grid = grid
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        add = action(grid, "Add mode…", self.add, "Ins", "plus", local=True)
        duplicate = action(grid, "Duplicate mode", self.duplicate, icon="content-duplicate")
        self._with_others = [
            action(grid, "Delete mode", self.delete, icon="delete-outline"),
            action(grid, "Move mode up", lambda: self._move(-1), "Alt+Up", "arrow-up", local=True),
            action(grid, "Move mode down", lambda: self._move(1), "Alt+Down", "arrow-down", local=True),
        ]
        tools = row(tool(add, "Add"), *map(tool, (duplicate, *self._with_others)), None)
        names = Form(bench, [_field("name").styled(blank_text="the id"), _field("id")])
        self._count = Form(bench, [_field("count")])
        self._factors = Form(bench)
        self._rules = OwnRules(bench, "mode")
        changes = scrolled(column(self._count, self._factors, self._rules, None))
        parts = row(column(tools, grid, names, grow=grid), changes, margin=6)
        parts.setStretch(0, 1)
        parts.setStretch(1, 1)
        self.setLayout(parts)
        grid.picked.connect(self._picked)

    def refresh(self) -> None:
        project = self.project
        modes = project.game.all_modes
        self._ids = [mode.id for mode in modes]
        names = [Cell(mode.label + " (default)" * (index == 0)) for index, mode in enumerate(modes)]
        self.grid.fill([[name, Cell(_changes(mode), faint=True)] for name, mode in zip(names, modes, strict=True)])
        if self.grid.row != (position := self._ids.index(project.mode.id)):
            self.grid.pick(position)
        for command in self._with_others:
            command.setEnabled(len(modes) > 1)
        self._rules.setVisible(bool(project.most_nights or _mode_of(project).siege))
        if self.document.owner is None:
            self._offer_stats(list(dict.fromkeys([*stats_in_use(project), *_mode_of(project).stats])))

    def _offer_stats(self, stats: list[str]) -> None:
        if stats != self._stats:
            self._stats = stats
            self._factors.clear()
            for stat in stats:
                self._factors.add(_factor(stat))
            self._factors.refresh()
            line_up([self._count, self._factors, self._rules.form])

    def _picked(self) -> None:
        if self.grid.row is not None and self._ids[self.grid.row] != self.project.mode.id:
            self.document.select_level(None, self._ids[self.grid.row])

    def add(self) -> None:
        self.document.finish_editing()
        unused = next((name for name in _USUAL_NAMES if name.lower() not in self._ids), "")
        if name := ask_text(self, "Add mode", "Name the difficulty mode:", unused):
            self.document.edit(f"Add mode {name}", lambda project: edits.add_mode(project, name))

    def duplicate(self) -> None:
        self.document.edit(f"Duplicate mode {self.project.mode.id}", edits.duplicate_mode)

    def delete(self) -> None:
        mode = self.project.mode
        targets = _target_count(self.project)
        if self.document.edit(f"Delete mode {mode.id}", edits.delete_mode):
            gone = targets - _target_count(self.project)
            also = f" and its {counted(gone, 'target')}" if gone else ""
            self.bench.status_message.emit(f"Deleted the mode {mode.label}{also}. {undo_hint()}")

    def _move(self, by: int) -> None:
        position = self._ids.index(self.project.mode.id) + by
        self.document.edit(f"Move mode {self.project.mode.id}", lambda project: edits.move_mode(project, position))
