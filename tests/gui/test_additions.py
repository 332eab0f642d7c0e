"""What is added starts out like its neighbours, and what is refused leaves nothing behind."""

import pytest
from PySide6.QtWidgets import QApplication

from spawnwright.edits.beginnings import new_roguelike, new_tower_defence
from tests.gui.designer import texts
from tests.support import project_of

DRAW = "Add a draw from a floor"


def test_a_new_night_goes_on_from_the_night_before(designer):
    designer.window.files.show(new_tower_defence())
    designer.page("Nights")
    designer.click("Add night")
    assert (designer.project.nights[5].hp_factor, designer.project.nights[5].bonus) == (1.7, 20)


def test_counts_typed_for_a_new_night_leave_no_empty_group(designer):
    designer.window.files.show(new_tower_defence())
    designer.page("Nights")
    designer.click("Add night")
    designer.page("Campaign")
    grid = designer.find("Counts by night")
    designer.wait_until(lambda: len(texts(grid)) == 6)
    designer.fill_cell(grid, 5, 6, "12")
    designer.fill_cell(grid, 5, 7, "7")
    groups = [[(step.spawn, step.count) for step in group.steps] for group in designer.project.nights[5].groups]
    assert groups == [[("grunt", 12)], [("runner", 7)]]


def test_a_new_enemy_is_like_the_others_and_a_tower_defence_offers_no_draw(designer):
    designer.window.files.show(new_tower_defence())
    designer.page("Archetypes")
    designer.click("Add archetype")
    designer.keys("Return")
    assert [each.spawn_weight for each in designer.project.archetypes] == [0, 0, 0, 0]
    designer.page("Nights")
    assert not designer.find(DRAW).isVisible()
    before = designer.project
    designer.window.pages.current.composer.cards[0].strip.setFocus()
    designer.keys("Ctrl+Shift+D")
    assert designer.project is before


def test_a_draw_starts_on_a_table_and_floor_that_have_someone(designer):
    caves = {"id": "caves", "floors": 5, "entries": [{"archetype": "grunt", "min_floor": 3}]}
    designer.window.files.show(new_tower_defence().changed(tables=[{"id": "empty"}, caves]))
    designer.page("Nights")
    designer.will_answer("Close")
    designer.click(DRAW)
    draw = designer.project.nights[0].groups[0].steps[-1]
    assert (draw.table, draw.floor) == ("caves", 3)


def begin_an_entry(designer, name):
    entries = [{"archetype": "rat"}, {"archetype": "bat"}]
    designer.window.files.show(project_of({"id": "rat"}, {"id": "bat"}, tables=[{"id": "caves", "entries": entries}]))
    designer.page("Floors")
    designer.choose("Table", "caves")
    designer.click("Add entry")
    designer.type(name)


def entries(designer):
    return [entry.archetype for entry in designer.project.tables[0].entries]


@pytest.mark.parametrize("keys", ["Return", "Escape", "Tab"])
def test_an_unknown_name_leaves_no_entry(designer, keys):
    begin_an_entry(designer, "wyvern")
    assert entries(designer) == ["rat", "bat"]
    if keys == "Return":
        designer.will_answer("Cancel")
    designer.keys(keys)
    designer.wait_until(lambda: designer.read or keys != "Return")
    assert (entries(designer), designer.document.position) == (["rat", "bat"], 0)


def test_an_unknown_name_can_be_created_for_the_table_alone(designer):
    begin_an_entry(designer, "wyvern")
    designer.will_answer("Create monster")
    designer.keys("Return")
    designer.wait_until(lambda: designer.document.position)
    assert (entries(designer), designer.archetype("wyvern").spawn_weight) == (["rat", "bat", "wyvern"], 0)
    designer.keys("Ctrl+Z")
    assert not designer.document.position


@pytest.mark.parametrize(
    ("begin", "page", "button", "taken"),
    [(new_roguelike, "Archetypes", "Add archetype", "rat"), (new_tower_defence, "Towers", "Add tower", "arrow")],
)
def test_a_new_row_goes_again_if_its_id_is_refused(designer, begin, page, button, taken):
    designer.window.files.show(begin())
    before = designer.project
    designer.page(page)
    designer.click(button)
    designer.fill(QApplication.focusWidget(), taken)
    designer.wait_until(lambda: designer.project is before)
    assert taken in designer.window.status.text()
    designer.keys("Ctrl+Y")
    assert designer.project is before
    assert len(designer.window.bench.document.history) == 1
