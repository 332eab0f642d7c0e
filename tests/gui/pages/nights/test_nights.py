import json
from collections import Counter

import pytest
from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QApplication, QSpinBox

from spawnwright.gui.pages.nights.dragging import DRAGGED_STEPS
from spawnwright.gui.panels.palette import archetype_mime
from spawnwright.storage.order_text import order_text
from tests.gui.designer import CTRL, SHIFT, press, texts
from tests.support import project_of

FIRST = [{"spawn": "a", "count": 2}, {"repeat": 3, "steps": [{"spawn": "b"}]}, {"spawn": "c"}]


@pytest.fixture
def page(designer):
    nights = [{"groups": [{"steps": FIRST}, {"steps": [{"spawn": "c", "count": 4}]}]}, {"name": "Two", "groups": [{}]}]
    designer.window.files.show(project_of({"id": "a"}, {"id": "b"}, {"id": "c"}, nights=nights))
    return designer.page("Nights")


def orders(designer, night=0):
    return [order_text(group.steps) for group in designer.project.nights[night].groups]


def strip(page, group=0):
    return page.composer.cards[group].strip


def chip(page, index, group=0):
    return strip(page, group).chips[index].rect


def selection_mime():
    mime = QMimeData()
    mime.setData(DRAGGED_STEPS, b"selection")
    return mime


def test_a_drop_from_the_palette_lands_at_the_indicator(designer, page):
    at = chip(page, 2).topRight() + QPoint(-2, 5)
    designer.hover_with(strip(page), mime := archetype_mime("a"), at)
    assert chip(page, 2).right() <= strip(page).indicator.center().x() <= chip(page, 3).left()
    designer.drop(strip(page), mime, at)
    assert orders(designer)[0] == "2 a → 3x (1 b → 1 a) → 1 c"


@pytest.mark.parametrize(
    ("dragged", "group", "before", "modifier", "expected"),
    [
        (4, 0, 0, None, ["1 c → 2 a → 3x (1 b)", "4 c"]),
        (0, 0, 2, None, ["3x (2 a → 1 b) → 1 c", "4 c"]),
        (2, 0, 0, None, ["1 b → 2 a → 3x () → 1 c", "4 c"]),
        (1, 1, 0, None, ["2 a → 1 c", "3x (1 b) → 4 c"]),
        (0, 1, 0, CTRL, ["2 a → 3x (1 b) → 1 c", "2 a → 4 c"]),
        (1, 0, 2, None, ["2 a → 3x (1 b) → 1 c", "4 c"]),
    ],
)
def test_steps_are_dragged_anywhere_but_into_themselves(designer, page, dragged, group, before, modifier, expected):
    designer.click(strip(page), chip(page, dragged).center())
    at = chip(page, before, group).topLeft() + QPoint(2, 5)
    designer.drop(strip(page, group), selection_mime(), at, *[modifier] * bool(modifier))
    assert orders(designer) == expected
    assert len(designer.document.history) <= 2


def test_everything_has_a_keyboard_route(designer, page):
    designer.fill("Search the palette", "b")
    assert orders(designer)[0] == "2 a → 3x (1 b) → 1 c → 1 b"
    strip(page).setFocus()
    designer.type("12")
    designer.keys("Return", "+", "Alt+Left", "Alt+Left")
    assert orders(designer)[0] == "2 a → 3x (1 b → 13 b) → 1 c"
    designer.keys("Alt+Right", "Alt+Right", "Alt+Right", "Ctrl+R", "Ctrl+Shift+A")
    assert orders(designer) == ["2 a → 3x (1 b) → 1 c", "2x (13 b) → pause 2s → 4 c"]
    designer.keys("Return")
    designer.type("0.5")
    designer.keys("Return", "Home", "Ctrl+Shift+R", "Home", "Ctrl+D", "End", "Del")
    assert orders(designer)[1] == "13 b → 13 b → pause 0.5s"


def test_groups_and_nights_are_added_duplicated_reordered_and_deleted(designer, page):
    designer.click(designer.find("Duplicate group", page.composer.cards[1]))
    designer.click(designer.find("Move group down", page.composer.cards[0]))
    designer.click(designer.find("Delete group", page.composer.cards[2]))
    designer.click("Add group")
    assert orders(designer) == ["4 c", "2 a → 3x (1 b) → 1 c", ""]
    for name in ("Duplicate night", "Move night later", "Add night"):
        designer.click(name)
    assert [row[1] for row in texts(page.nights.grid)] == ["Night 1", "Two", "Night 3", "Night 4"]
    designer.click_cell(page.nights.grid, 0)
    designer.keys("Del")
    assert [len(night.groups) for night in designer.project.nights] == [1, 3, 1]


