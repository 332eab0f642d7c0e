"""The table of the kinds of tower, with their levels and branches."""

from collections.abc import Callable
from itertools import groupby

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.siege.upgrades import full_prices, tower_lines
from spawnwright.edits.siege import towers as edits
from spawnwright.gui import theme
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.grids.grid import Cell, Grid, bound_cell
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.pages.towers.fields import tower_binding
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import action, heading, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.siege.tower_lines import InLine
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import counted, number_text, tidy

_FIGURES = ("range", "cooldown", "damage")
_HEADERS = ("Upgrade", "Tower", ">Cost", ">In all", ">Range", ">Cooldown", ">Damage", "Special")
_LEVEL, _ID, _IN_ALL = 0, 1, 3
_FEW_KINDS = 10
"""With no more than this, lines start unfolded, and rows may wrap."""
_NO_TOWERS = "This game has no towers. Add one, and players can build it."
_NOT_HERE = Cell("not in this level", tip="A level's towers are chosen on the Overview page.", faint=True)


def _special_cell(step: InLine) -> Cell:
    """An upgrade shows only what is new in it."""
    words = step.tower.specials
    if step.below is None:
        return Cell(", ".join(words + ["upgrade only"] * step.tower.upgrade_only), faint=True)
    known = step.below.specials
    news = [word for word in words if word not in known]
    return Cell(", ".join(news), tip=", ".join([f"Upgrade of {step.below.label}", *words]), faint=True)


def _level_cell(step: InLine, line: list[InLine], is_open: bool) -> Cell:
    if step.below:
        branches = step.below.upgrades
        role = f"One of {len(branches)} branches" if len(branches) > 1 else "The upgrade"
        return Cell(step.mark, theme.icon("subdirectory-arrow-right"), f"{role} of {step.below.label}")
    if len(line) == 1:
        return Cell()
    if is_open:
        return Cell("1", theme.icon("chevron-down"), "Click, or press Space, to fold its upgrades.")
    tip = f"Click, or press Space, to unfold its {counted(len(line) - 1, 'upgrade')}."
    return Cell(f"1–{max(each.level for each in line)}", theme.icon("chevron-right"), tip)


