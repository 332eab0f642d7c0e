"""Choosing among the kinds that a tower can become."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMenu

from spawnwright.analysis.siege.building_site import gold_text
from spawnwright.gui.pages.board.board_view import BoardView
from spawnwright.gui.pages.board.tower_looks import shown, stats_text
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import menu_text
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import counted

_LONGEST_LINE = 130


def branches_of(project: Project, tower: Tower | None) -> list[Tower]:
    names = tower.upgrades if tower else ()
    kinds = {kind.id: kind for kind in project.towers_here if kind.id in names}
    return [kinds[name] for name in names if name in kinds]


def branch_text(branch: Tower, *, too_dear: bool = False) -> str:
    return f"{branch.label}, {gold_text(branch.cost)}{', not enough gold' if too_dear else ''}: {stats_text(branch)}"


def choice_text(branches: list[Tower]) -> str:
    """For the pointer on a tower that has several."""
    prices = ", ".join(f"{branch.label} for {gold_text(branch.cost)}" for branch in branches[:3])
    more = f" and {counted(len(branches) - 3, 'other')}" if len(branches) > 3 else ""
    return f"Click to choose among {prices}{more}."


def ask_branch(
    view: BoardView,
    project: Project,
    tile: Tile,
    branches: list[Tower],
    chosen: Callable[[Tower], object],
    affords: Callable[[float], bool] = lambda _: True,
) -> None:
    """A menu under the tower. The board shows the range of the branch that is pointed at."""

    def show_range(branch: Tower) -> None:
        view.reach = shown(project, branch)
        view.update()

    menu = QMenu(view)
    menu.setAccessibleName("Branches")
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for branch in branches:
        text = branch_text(branch, too_dear=not affords(branch.cost))
        choice = menu.addAction(picture(shown(project, branch)), menu_text(text[:_LONGEST_LINE]))
        choice.setEnabled(affords(branch.cost))
        choice.hovered.connect(partial(show_range, branch))
        choice.triggered.connect(lambda _=False, branch=branch: chosen(branch))
    menu.aboutToHide.connect(view.pointed)
    x, y = tile
    menu.popup(view.mapToGlobal(view.transform().map(QPointF(x - 0.5, y + 0.6)).toPoint()))
    if first := next((choice for choice in menu.actions() if choice.isEnabled()), None):
        menu.setActiveAction(first)
