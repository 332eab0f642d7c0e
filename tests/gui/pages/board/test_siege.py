import pytest

from tests.gui.designer import texts
from tests.support import project_of

WALKER = {"id": "walker", "stats": {"hp": 100, "speed": 1}}


@pytest.fixture
def page(designer):
    corridor = {"terrain": ["......."] * 3, "portals": [[0, 1]], "princess": [6, 1]}
    night = {"groups": [{"steps": [{"spawn": "walker"}]}], "bonus": 20}
    designer.window.files.show(project_of(WALKER, map=corridor, nights=[night, night], players=[{"id": "ann"}]))
    page = designer.page("Board")
    designer.wait_for_worker()
    return page


def click_tile(designer, page, *tile):
    designer.click(page.view, page.view.point_of(tile))


def test_the_preview_plays_steps_and_scrubs_both_ways(designer, page):
    transport = page.transport
    assert list(page.view.scene.actors.cues(transport.moment).values()) == [0]
    assert transport.slider.maximum() == 210  # six tiles at one a second, and a second's grab
    page.view.setFocus()
    transport.slider.setValue(90)
    designer.keys(".", ".", ",")
    assert page.recording.position(0, transport.tick) == pytest.approx((91 / 30, 1))
    designer.choose("Speed", "16×")
    designer.keys("Space")
    designer.wait_until(lambda: not transport.playing)
    assert page.scoreboard.hearts.text() == "♥♥♡  Won"
    assert page.scoreboard.gold.text().startswith("70 gold")
    transport.slider.setValue(30)
    assert texts(page.scoreboard.grid)[-1] == ["Total", "1", "0", "0"]
    click_tile(designer, page, 1, 1)
    assert "leaks at 7.0 s" in page.scoreboard.followed.text()


def test_a_stroke_is_one_step_and_a_sealing_wall_is_refused_on_the_spot(designer, page):
    designer.click("Build walls")
    designer.drag(page.view, page.view.point_of((3, 0)), page.view.point_of((3, 2)))
    assert [entry.tile for entry in designer.project.players[0].builds] == [(3, 0), (3, 1)]
    assert "would cut a portal off" in designer.window.status.text()
    assert len(designer.document.history) == 2
    assert page.overlays.walkers.text() == "Walkers' paths: 8 tiles"
    assert page.overlays.ghosts.text() == "Ghosts' paths: 6 tiles"


def test_the_build_list_says_when_each_piece_is_affordable_and_reorders(designer, page):
    designer.click("Build turret")
    for x in (1, 2, 3, 4):
        click_tile(designer, page, x, 0)
    designer.wait_for_worker()
    builds = designer.find("Build list")
    # 50 pays for 15 + 20. The 15 left, the bonus of 20 and at most 1 for a kill pay for 25, but not 30 more.
    assert [row[3] for row in texts(builds)] == ["night 1", "night 1", "night 2", "never"]
    designer.click_cell(builds, 3)
    designer.keys("Alt+Up")
    assert [row[2] for row in texts(builds)] == ["1, 0", "2, 0", "4, 0", "3, 0"]
    designer.click("Sell pieces")
    click_tile(designer, page, 1, 0)
    designer.click("Take a tile out of the build list")
    click_tile(designer, page, 2, 0)
    assert [row[1] for row in texts(builds)] == ["turret", "turret", "turret", "sell"]


def test_the_map_is_painted_with_mouse_and_keys(designer, page):
    designer.fill("Width", "9")
    designer.click("Move the goal")
    click_tile(designer, page, 8, 2)
    designer.click("Add a portal")
    click_tile(designer, page, 0, 0)
    designer.click("Paint rock")
    click_tile(designer, page, 4, 0)
    designer.keys("Down", "Return", "Down", "Return")
    designer.click_cell(designer.find("Portals, in opening order"), 1)
    designer.click("Move portal up")
    assert designer.project.map.to_data() == {
        "terrain": ("....#....", "....#....", "........."),
        "portals": ((0, 0), (0, 1)),
        "princess": (8, 2),
    }


def test_an_edit_of_the_rules_refreshes_the_preview_and_its_overlays(designer, page):
    designer.click("Damage per tower")
    designer.click("Where enemies die")
    designer.page("Towers")
    designer.fill("Princess damage", "100 * n")
    designer.page("Board")
    designer.wait_for_worker()
    assert page.view.scene.badges == [((6, 1), "100")]
    assert page.recording.result["kills"] == 1


def test_a_night_that_cannot_be_played_says_why(designer, page):
    designer.click_cell(designer.find("Portals, in opening order"), 0)
    designer.keys("Del")
    designer.wait_for_worker()
    assert "The map has no portal" in page.view.notice
