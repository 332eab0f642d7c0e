"""The princess deals 5 hp a second, so an enemy of 10,000 hp always walks through."""

import pytest

from tests.rat_nights import RATS, rat_nights

KING = {"id": "king", "stats": {"hp": 10_000, "speed": 2}}
WITH_KING = {"groups": [RATS, {"start": 100, "steps": [{"spawn": "king"}]}]}
DOOM = {"towers": [{"id": "doom", "cost": 1, "damage": 100_000, "range": 50}], "siege": {"starting_gold": 5}}


def caution(designer, project=None):
    if project:
        designer.window.files.show(project)
    text = designer.page("Campaign").cautions.text
    designer.wait_for_worker()
    return text.text() if text.isVisible() else ""


def test_nights_that_nobody_wins_are_named(designer):
    assert "ever wins nights 2, 4–5." in caution(designer, rat_nights(1, 2000, 1, 2000, 2000))


def test_one_player_who_wins_is_enough(designer):
    assert "ever wins night 1." in caution(designer, rat_nights(2000, **DOOM))
    assert caution(designer, rat_nights(2000, players=[{"id": "ann"}, {"id": "bob", "skill": 1}], **DOOM)) == ""


def test_a_boss_that_walks_through_a_won_night_is_named_and_can_be_made_to_count(designer):
    text = caution(designer, rat_nights(nights=[{"groups": [RATS]}, WITH_KING], others=[KING]))
    assert text.startswith("No simulated player ever kills king on night 2.")
    designer.click("Make that leak lose the night")
    assert designer.archetype("king").abilities.leak_cost == 3
    assert caution(designer).startswith("No simulated player ever wins night 2.")
    designer.keys("Ctrl+Z")
    assert caution(designer) == text


@pytest.mark.parametrize(
    ("abilities", "siege"), [({"leak_cost": 0}, {}), ({}, {"hearts_carry": True})], ids=["harmless", "hearts carry"]
)
def test_a_walker_that_hides_nothing_is_not_named(designer, abilities, siege):
    project = rat_nights(nights=[WITH_KING], others=[KING | {"abilities": abilities}], siege=siege)
    assert caution(designer, project) == ""