class Kinds(Panel):
    """A row for each line, which unfolds into its levels and branches. One kind is chosen while there is any."""

    picked = Signal()
    folded = Signal()
    """Other kinds are listed."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._index = 0
        self._rows: list[int] = []
        self._made: dict[str, tuple[object, list[Cell]]] = {}
        """By id, what a row shows and its cells, so that an edit remakes only its own."""
        self._is_open: dict[str, bool] = {}
        """By the id of each kind in a line, so that it outlasts the renaming of one."""
        grid = Grid(self.document, "Towers", _HEADERS, _NO_TOWERS, wide=len(_HEADERS) - 1)
        self.grid = grid
        grid.wrap_rows()
        grid.horizontalHeader().setStretchLastSection(True)
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        add = action(grid, "Add tower", self._add, "Ins", "plus", local=True)
        self._on_the_chosen = {
            "Upgrade": action(grid, "Add upgrade", self._add_upgrade, icon="arrow-up-bold-outline"),
            "Branch": action(grid, "Add branch", self._add_branch, icon="source-fork"),
            "Duplicate": action(grid, "Duplicate tower", self.duplicate, icon="content-duplicate"),
            "Delete": action(grid, "Delete tower", self.delete, icon="delete-outline"),
        }
        self._fold = action(grid, "Fold or unfold upgrades", self._turn, "Space", local=True)
        commands = {"Add": add} | self._on_the_chosen
        tools = row(heading("Kinds of tower"), None, *(tool(command, text) for text, command in commands.items()))
        self.setLayout(column(tools, grid, grow=grid))
        grid.picked.connect(self._picked)
        grid.clicked.connect(self._clicked)
        self.document.opened.connect(self._forget)

    def chosen(self) -> int:
        return max(0, min(self._index, len(self.project.towers) - 1))

    def choose(self, index: int) -> None:
        self._index = index
        self.refresh()
        self.picked.emit()

    def listed(self) -> list[Tower]:
        """The kinds that are not folded away."""
        return [step.tower for line in self._lines() for step in (line if self._is_unfolded(line) else line[:1])]

    def _lines(self) -> list[list[InLine]]:
        return [list(line) for _, line in groupby(tower_lines(self.project).values(), lambda step: step.first.id)]

    def _chosen_line(self) -> list[InLine]:
        tower = self.project.towers[self.chosen()]
        return next(line for line in self._lines() if any(step.tower is tower for step in line))

    def _is_unfolded(self, line: list[InLine]) -> bool:
        towers = self.project.towers
        if any(step.tower is towers[self.chosen()] for step in line[1:]):
            return True
        known = (self._is_open[step.tower.id] for step in line if step.tower.id in self._is_open)
        return next(known, len(towers) <= _FEW_KINDS)

    def _remember(self, line: list[InLine], is_open: bool) -> None:
        if len(line) > 1:
            self._is_open |= {step.tower.id: is_open for step in line}

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == _LEVEL and self._chosen_line()[0].tower is self.project.towers[self.chosen()]:
            self._turn()

    def _turn(self) -> None:
        self.document.finish_editing()
        line = self._chosen_line()
        self._remember(line, not self._is_unfolded(line))
        self.choose(self.project.towers.index(line[0].tower))

    def _forget(self) -> None:
        self._index = 0
        self._is_open.clear()

    def _picked(self) -> None:
        if self.grid.row is not None and (index := self._rows[self.grid.row]) != self.chosen():
            self.document.finish_editing()  # typing in the inspector belongs to the kind that was chosen
            self._index = index
            self.picked.emit()

    def refresh(self) -> None:
        towers = self.project.towers
        indices = {tower.id: index for index, tower in enumerate(towers)}
        prices = full_prices(towers)
        here = {tower.id for tower in self.project.towers_here}
        lines = self._lines()
        before = self._rows
        self._rows = []
        earlier = self._made
        self._made = {}
        cells = []
        for line in lines:
            is_open = self._is_unfolded(line)
            self._remember(line, is_open)
            for step in line if is_open else line[:1]:
                self._rows.append(indices[step.tower.id])
                shown = (self._rows[-1], step, prices.get(step.tower.id), step.tower.id in here)
                kept = earlier.get(step.tower.id)
                self._made[step.tower.id] = kept if kept and kept[0] == shown else (shown, self._cells(*shown))
                cells.append([_level_cell(step, line, is_open), *self._made[step.tower.id][1]])
        for at in (_LEVEL, _IN_ALL):
            self.grid.setColumnHidden(at, len(lines) == len(towers))
        self._wrap(len(cells) <= _FEW_KINDS)
        self.grid.fill(cells)
        self._index = self.chosen()
        if towers and self.grid.row != (at := self._rows.index(self._index)):
            self.grid.setCurrentIndex(self.grid.model().index(at, max(_ID, self.grid.currentIndex().column())))
        for command in (*self._on_the_chosen.values(), self._fold):
            command.setEnabled(bool(towers))
        if self._rows != before:
            self.folded.emit()

    def _wrap(self, is_short: bool) -> None:
        """A long table keeps to one line a row, which is tidier and much quicker."""
        self.grid.setWordWrap(is_short)
        if not is_short:
            for at in range(_FEW_KINDS):
                self.grid.setRowHeight(at, self.grid.verticalHeader().defaultSectionSize())

    def _cells(self, index: int, step: InLine, price: float | None, is_here: bool) -> list[Cell]:
        def cell(name: str, icon: QIcon | None = None) -> Cell:
            return bound_cell(self.document, tower_binding(self.document, lambda: index, name), icon)

        in_all = "" if price is None or step.level == 1 else number_text(tidy(price))
        total = Cell(in_all, tip="The total gold to buy a tower and upgrade it this far", faint=True)
        special = _special_cell(step) if is_here else _NOT_HERE
        return [cell("id", picture(step.shown)), cell("cost"), total, *map(cell, _FIGURES), special]

    def _add(self) -> None:
        if self.document.edit("Add tower", edits.add_tower):
            self._name(len(self.project.towers) - 1)

    def _add_upgrade(self) -> None:
        self._add_after("Add an upgrade of", edits.add_upgrade)

    def _add_branch(self) -> None:
        self._add_after("Add a branch to", edits.add_branch)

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
        self.grid.setCurrentIndex(self.grid.currentIndex().siblingAtColumn(_ID))
        self.grid.edit(self.grid.currentIndex())
        take_back_if_refused(self.document)

    def delete(self) -> None:
        self.document.finish_editing()
        if not self.project.towers:
            return
        index = self.chosen()
        line = self._chosen_line()
        is_folded = len(line) > 1 and not self._is_unfolded(line)
        what = self.project.towers[index].id + f" with its {counted(len(line) - 1, 'upgrade')}" * is_folded
        delete = edits.delete_line if is_folded else edits.delete_tower
        entries = self._build_entries()
        if self.document.edit(f"Delete tower {what}", lambda project: delete(project, index)):
            gone = entries - self._build_entries()
            also = f" and {counted(gone, 'line')} of build lists" if gone else ""
            self.bench.status_message.emit(f"Deleted {what}{also}. {undo_hint()}")

    def _build_entries(self) -> int:
        return sum(len(builds) for level in self.project.game.levels for builds in level.builds.values())
