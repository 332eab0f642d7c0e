"""Why a night is lost. Enemies walk 11 tiles at 1 a second, and the one bow has 6 shots of 2 at each from portal 1."""

import pytest

from tests.analysis.siege.test_bottleneck import BOW, ROAD, ogre, tower
from tests.gui.designer import texts
from tests.support import project_of

ENEMIES = [
    ogre(30, abilities={"leak_cost": 4}),
    ogre(4) | {"id": "rat"},
    ogre(2, abilities={"children": [{"archetype": "ogre", "count": 1}]}) | {"id": "egg"},
]
RAT, OGRE = {"spawn": "rat"}, {"spawn": "ogre"}


def night_of(*steps, carry=True, **sections):
    """The road from portal 2 is out of the bow's range."""
    return project_of(
        *ENEMIES,
        towers=[BOW],
        siege={"starting_gold": 10, "hearts": 20, "hearts_carry": carry, "princess_range": 0, "grab_time": 0},
        map={
            "terrain": ["#####+######", ROAD, *["###########="] * 11],
            "portals": [[0, 1], [11, 12]],
            "princess": [11, 1],
        },
        players=[{"id": "ann", "builds": [tower("bow", 5, 0)]}],
        nights=[{"groups": [{"delay": 20, "portal": 1, "steps": list(steps)}]}],
        **sections,
    )


def opened(designer, project, name="Nights"):
    designer.window.files.show(project)
    page = designer.page(name)
    designer.wait_for_worker()
    return page


def marked(page, strip):
    return [chip.text for chip in strip.chips if any(page.composer.marks.on([chip]))]


def test_it_says_who_leaks_when_from_where_and_how_hurt(designer):
    rule = {"start": 50, "portal": 2, "steps": [RAT | {"count": 2}], "delay": 3}
    page = opened(designer, night_of(RAT, OGRE, campaign={"rules": [rule]}))
    assert texts(page.leaks.grid) == [["rat", "2.0", "61.0 s", "2", "100%"], ["ogre", "1.0", "31.0 s", "1", "60%"]]
    assert marked(page, page.composer.cards[0].strip) == ["1 ogre"]
    assert marked(page, page.composer.by_rule.rows[0].steps) == ["2 rat"]
    assert page.leaks.verdict.text() == "Limit: plots. No tower that hurts rat can be built in range of its way."


def test_a_leaking_child_marks_the_step_of_its_parent(designer):
    page = opened(designer, night_of(RAT, {"repeat": 2, "steps": [{"spawn": "egg"}]}))
    assert [row[:2] for row in texts(page.leaks.grid)] == [["↳ ogre", "2.0"]]
    assert marked(page, page.composer.cards[0].strip) == ["1 egg"]


@pytest.mark.parametrize("way", ["row", "chip"])
def test_a_click_opens_that_moment_on_the_board(designer, way):
    page = opened(designer, night_of(RAT, OGRE))
    if way == "row":
        designer.click_cell(page.leaks.grid, 0, 2)
    else:
        strip = page.composer.cards[0].strip
        ((mark, _),) = page.composer.marks.on(strip.chips)
        designer.click(strip, mark.center())
    designer.wait_for_worker()
    board = designer.window.pages.current
    assert (designer.window.pages.name, board.transport.tick, board.transport.playing) == ("Board", 31 * 30 - 1, False)
    assert board.scoreboard.followed.text().startswith("Following ogre, spawn 2: 18 of 30 hp.")


def test_an_edit_takes_the_marks_away_at_once_and_then_the_rest(designer):
    page = opened(designer, night_of(OGRE))
    designer.fill("Hp factor", "0.3")
    assert marked(page, page.composer.cards[0].strip) == []
    assert not page.leaks.verdict.isEnabled()
    designer.wait_for_worker()
    assert (texts(page.leaks.grid), page.leaks.verdict.text()) == ([], "ann loses no heart in any run.")


def test_hearts_lead_on_every_page_only_where_they_carry_over(designer):
    page = opened(designer, night_of(OGRE, OGRE, RAT | {"stats": {"hp": 99}}))
    assert texts(page.win_rates.grid)[0][:2] == ["ann", "9.0"]
    assert page.win_rates.detail.text().startswith("ann loses 9.0 ♥, and has 11 of 20 left.")
    effect = designer.page("Towers").effect
    assert texts(effect.grid)[0][1::4] == ["9.0", "100%"]
    runs = designer.page("Balance").runs
    assert texts(runs.grid)[0][2:4] == ["9.0", "100%"]
    assert (runs.hearts.isVisible(), runs.rates.isVisible()) == (True, False)
    page = opened(designer, night_of(OGRE, carry=False))
    assert texts(page.win_rates.grid)[0][:2] == ["ann", "100%"]
    assert page.leaks.verdict.text() == "ann wins every run."


def test_the_plan_has_a_tab_only_where_there_is_one(designer):
    page = opened(designer, night_of(RAT, OGRE))
    tabs = designer.find("About the night")
    assert not tabs.isTabVisible(2)
    designer.click("Add a plan of counts")
    assert page.plan.isVisible()
    assert designer.project.nights[0].plan == {"rat": 1, "ogre": 1}
    designer.click("Add night")
    assert (tabs.isTabVisible(2), page.leaks.isVisible()) == (False, True)
