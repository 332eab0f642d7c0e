import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from spawnwright.edits.records import put
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.project import empty_project
from spawnwright.model.targets import HeadroomTarget
from tests.gui.designer import texts
from tests.rat_nights import rat_nights
from tests.support import project_of

BY_RULE = {"nights": 6, "rules": [{"steps": [{"spawn": "rat", "count": "3 + n"}]}]}


@pytest.fixture
def page(designer):
    rat = {"id": "rat", "stats": {"hp": 10, "speed": 2}}
    designer.window.files.show(project_of(rat, campaign=BY_RULE, players=[{"id": "ann"}, {"id": "bob"}]))
    page = designer.page("Campaign")
    designer.wait_for_worker()
    return page


def bands(designer):
    return {
        (target.player, target.night): (target.min, target.max)
        for target in designer.project.targets
        if isinstance(target, HeadroomTarget)
    }


def middles(designer):
    return {night: math.sqrt(low * high) for (_, night), (low, high) in bands(designer).items()}


def rats(designer):
    return [night_schedule(designer.project, number).totals["rat"] for number in range(1, 7)]


def at(page, night, headroom):
    return page.curve.point_of(night, math.log2(headroom))


def test_an_empty_page_leads_to_the_composer(designer):
    designer.window.files.show(empty_project())
    page = designer.page("Campaign")
    assert "no nights yet" in page.curve.notice
    designer.click("Compose a night")
    assert designer.window.pages.name == "Nights"


def test_the_starter_shows_who_finishes(designer):
    page = designer.page("Campaign")
    designer.wait_for_worker()
    average, casual, expert = texts(page.players.grid)
    assert (average[1], casual[1], expert[1]) == ("21%", "0%", "100%")  # as the release gives night 5
    assert average[2].startswith("5, at 0.9")


def test_a_dragged_handle_is_one_undo_step_and_leaves_the_figures_standing(designer, page):
    start = at(page, 3, page.curve.handle_value(3))
    end = at(page, 4, 2.5)  # a hand strays sideways
    designer.drag(page.curve, start, end)
    assert middles(designer) == {3: pytest.approx(2.5, rel=0.05)}
    assert not page.figures.outdated
    designer.keys("Ctrl+Z")
    assert not designer.document.dirty
    assert designer.window.pages.name == "Campaign"


def test_a_freehand_line_sets_every_night_that_it_crosses_and_escape_takes_it_back(designer, page):
    low, high = (2**level for level in page.curve.levels)
    designer.hold(page.curve, at(page, 1.45, high / 1.1), at(page, 5, low * 1.1))
    assert sorted(middles(designer).items(), key=lambda each: -each[1]) == sorted(middles(designer).items())
    assert list(middles(designer)) == [1, 2, 3, 4, 5]
    designer.keys("Esc")
    designer.let_go(page.curve, at(page, 5, 1))
    assert not designer.document.dirty


def test_the_keys_move_lock_and_delete_a_target_of_the_chosen_player(designer, page):
    designer.click_cell(page.players.grid, 1)
    measured = page.curve.handle_value(2)
    page.curve.setFocus()
    designer.keys("Right", "Shift+Up", "Down", "Ctrl+L")
    assert list(bands(designer)) == [("bob", 2)]
    assert middles(designer)[2] == pytest.approx(measured * 1.25 / 1.05, rel=0.01)
    assert designer.project.night(2).locked
    assert not page.figures.outdated
    designer.keys("Del")
    assert not bands(designer)
    designer.keys("Return")
    assert (designer.window.pages.name, designer.document.night) == ("Nights", 1)


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("Ramp", [32, 16, 8, 4, 2, 1]),
        ("Sawtooth", [32, 8, 2, 4, 1, 0.25]),
        ("Boss every few nights", [32, 16, 2, 4, 2, 0.25]),
    ],
)
def test_a_shape_is_sketched_and_then_set_in_one_step(designer, page, shape, expected):
    designer.choose("Shape", shape)
    for name, value in {"Headroom at first": 32, "Headroom at last": 1, "Every": 3, "Dip": 75}.items():
        designer.find(name).setValue(value)
    assert list(page.curve.sketch.values()) == pytest.approx(expected)
    assert not designer.document.dirty
    designer.click("Set targets")
    assert list(middles(designer).values()) == pytest.approx(expected, rel=0.01)
    assert bands(designer)["ann", 1] == (27.8, 36.8)
    assert designer.document.position == 1
    designer.click("Clear targets")
    assert not bands(designer)


def test_a_campaign_that_gets_easier_is_offered_the_usual_ramp(designer):
    designer.window.files.show(rat_nights(1, 0.5, 0.1))
    page = designer.page("Campaign")
    designer.wait_for_worker()
    designer.choose("Shape", "Ramp")
    assert list(page.curve.sketch.values()) == pytest.approx([3, math.sqrt(3 * 1.5), 1.5], rel=0.01)


def test_a_count_typed_into_one_night_by_rule_leaves_the_others(designer, page):
    grid = designer.find("Counts by night")
    assert texts(grid)[1][3:] == ["50", "1", "0", "5"]
    designer.fill_cell(grid, 1, 6, "12")
    assert rats(designer) == [4, 12, 6, 7, 8, 9]
    designer.wait_for_worker()
    assert texts(grid)[1][3:] == ["120", "1", "0", "12"]
    assert designer.document.position == 1


