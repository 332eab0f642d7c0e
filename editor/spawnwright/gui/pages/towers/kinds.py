"""The table of the kinds of tower, with their upgrade chains."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.siege.upgrades import upgrade_chains
from spawnwright.edits.siege import towers as edits
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.grids.grid import Cell, Grid, bound_cell
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.pages.towers.fields import tower_binding
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import action, heading, hint, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.text import counted, number_text, percent_text, tidy
from spawnwright.model.towers import Tower

_COLUMNS = {
    "id": "Tower",
    "cost": ">Cost",
    "range": ">Range",
    "cooldown": ">Cooldown",
    "damage": ">Damage",
    "upgrades_to": "Upgrades to",
}
_CHAINS_SHOWN = 5
_NO_TOWERS = "This game has no towers. Add one, and players can build it."


def _specials(tower: Tower) -> str:
    words = []
    if tower.splash:
        words.append(f"splash {number_text(tower.splash)}")
    if tower.slows:
        words.append(f"slows to {percent_text(tower.slow)}")
    if tower.poisons:
        words.append(f"poison {number_text(tower.poison)} hp/s")
    if tower.aim != "first":
        words.append(f"aims at {tower.aim}")
    words += [f"{tag} ×{number_text(factor)}" for tag, factor in tower.against.items()]
    if tower.upgrade_only:
        words.append("upgrade only")
    return ", ".join(words)


def _chain_text(chain: list[Tower]) -> str:
    names = " → ".join(tower.label for tower in chain)
    costs = " + ".join(number_text(tower.cost) for tower in chain)
    return f"{names}: {costs} = {number_text(tidy(sum(tower.cost for tower in chain)))} gold"


def _under_the_table(project: Project) -> str:
    chains = upgrade_chains(project)
    lines = [_chain_text(chain) for chain in chains[:_CHAINS_SHOWN]]
    if rest := chains[_CHAINS_SHOWN:]:
        lines.append(f"and {counted(len(rest), 'more chain')}")
    return "\n".join(lines)


class Kinds(Panel):
    """One kind is chosen while there is any."""

    picked = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._index = 0
        grid = Grid(self.document, "Towers", (*_COLUMNS.values(), "Special"), _NO_TOWERS, wide=len(_COLUMNS))
        self.grid = grid
        grid.wrap_rows()
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.chains = hint()
        add = action(grid, "Add tower", self._add, "Ins", "plus", local=True)
        self._on_the_chosen = {
            "Add upgrade": action(grid, "Add upgrade", self._add_upgrade, icon="arrow-up-bold-outline"),
            "Duplicate": action(grid, "Duplicate tower", self.duplicate, icon="content-duplicate"),
            "Delete": action(grid, "Delete tower", self.delete, icon="delete-outline"),
        }
        commands = {"Add": add} | self._on_the_chosen
        tools = row(heading("Kinds of tower"), None, *(tool(command, text) for text, command in commands.items()))
        self.setLayout(column(tools, grid, self.chains, grow=grid))
        grid.picked.connect(self._picked)
        self.document.opened.connect(self._forget)

    def chosen(self) -> int:
        return max(0, min(self._index, len(self.project.towers) - 1))

    def choose(self, index: int) -> None:
        self._index = index
        self.refresh()
        self.picked.emit()

    def _forget(self) -> None:
        self._index = 0

    def _picked(self) -> None:
        if self.grid.row is not None and self.grid.row != self.chosen():
            self.document.finish_editing()  # typing in the inspector belongs to the kind that was chosen
            self._index = self.grid.row
            self.picked.emit()

    def refresh(self) -> None:
        chosen = self.chosen()
        self.grid.fill([self._cells(index, tower) for index, tower in enumerate(self.project.towers)])
        if self.project.towers and self.grid.row != chosen:
            self._index = chosen
            self.grid.pick(chosen)
        for command in self._on_the_chosen.values():
            command.setEnabled(bool(self.project.towers))
        self.chains.setText(_under_the_table(self.project))
        self.chains.setVisible(bool(self.chains.text()))

    def _cells(self, index: int, tower: Tower) -> list[Cell]:
        name, *others = (bound_cell(self.document, tower_binding(self.document, lambda: index, at)) for at in _COLUMNS)
        return [replace(name, icon=picture(tower)), *others, Cell(_specials(tower), faint=True)]

    def _add(self) -> None:
        if self.document.edit("Add tower", edits.add_tower):
            self._name(len(self.project.towers) - 1)

    def _add_upgrade(self) -> None:
        self._add_after("Add an upgrade of", edits.add_upgrade)

    def duplicate(self) -> None:
        self._add_after("Duplicate tower", edits.duplicate_tower)

    def _add_after(self, verb: str, add: Callable[[Project, int], Project]) -> None:
        if not self.project.towers:
            return
        index = self.chosen()
        if self.document.edit(f"{verb} {self.project.towers[index].id}", lambda project: add(project, index)):
            self._name(index + 1)

    def _name(self, index: int) -> None:
        """Choose a kind, with its id ready to be typed over."""
        self.choose(index)
        self.grid.setFocus()
        self.grid.setCurrentIndex(self.grid.currentIndex().siblingAtColumn(0))
        self.grid.edit(self.grid.currentIndex())
        take_back_if_refused(self.document)

    def delete(self) -> None:
        self.document.finish_editing()
        if not self.project.towers:
            return
        index = self.chosen()
        tower_id = self.project.towers[index].id
        entries = self._build_entries()
        if self.document.edit(f"Delete tower {tower_id}", lambda project: edits.delete_tower(project, index)):
            gone = entries - self._build_entries()
            also = f" and {counted(gone, 'line')} of build lists" if gone else ""
            self.bench.status_message.emit(f"Deleted {tower_id}{also}. {undo_hint()}")

    def _build_entries(self) -> int:
        return sum(len(player.builds) for player in self.project.players)
