import pytest
from PySide6.QtCore import QPoint

from spawnwright.gui.pages.nights.dragging import DRAGGED_GROUP, DRAGGED_NIGHT, DRAGGED_STEPS, carried
from spawnwright.gui.panels.palette import archetype_mime
from tests.gui.designer import CTRL, PLAIN, SHIFT, texts
from tests.gui.pages.nights.test_nights import FIRST, chip, orders, strip
from tests.support import project_of

TIMED = {"name": "Late", "delay": 0.5, "start": 20, "portal": 1, "steps": [{"spawn": "c", "count": 4}]}


@pytest.fixture
def page(designer):
    nights = [{"name": "One", "groups": [{"steps": FIRST}, TIMED]}, {"name": "Two", "groups": [{"steps": FIRST[:1]}]}]
    campaign = {"nights": 5, "rules": [{"from_night": 3, "steps": [{"spawn": "b", "count": "n"}]}]}
    archetypes = [{"id": name} for name in ("unused", "a", "b", "c")]
    designer.window.files.show(project_of(*archetypes, nights=nights, campaign=campaign))
    page = designer.page("Nights")
    designer.wait_for_layout()
    return page


def night_row(page, index):
    grid = page.nights.grid
    return grid.visualRect(grid.model().index(index, 1))


def drop_on_night(designer, page, kind, index, modifier=PLAIN):
    designer.drop(page.nights.grid, carried(kind), night_row(page, index).center(), modifier)


def labels(designer):
    return [step.label for step in designer.document.history[1:]]


def selected(page):
    return [page.project.at(place).spawn for place in page.composer.commands.selected]


@pytest.mark.parametrize(("modifier", "left"), [(PLAIN, "2 a → 3x (1 b)"), (CTRL, "2 a → 3x (1 b) → 1 c")])
def test_a_chip_goes_to_the_end_of_another_night(designer, page, modifier, left):
    designer.click(strip(page), chip(page, 4).center())
    designer.hover_with(page.nights.grid, carried(DRAGGED_STEPS), night_row(page, 1).center())
    assert page.nights.grid.indicator.contains(night_row(page, 1))
    drop_on_night(designer, page, DRAGGED_STEPS, 1, modifier)
    assert orders(designer)[0] == left
    assert orders(designer, 1) == ["2 a → 1 c"]
    assert len(labels(designer)) == 1


def test_a_chip_keeps_its_delay_in_an_unwritten_night_and_the_rules_still_join(designer, page):
    designer.click(strip(page, 1), chip(page, 0, 1).center())
    drop_on_night(designer, page, DRAGGED_STEPS, 0)
    assert not labels(designer)
    drop_on_night(designer, page, DRAGGED_STEPS, 3)
    assert designer.project.nights[3].groups[0].delay == 0.5
    assert [row[2] for row in texts(page.nights.grid)] == ["6", "2", "3", "8", "5"]


def test_a_chip_of_a_rule_is_only_copied(designer, page):
    rules = designer.project.campaign.rules
    designer.click("Nights by rule")
    designer.click(strip(page), chip(page, 0).center())
    drop_on_night(designer, page, DRAGGED_STEPS, 1)
    assert orders(designer, 1) == ["2 a → {n} b"]
    assert designer.project.campaign.rules == rules


def test_keys_carry_steps_from_night_to_night(designer, page):
    designer.click(strip(page), chip(page, 4).center())
    designer.keys("Alt+PgUp", "Alt+PgDown", "Alt+PgDown")
    assert labels(designer) == ["Move 1 step to night 2", "Move 1 step to night 3"]
    assert [orders(designer, night)[0] for night in range(3)] == ["2 a → 3x (1 b)", "2 a", "1 c"]


def test_a_written_night_is_dragged_to_a_line_and_one_by_rule_says_why_not(designer, page):
    grid = page.nights.grid
    designer.drop(grid, carried(DRAGGED_NIGHT), night_row(page, 2).bottomLeft())
    assert [row[1] for row in texts(grid)] == ["Two", "By rule", "One", "By rule", "By rule"]
    assert designer.document.night == 2
    designer.click_cell(grid, 4)
    designer.drop(grid, carried(DRAGGED_NIGHT), night_row(page, 0).topLeft())
    assert "Write it out first" in designer.window.status.text()
    assert labels(designer) == ["Move night 1"]


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        (2.3, ["2 a → 1 c → 3x (1 b) → 1 c", "4 c"]),
        (5.9, ["2 a → 3x (1 b) → 1 c → 1 c", "4 c"]),
        (12, ["2 a → 3x (1 b) → 1 c", "4 c", "1 c"]),
    ],
)
def test_the_palette_drops_onto_the_timeline(designer, page, time, expected):
    designer.drop(page.timeline, archetype_mime("c"), page.timeline.point_of(time, 0.5))
    assert orders(designer) == expected
    assert len(labels(designer)) == 1
    assert [group.start for group in designer.project.nights[0].groups] == [None, 20, 12][: len(expected)]


