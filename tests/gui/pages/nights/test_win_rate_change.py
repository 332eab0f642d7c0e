"""The change in win rate compares a night, and a player, with itself."""

import pytest

from tests.gui.designer import texts
from tests.support import project_of


@pytest.fixture
def page(designer):
    """Nights 1 and 2 have too few enemies to be lost, and those of night 3 cannot be stopped."""
    rats = [{"name": name, "groups": [{"steps": [{"spawn": "rat"}]}]} for name in ("One", "Two")]
    ogres = {"groups": [{"steps": [{"spawn": "ogre", "count": 5}]}]}
    roster = {"id": "rat"}, {"id": "ogre", "stats": {"hp": 100_000}}
    designer.window.files.show(project_of(*roster, nights=[*rats, ogres], players=[{"id": "ann"}]))
    page = designer.page("Nights")
    designer.click_cell(page.nights.grid, 1)
    return page


def shown(designer, page):
    designer.wait_for_worker()
    return texts(page.win_rates.grid)[0][:3]


@pytest.mark.parametrize(
    ("command", "expected"),
    [("Duplicate night", ["100%", ""]), ("Move night later", ["100%", "0"]), ("Delete night", ["0%", "0"])],
)
def test_a_night_is_not_compared_with_the_one_that_had_its_number(designer, page, command, expected):
    designer.click(command)
    assert shown(designer, page) == ["ann", *expected]


def test_a_renamed_player_keeps_the_comparison(designer, page):
    designer.page("Board")
    designer.fill("Id", "bea")
    designer.page("Nights")
    assert shown(designer, page) == ["bea", "100%", "0"]
