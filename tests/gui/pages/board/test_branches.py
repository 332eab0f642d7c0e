"""Choosing among a tower's branches, and among the towers of one level."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QToolButton

from spawnwright.analysis.problems import design_problems
from spawnwright.edits.records import update
from spawnwright.model.project import Project
from tests.gui.designer import LEFT, texts
from tests.gui.pages.board.test_board import click
from tests.gui.pages.board.test_play import Game

UPGRADE = {"upgrade_only": True}
TOWERS = [
    {"id": "frost", "cost": 1},
    {"id": "arrow", "cost": 10, "colour": "#e600e6", "upgrades_to": ["ballista", "storm"]},
    {"id": "ballista", "cost": 99} | UPGRADE,
    {"id": "storm", "cost": 30, "chain": 2, "upgrades_to": "gale"} | UPGRADE,
    {"id": "gale", "cost": 5} | UPGRADE,
]
LEVEL = {
    "map": {"terrain": ["......."] * 3, "portals": [[0, 0]], "princess": [6, 2]},
    "nights": [{"groups": [{"steps": [{"spawn": "rat"}]}]}],
}


@pytest.fixture
def designer(designer):
    levels = [{"id": "all"} | LEVEL, {"id": "few", "towers": ["arrow", "storm"]} | LEVEL]
    game = {"archetypes": [{"id": "rat"}], "towers": TOWERS, "siege": {"starting_gold": 50}, "levels": levels}
    designer.window.files.show(Project.from_file_data({"format_version": 3} | game))
    return designer


def choose_branch(designer, number):
    """Returns what the menu offered."""
    menu = QApplication.activePopupWidget()
    offered = {each.text().partition(":")[0]: each.isEnabled() for each in menu.actions()}
    designer.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[number]).center())
    designer.activate()
    return offered


def deeds(designer):
    return [row[1] for row in texts(designer.find("Build list"))]


def test_a_build_list_takes_a_branch_and_can_change_it(designer):
    view = designer.page("Board").view
    designer.click("Build arrow")
    click(view, 3, 1)
    designer.click("Upgrade towers")
    click(view, 3, 1)
    assert choose_branch(designer, 1) == {"ballista, 99 gold": True, "storm, 30 gold": True}
    click(view, 3, 1)
    assert deeds(designer) == ["arrow", "↑ storm", "↑ gale"]
    assert view.grab().toImage().pixelColor(view.point_of((3.25, 1.25))).hue() == 300  # the arrow's colour
    designer.click_cell(designer.find("Build list"), 1, 1)
    designer.keys("F2")
    designer.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Return):
        designer.qtbot.keyClick(QApplication.activePopupWidget().focusWidget(), key)
    designer.activate()
    assert deeds(designer)[:2] == ["arrow", "↑ ballista"]
    designer.keys("Ctrl+Z")
    assert deeds(designer) == ["arrow", "↑ storm", "↑ gale"]


def test_an_upgrade_to_another_towers_branch_is_a_problem(designer):
    builds = [
        {"action": "tower", "tower": "arrow", "x": 3, "y": 1},
        {"action": "upgrade", "tower": "gale", "x": 3, "y": 1},
    ]
    project = update(designer.project, (), players=[{"id": "ann", "builds": builds}])
    (problem,) = [each for each in design_problems(project) if each.code == "no-such-branch"]
    assert "arrow, on (3, 1), can become ballista or storm, but not gale" in problem.message


def test_you_choose_among_the_branches_that_you_can_afford(designer):
    game = Game(designer)
    game.do("arrow", (3, 1))
    game.do("Upgrade", (3, 1))
    assert choose_branch(designer, 1) == {"ballista, 99 gold, not enough gold": False, "storm, 30 gold": True}
    assert game.state[1].startswith("10 gold")
    game.press("Start the night")
    assert texts(game.page.scoreboard.towers)[0][:2] == ["storm", "1"]


def test_the_brushes_are_those_of_the_levels_towers(designer):
    page = designer.page("Board")
    designer.document.select_level("few", "normal")
    QApplication.processEvents()
    brushes = {each.accessibleName() for each in page.brushes.findChildren(QToolButton) if each.isVisible()}
    assert brushes & {"Build arrow", "Build frost"} == {"Build arrow"}
    designer.click("Build arrow")
    click(page.view, 3, 1)
    designer.click("Upgrade towers")
    click(page.view, 3, 1)
    click(page.view, 3, 1)
    assert deeds(designer) == ["arrow", "↑ storm"]


def test_each_level_has_its_own_shop_and_its_own_run(designer):
    game = Game(designer)
    game.do("frost", (2, 1))
    designer.document.select_level("few", "normal")
    designer.wait_for_worker()
    assert texts(game.panel.shop)[:2] == [["arrow", "10"], ["Wall", "5"]]
    game.do("arrow", (3, 1))
    game.do("Upgrade", (3, 1))
    assert game.state[1].startswith("10 gold")
    designer.document.select_level("all", "normal")
    designer.wait_for_worker()
    assert game.state[1].startswith("49 gold")