def test_delays_pauses_and_lane_drags_move_the_timeline(designer, page):
    designer.fill("Delay of group 1", "0.5")
    designer.fill("Pause before of group 2", "4")
    assert page.timeline.schedule.lanes == [(0, 3), (7, 11)]
    designer.drag(page.timeline, page.timeline.point_of(9, 1.5), page.timeline.point_of(3, 1.5))
    assert designer.project.nights[0].groups[1].start == pytest.approx(1, abs=0.11)
    assert designer.document.history[-1].label == "Move group 2"


def test_steps_are_cut_and_pasted_between_nights(designer, page):
    designer.click(strip(page), chip(page, 0).center())
    designer.click(strip(page), chip(page, 1).center(), SHIFT)
    designer.keys("Ctrl+X")
    assert QApplication.clipboard().text() == "2 a → 3x (1 b)"
    designer.click_cell(page.nights.grid, 1)
    designer.keys("Ctrl+V")
    assert (orders(designer, 0)[0], orders(designer, 1)) == ("1 c", ["2 a → 3x (1 b)"])


def test_a_pasted_order_asks_how_often_it_repeats_and_never_guesses_a_name(designer):
    page = designer.page("Nights")
    QApplication.clipboard().setText("2 normals -> 2 tnaks")
    designer.will_answer("OK", lambda dialog: (dialog.findChild(QSpinBox).setValue(10), press(dialog, "OK")))
    designer.click("Paste an order")
    assert "Did you mean 'tank'?" in designer.read[0]
    assert not designer.document.dirty
    QApplication.clipboard().setText("2 Normals → 3x tank → (repeat)")
    designer.click("Paste an order")
    assert orders(designer) == ["24 normal → 10x (2 normal → 3 tank)"]
    assert texts(page.plan.grid)[-1] == ["Total", "74", "24", "+50"]
    designer.click("Adopt counts")
    assert designer.project.nights[0].plan == {"normal": 44, "tank": 30}


def test_a_draw_step_is_set_up_in_its_dialog(designer, page):
    designer.window.files.show(designer.project.with_value(("archetypes", 0, "spawn_min_floor"), 1))
    designer.will_answer(lambda dialog: (designer.find("Floor", dialog).setText("4"), press(dialog, "Close")))
    designer.click("Add a draw from a floor")
    assert orders(designer)[0].endswith("draw 3 from floor 4")
    assert page.timeline.schedule.totals.total() == 13


def test_a_night_that_cannot_be_played_out_shows_no_false_counts(designer, page):
    QApplication.clipboard().setText("draw 3 from floor 1 +nothing")
    designer.click("Paste an order")
    assert "Nothing can spawn on floor 1" in page.timeline.notice
    assert texts(page.plan.grid) == []


def test_totals_agree_between_timeline_preview_and_export(designer, tmp_path):
    designer.will_answer(tmp_path / "out.json")
    designer.keys("Ctrl+E")
    exported = json.loads((tmp_path / "out.json").read_text())["nights"]
    for index, total in enumerate((24, 41, 70, 86, 138)):
        nights = designer.page("Nights")
        designer.click_cell(nights.nights.grid, index)
        totals = nights.timeline.schedule.totals
        siege = designer.page("Board")
        designer.wait_until(lambda siege=siege, index=index: siege.recording and siege.recording.number == index + 1)
        assert totals.total() == total == int(texts(siege.scoreboard.grid)[-1][1])
        assert totals == siege.recording.totals == Counter(entry["type"] for entry in exported[index]["queue"])


def test_win_rates_go_stale_then_show_the_change_on_the_same_seeds(designer):
    page = designer.page("Nights")
    designer.wait_until(lambda: page.win_rates.is_final)
    assert texts(page.win_rates.grid)[0][:3] == ["average", "100%", ""]
    designer.fill("Hp factor", "1000")
    assert not page.win_rates.is_up_to_date
    assert page.win_rates.grid.cell(0, 1).faint
    designer.wait_until(lambda: page.win_rates.is_final and page.pressure.pressure and not page.pressure.notice)
    assert texts(page.win_rates.grid)[0][:3] == ["average", "0%", "▼100"]
    assert page.win_rates.detail.text().startswith("average: 24 leaks, and enemies get 100% of the way.")
    assert len(page.pressure.pressure.leaks) == 24
    # Two of 2 × 1000 hp spawn in each window of three seconds.
    assert page.pressure.pressure.hp_per_second.max() == pytest.approx(4000 / 3)
