"""Playing a campaign by hand on the Board page."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from spawnwright.edits.records import update
from spawnwright.engine.siege.recording import record_night
from tests.gui.designer import PLAIN, texts
from tests.support import project_of

ARROW = {"id": "arrow", "name": "Arrow", "cost": 20, "cost_step": 5, "refund": 8, "range": 9, "damage": 50}
BALLISTA = {"id": "ballista", "name": "Ballista", "cost": 30, "refund": 11, "range": 9, "damage": 50}
RATS = {"bonus": 10, "groups": [{"delay": 2, "steps": [{"spawn": "rat", "count": 2}]}]}
"""Held, such a night pays 10 + 2 x 3."""


class Game:
    def __init__(self, designer):
        self.designer = designer
        self.page = designer.page("Board").playing
        self.panel = self.page.panel
        self.refusals = []
        designer.document.refused.connect(self.refusals.append)
        self.press("Play it yourself")

    def press(self, *names):
        for name in names:
            self.designer.click(name)
            self.designer.wait_for_worker()

    def click(self, tile, button=Qt.MouseButton.LeftButton):
        QTest.mouseClick(self.page.view, button, PLAIN, self.page.view.point_of(tile))

    def do(self, offer, *tiles):
        self.designer.click_cell(self.panel.shop, [name for name, _ in texts(self.panel.shop)].index(offer))
        for tile in tiles:
            self.click(tile)

    def fight(self):
        self.press("Start the night", "Start the night")

    @property
    def state(self):
        return self.panel.title.text(), self.panel.purse.text()


@pytest.fixture
def game(designer):
    project = project_of(
        {"id": "rat", "stats": {"hp": 5, "speed": 2, "gold": 3}},
        map={"terrain": ["......."] * 2, "portals": [[0, 0]], "princess": [6, 1]},
        towers=[ARROW | {"upgrades_to": "ballista"}, BALLISTA | {"upgrade_only": True}],
        siege={"starting_gold": 50, "hearts": 2, "princess_range": 0},
        nights=[RATS] * 3,
    )
    designer.window.files.show(project)
    return Game(designer)


def test_prices_follow_what_stands_and_refusals_give_the_reason(game):
    game.do("Arrow", (2, 0))
    assert texts(game.panel.shop)[:3] == [["Arrow", "25"], ["Wall", "5"], ["Pit", "10"]]
    game.do("Wall", (2, 1))
    assert game.refusals[-1] == "A wall at (2, 1) would cut a portal off from the goal."
    game.do("Wall", (0, 0))
    assert game.refusals[-1] == "No wall can go on (0, 0): it is a portal."
    game.do("Upgrade", (2, 0))
    game.do("Pit", (4, 0))
    assert game.refusals[-1] == "That costs 10 gold, and you have 0 gold."
    game.do("Sell", (2, 0))
    assert game.state == ("Before night 1 of 3", "11 gold, 2 hearts")
    assert not game.designer.document.dirty


def test_pieces_are_taken_back_at_no_cost_only_until_the_night(game):
    game.do("Arrow", (2, 0), (3, 0))
    game.designer.keys("Ctrl+Z")
    assert game.state[1] == "30 gold, 2 hearts"
    game.fight()
    game.do("Wall", (3, 0))
    game.click((2, 0), Qt.MouseButton.RightButton)
    game.click((3, 0), Qt.MouseButton.RightButton)
    assert game.state == ("Before night 2 of 3", "46 gold, 2 hearts")


def test_a_lost_night_ends_the_run_and_can_be_taken_back(game):
    game.press("Start the night")
    assert game.page.transport.playing
    assert game.panel.news.text() == ""
    game.press("Start the night")
    assert game.state == ("Lost on night 1 of 3.", "60 gold, 0 hearts")
    assert not game.panel.go.isEnabled()
    game.press("Take a night back")
    game.do("Arrow", (2, 0))
    for _ in range(3):
        game.fight()
    assert game.state == ("Won: 3 nights, with 2 hearts left.", "78 gold, 2 hearts")


def test_starting_over_asks_first(game):
    game.do("Arrow", (2, 0))
    game.fight()
    game.designer.will_answer("Cancel")
    game.press("Start over")
    assert game.state == ("Before night 2 of 3", "46 gold, 2 hearts")
    game.designer.will_answer("Start over")
    game.press("Start over")
    assert game.state == ("Before night 1 of 3", "50 gold, 2 hearts")


def test_the_saved_player_waits_as_you_did(game):
    designer = game.designer
    game.do("Arrow", (2, 0))
    game.fight()
    game.fight()
    game.do("Upgrade", (2, 0))
    game.do("Wall", (3, 0))
    game.press("Save what you did as a player")
    (player,) = designer.project.players
    for seed in (1, 2):
        spent = [record_night(designer.project, player, night, seed).result["gold_spent"] for night in (1, 2, 3)]
        assert spent == [20, 0, 35]
    assert [row[-1] for row in texts(designer.find("Build list"))] == ["night 1", "night 3", "night 3"]
    designer.keys("Ctrl+Z")
    assert not designer.document.dirty


@pytest.mark.parametrize(
    ("place", "fields", "state", "news"),
    [
        (("siege",), {"starting_gold": 60}, ("Before night 3 of 3", "42 gold, 2 hearts"), ""),
        (("towers", 1), {"cost": 47}, ("Before night 2 of 3", "46 gold, 2 hearts"), "That costs 47 gold"),
        (("towers", 0), {"damage": 0}, ("Lost on night 1 of 3.", "40 gold, 0 hearts"), "ends with night 1"),
        (("towers", 0), {"id": "bow"}, ("Before night 1 of 3", "50 gold, 2 hearts"), "No tower 'arrow'"),
        ((), {"nights": ()}, ("Play it yourself", ""), ""),
    ],
)
def test_an_edit_plays_the_run_again_and_undoing_it_brings_all_back(game, place, fields, state, news):
    document = game.designer.document
    game.do("Arrow", (2, 0))
    game.fight()
    game.do("Upgrade", (2, 0))
    game.fight()
    document.edit("Change", lambda project: update(project, place, **fields))
    game.designer.wait_for_worker()
    assert game.state == state
    assert news in game.panel.news.text()
    document.undo()
    game.designer.page("Board")
    if not game.page.isVisible():
        game.press("Play it yourself")
    game.designer.wait_for_worker()
    assert game.state == ("Before night 3 of 3", "32 gold, 2 hearts")