def test_a_drop_on_the_lane_of_a_rule_leaves_the_rule_alone(designer, page):
    rules = designer.project.campaign.rules
    designer.click_cell(page.nights.grid, 4)
    designer.drop(page.timeline, archetype_mime("a"), page.timeline.point_of(2, 0.5))
    assert orders(designer, 4) == ["1 a"]
    assert designer.project.campaign.rules == rules


def test_an_archetype_swaps_a_chip_or_the_selection_and_counts_stay(designer, page):
    designer.drop(strip(page), archetype_mime("b"), chip(page, 0).center())
    assert orders(designer)[0] == "2 b → 3x (1 b) → 1 c"
    designer.keys("Ctrl+A", "Ctrl+A")
    designer.fill("Search the palette", "a", then="Shift+Return")
    assert orders(designer) == ["2 a → 3x (1 a) → 1 a", "4 a"]
    assert labels(designer) == ["Swap for b", "Swap for a"]


@pytest.mark.parametrize("modifier", [CTRL, SHIFT])
def test_clicks_select_across_groups(designer, page, modifier):
    designer.click(strip(page), chip(page, 4).center())
    designer.click(strip(page, 1), chip(page, 0, 1).center(), modifier)
    designer.keys("Del")
    assert orders(designer) == ["2 a → 3x (1 b)", ""]


def test_down_goes_on_into_the_next_group(designer, page):
    designer.click(strip(page), chip(page, 4).center())
    designer.keys("Shift+Down")
    assert selected(page) == ["c", "c"]


def test_a_rubber_band_crosses_groups_and_takes_no_half_of_a_repeat(designer, page):
    inside_the_repeat = strip(page, 1).mapFromGlobal(strip(page).mapToGlobal(chip(page, 2).center()))
    designer.drag(strip(page, 1), QPoint(2, chip(page, 0, 1).center().y()), inside_the_repeat)
    assert selected(page) == ["a", "b", "c"]
    assert not labels(designer)


def test_a_group_is_copied_with_its_timing_by_keys_and_by_its_grip(designer, page):
    timed = designer.project.nights[0].groups[1]
    designer.click(page.composer.cards[1].grip)
    drop_on_night(designer, page, DRAGGED_GROUP, 1, CTRL)
    designer.keys("Ctrl+Shift+C")
    designer.click_cell(page.nights.grid, 4)
    designer.keys("Ctrl+V")
    assert [designer.project.nights[night].groups[-1] for night in (0, 1, 4)] == [timed] * 3
    assert labels(designer) == ["Copy group 2 to night 2", "Paste group"]


def test_a_group_is_dragged_above_another(designer, page):
    designer.click(page.composer.cards[1].grip)
    designer.drop(strip(page), carried(DRAGGED_GROUP), QPoint(50, 2))
    assert orders(designer) == ["4 c", "2 a → 3x (1 b) → 1 c"]


def test_the_palette_puts_the_campaigns_enemies_first(designer, page):
    assert [each.id for each in page.archetypes.list.archetypes.shown] == ["a", "b", "c", "unused"]


def test_the_list_takes_the_room_that_its_nights_need(designer, page):
    grid = page.nights.grid
    assert 0 <= grid.viewport().height() - 1 - night_row(page, 4).bottom() < night_row(page, 4).height()
    designer.click("Nights by rule")
    designer.fill("Nights of the campaign", "1000")
    assert grid.rowAt(grid.viewport().height() - 1) >= 12
    assert page.archetypes.height() >= 160


def test_the_list_shows_headroom_only_after_the_open_nights_figures(designer):
    page = designer.page("Nights")
    designer.wait_until(lambda: texts(page.nights.grid)[4][3] != "…")
    assert page.win_rates.is_up_to_date
    designer.wait_for_worker()
    rows = texts(page.nights.grid)
    assert [row[2] for row in rows] == ["24", "41", "70", "86", "138"]
    assert texts(page.win_rates.grid)[0][3].startswith(rows[0][3])


def test_a_target_of_the_open_night_shows_its_band(designer):
    targets = [{"player": "average", "night": night, "min": 0.4, "max": 0.6} for night in (1, 2)]
    designer.window.files.show(designer.project.changed(targets=targets))
    bands = designer.page("Nights").win_rates.targets
    designer.wait_until(lambda: bands.standings)
    assert bands.accessibleDescription() == "average: over 40% to 60%"
