"""Clicks and pastes reach the rows that the designer meant."""

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication

from spawnwright.gui.pages.archetypes.rows import FIELDS
from tests.gui.designer import CTRL, SHIFT, texts
from tests.support import project_of

WEIGHT = FIELDS.index("spawn_weight")


def roster(designer, count):
    """m0, m1… with weights 1, 2…"""
    designer.window.files.show(project_of(*({"id": f"m{at}", "spawn_weight": at + 1} for at in range(count))))
    return designer.page("Archetypes").table


def weights(designer):
    return [each.spawn_weight for each in designer.project.archetypes]


def sort_by_weight(designer, table):
    header = table.horizontalHeader()
    designer.click(header, QPoint(header.sectionViewportPosition(WEIGHT) + 20, 5))


def paste(designer, text):
    QApplication.clipboard().setText(text)
    designer.keys("Ctrl+V")


@pytest.mark.parametrize("in_inspector", [False, True])
def test_a_click_that_ends_an_edit_lands_on_the_row_under_the_pointer(designer, in_inspector):
    table = roster(designer, 4)
    sort_by_weight(designer, table)
    designer.click_cell(table, 0, WEIGHT)
    if in_inspector:
        designer.fill("Weight", "9", then=None)
    else:
        designer.type("9")
    designer.click_cell(table, 2, WEIGHT)
    assert designer.document.selected == ("m2",)
    designer.type("7")
    designer.keys("Return")
    assert weights(designer) == [9, 2, 7, 4]
    assert [row[0] for row in texts(table)] == ["m1", "m3", "m2", "m0"]


def test_an_edited_row_stays_in_view(designer):
    table = roster(designer, 80)
    sort_by_weight(designer, table)
    designer.fill_cell(table, 0, WEIGHT, "500")
    assert table.currentIndex() == table.model().index(79, WEIGHT)
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()).center())


@pytest.mark.parametrize(("name", "tags"), [("z", {"z", "y", "c"}), ("c", {"y", "c"})])
def test_a_click_that_ends_a_rename_lands_on_the_tag_under_the_pointer(designer, name, tags):
    designer.window.files.show(project_of({"id": "rat", "tags": ["a", "b", "c"]}))
    grid = designer.page("Tags").grid
    designer.click_cell(grid, 0)
    designer.type(name)
    designer.click_cell(grid, 1)
    designer.type("y")
    designer.keys("Return")
    assert set(designer.archetype("rat").tags) == tags


def test_a_click_that_ends_a_planned_count_lands_on_the_row_under_the_pointer(designer):
    night = {"groups": [{"steps": [{"spawn": name} for name in "abc"]}]}
    designer.window.files.show(project_of(*({"id": name} for name in "abc"), nights=[night]))
    grid = designer.page("Nights").plan.grid
    designer.click("Add a plan of counts")
    designer.wait_for_worker()
    designer.click_cell(grid, 2, 2)
    designer.type("5")
    designer.click_cell(grid, 1, 2)
    designer.wait_for_worker()
    designer.type("7")
    designer.keys("Return")
    assert designer.project.nights[0].plan == {"a": 1, "b": 7, "c": 5}


@pytest.fixture
def heatmap(designer):
    """One archetype to a floor, so that row n is mn."""
    archetypes = ({"id": f"m{at}", "spawn_min_floor": at + 1, "spawn_max_floor": at + 1} for at in range(80))
    designer.window.files.show(project_of(*archetypes, floors=200))
    designer.page("Floors")
    return designer.find("Heatmap")


def click_row(designer, heatmap, row):
    designer.click(heatmap, heatmap.mapFromScene(heatmap.view.mapViewToScene(QPointF(5, row + 0.5))))


def test_an_edited_row_of_the_heatmap_stays_in_view(designer, heatmap):
    click_row(designer, heatmap, 0)
    designer.fill("Max floor", "200")
    assert heatmap.order[79] == 0
    assert heatmap.bar.value() + heatmap.bar.pageStep() == 80


def test_a_click_that_ends_an_edit_lands_on_the_heatmap_row_under_the_pointer(designer, heatmap):
    click_row(designer, heatmap, 0)
    designer.fill("Max floor", "200", then=None)
    click_row(designer, heatmap, 3)
    assert designer.document.selected == ("m3",)
    assert heatmap.bar.value() == 0


@pytest.mark.parametrize(
    ("first", "last", "modifier", "text", "expected"),
    [
        (1, 3, SHIFT, "10\n20\n30\n", [1, 10, 20, 30, 5]),
        (3, 1, SHIFT, "10\n20\n30\n", [1, 10, 20, 30, 5]),
        (1, 3, SHIFT, "10\n20\n", [1, 10, 20, 4, 5]),
        (0, 3, CTRL, "10\n20\n", [10, 2, 3, 20, 5]),
        (1, 3, SHIFT, "1.125\r\n", [1, 1.125, 1.125, 1.125, 5]),
    ],
)
def test_a_column_is_pasted_from_the_top_within_the_selection(designer, first, last, modifier, text, expected):
    table = roster(designer, 5)
    designer.click_cell(table, first, WEIGHT)
    designer.click_cell(table, last, WEIGHT, modifier)
    paste(designer, text)
    assert weights(designer) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [("7\n8\n9", "holds 3 rows, and the selection 2"), ("1,000", "write 1 or 1000"), ("1,000\n5", "write 1 or 1000")],
)
def test_a_paste_that_is_too_long_or_unclear_changes_nothing(designer, text, message):
    table = roster(designer, 5)
    designer.click_cell(table, 0, WEIGHT)
    designer.click_cell(table, 1, WEIGHT, SHIFT)
    designer.will_answer("OK")
    paste(designer, text)
    assert message in designer.read[-1]
    assert weights(designer) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("spawn_weight", 1.125),
        ("spawn_max_floor", None),
        ("name", '=The "Rat"'),
        ("name", ""),
        ("tags", ("name", "tier")),
    ],
)
def test_one_copied_cell_pastes_as_a_cell(designer, field, value):
    ogre = {"id": "ogre", "name": "Ogre", "spawn_max_floor": 4}
    designer.window.files.show(project_of({"id": "rat", field: value}, ogre))
    table = designer.page("Archetypes").table
    designer.click_cell(table, 0, FIELDS.index(field))
    designer.keys("Ctrl+C")
    designer.click_cell(table, 1, FIELDS.index(field))
    designer.keys("Ctrl+V")
    assert getattr(designer.archetype("ogre"), field) == value
    assert len(designer.document.history) == 2