def test_a_nights_hp_factor_and_bonus_are_typed_among_its_counts(designer, page):
    grid = designer.find("Counts by night")
    designer.fill_cell(grid, 1, 4, "2.5")
    designer.fill_cell(grid, 1, 5, "30")
    designer.wait_for_worker()
    assert texts(grid)[1][3:] == ["125", "2.5", "30", "5"]
    assert [grid.cell(row, 4).faint for row in range(3)] == [True, False, True]


def test_figures_are_marked_until_an_edit_has_been_played(designer, page):
    before = page.curve.handle_value(6)
    designer.document.edit("Double", lambda project: put(project, ("campaign", "hp_factor"), 2))
    assert page.status.text().startswith("Outdated")
    assert "(outdated)" in page.curve.describe(6)
    designer.wait_for_worker()
    assert "(outdated)" not in page.curve.describe(6)
    assert page.curve.handle_value(6) == pytest.approx(before / 2, rel=0.1)


def test_a_bar_is_dragged_into_another_order_and_clicked_open(designer, page):
    designer.drag(page.makeup, page.makeup.point_of(2, 1), page.makeup.point_of(4, 1))
    assert rats(designer) == [4, 6, 7, 5, 8, 9]
    QTest.mouseClick(page.makeup.viewport(), Qt.MouseButton.LeftButton, pos=page.makeup.point_of(5, 1))
    assert (designer.window.pages.name, designer.document.night) == ("Nights", 4)


def test_the_curves_stop_before_a_night_that_cannot_be_played(designer, page):
    count = ("campaign", "rules", 0, "steps", 0, "count")
    designer.document.edit("Break", lambda project: put(project, count, "12 / (4 - n)"))
    designer.wait_for_worker()
    assert page.status.text().startswith("It was played only up to night 3. Night 4:")
    assert "to night 3" in texts(page.players.grid)[0][1]


def test_zooming_follows_the_night_in_view(designer, page):
    designer.document.edit("Lengthen", lambda project: put(project, ("campaign", "nights"), 40))
    page.curve.setFocus()
    designer.keys("Ctrl+=", "End")
    assert page.span.numbers == range(21, 41)
    designer.keys("Ctrl+-")
    assert page.span.numbers == range(1, 41)


def test_fit_proposes_for_the_drawn_nights_and_spares_a_locked_one(designer, page):
    grid = designer.find("Counts by night")
    wanted = {number: round(page.curve.handle_value(number) / 1.6, 2) for number in (6, 5)}
    for number, headroom in wanted.items():
        designer.fill_cell(grid, number - 1, 2, str(headroom))
    designer.keys("Ctrl+L")
    locked = designer.project.night(5)
    designer.click("Fit")
    designer.wait_until(lambda: page.fitting.proposal)
    assert page.curve.fitted[6] == pytest.approx(wanted[6], rel=0.16)
    designer.click("Apply")
    designer.wait_for_worker()
    assert not page.curve.fitted
    assert page.figures.curves["ann"].headroom[6].value == pytest.approx(wanted[6], rel=0.16)
    assert designer.project.night(5) == locked


def test_a_project_without_players_is_offered_some(designer):
    designer.window.files.show(project_of({"id": "rat"}))
    page = designer.page("Campaign")
    designer.click("Add players")
    assert [player for player, *_ in texts(page.players.grid)] == ["average", "casual", "expert"]
    assert not designer.find("Add players").isVisible()


def test_a_ramp_is_not_tilted_by_a_night_that_cannot_be_lost(designer):
    lone_rat = [{"steps": [{"spawn": "rat", "count": 1}]}]
    designer.window.files.show(rat_nights(1, 1, 1, 1).with_value(("nights", 3, "groups"), lone_rat))
    page = designer.page("Campaign")
    designer.wait_for_worker()
    designer.choose("Shape", "Ramp")
    assert page.curve.handle_value(4) == 64
    assert list(page.curve.sketch.values()) == pytest.approx([page.curve.handle_value(1)] * 4, rel=0.05)


def test_refining_waits_for_a_fit_and_then_goes_on(designer, page):
    page.fitting.job.start()
    designer.document.edit("Triple", lambda project: put(project, ("campaign", "hp_factor"), 3))
    designer.wait_for_worker()
    assert page.status.text() == "Dashed curves are provisional, until the fit ends."
    page.fitting.job.stop.click()
    designer.wait_for_worker()
    assert page.status.text().startswith("Simulated players.")


def test_hearts_lost_stand_beside_finishing_where_they_carry_over(designer):
    """Nothing hurts the rats, so the three of each night all leak."""
    rules = {"hearts": 20, "hearts_carry": True, "starting_gold": 0, "princess_damage": 0}
    campaign = {"nights": 2, "rules": [{"steps": [{"spawn": "rat", "count": 3}]}]}
    designer.window.files.show(project_of({"id": "rat"}, campaign=campaign, siege=rules, players=[{"id": "ann"}]))
    page = designer.page("Campaign")
    designer.wait_for_worker()
    assert texts(page.players.grid)[0][:3] == ["ann", "100%", "6.0"]
