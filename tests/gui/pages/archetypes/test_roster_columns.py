"""The roster's columns, its plot of stats, and what a kind of game keeps folded."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton

from spawnwright.model.project import Project
from spawnwright.storage.project.project_file import save_project
from tests.gui.designer import press, texts

ROSTER = [
    {"id": "rat", "stats": {"hp": "10*n", "armour": 2}},
    {"id": "ogre", "stats": {"hp": 25}},
    {"id": "imp", "stats": {"hp": "1/(n-1)"}},
]
NIGHTS = [{"groups": [{"steps": [{"spawn": "rat"}]}], "hp_factor": factor} for factor in (1, 1, 2)]
DEFENCE = {"archetypes": ROSTER, "nights": NIGHTS}


def opened(designer, data, path=None):
    project = Project.from_data({"format_version": 2} | data)
    if path:
        save_project(project, path)
        designer.window.files.open(path)
    else:
        designer.document.open(project)
    return designer.page("Archetypes")


def titles(table):
    return [table.rows.title(field) for at, field in enumerate(table.rows.fields) if not table.isColumnHidden(at)]


def tick(page, title):
    page.columns.choices.aboutToShow.emit()
    next(each for each in page.columns.choices.actions() if each.text() == title).trigger()


@pytest.mark.parametrize(
    ("data", "expected", "has_odds"),
    [
        (DEFENCE, "Id Name hp speed gold armour", False),
        ({"archetypes": ROSTER}, "Id Name Floors Weight hp armour", True),
        (DEFENCE | {"population": {"rooms": 3}}, "Id Name Floors Weight hp speed gold", True),
    ],
)
def test_each_kind_of_game_gets_its_columns_plot_and_fields(designer, data, expected, has_odds):
    page = opened(designer, data)
    designer.click_cell(page.table, 0)
    assert titles(page.table) == expected.split()
    assert page.plot.isVisible() == has_odds
    assert page.growth.isVisible() != has_odds
    (weight,) = [each for each in page.inspector.findChildren(QLineEdit) if each.accessibleName() == "Min floor"]
    assert weight.isVisible() == has_odds


def test_a_stat_column_shows_values_sorts_by_them_and_takes_typing_and_pastes(designer):
    page = opened(designer, DEFENCE)
    table = page.table
    hp = table.rows.fields.index("stats.hp")
    assert [row[hp] for row in texts(table)] == ["10 (= 10*n)", "25", "fails: 1/(n-1)"]
    table.sortByColumn(hp, table.horizontalHeader().sortIndicatorOrder())
    assert [row[0] for row in texts(table)] == ["imp", "rat", "ogre"]
    page.n.setValue(3)
    assert [row[hp] for row in texts(table)] == ["0.5 (= 1/(n-1))", "25", "30 (= 10*n)"]
    designer.click_cell(table, 2, hp)
    designer.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "10*n"
    designer.fill_cell(table, 0, hp, "n + 1")
    assert designer.archetype("imp").stats["hp"] == "n + 1"

    tick(page, "speed")
    designer.click_cell(table, 0, hp)
    QApplication.clipboard().setText("1\t7\n2\t8*n\n")
    designer.keys("Ctrl+V")
    assert designer.archetype("imp").stats == {"hp": 1, "gold": 7}
    assert designer.archetype("ogre").stats == {"hp": 2, "gold": "8*n"}


def test_columns_are_remembered_for_each_file(designer, tmp_path):
    tick(opened(designer, DEFENCE, tmp_path / "a.spawn.json"), "size")
    assert "size" not in titles(opened(designer, DEFENCE, tmp_path / "b.spawn.json").table)
    assert "size" in titles(opened(designer, DEFENCE, tmp_path / "a.spawn.json").table)


def test_hp_is_plotted_with_each_nights_factor(designer):
    page = opened(designer, DEFENCE)
    designer.click_cell(page.table, 0)
    assert page.growth.plot.lines[0].yData.tolist() == [10, 20, 60]


def test_a_renamed_stat_keeps_its_column_through_undo(designer):
    page = opened(designer, DEFENCE)
    tick(page, "gold")
    designer.click_cell(page.table, 0)
    designer.find("Stat values")

    def answer(dialog):
        dialog.findChild(QLineEdit).setText("plate")
        press(dialog, "OK")

    designer.will_answer(answer)
    designer.click("Rename the stat armour")
    designer.wait_until(lambda: "plate" in designer.archetype("rat").stats)
    assert titles(page.table)[-1] == "plate"
    designer.keys("Ctrl+Z")
    assert titles(page.table)[-1] == "armour"


@pytest.mark.parametrize(("ground", "has_walls"), [("=", False), (".", True)])
def test_walls_need_open_ground_and_sell_never_folds_away(designer, ground, has_walls):
    board = {"terrain": ["=" * 4 + ground, "+" * 5, "#" * 5], "portals": [[0, 0]], "princess": [3, 0]}
    opened(designer, DEFENCE | {"map": board, "towers": [{"id": f"long_named_{at}"} for at in range(12)]})
    buttons = designer.page("Board").brushes.findChildren(QToolButton)
    QApplication.processEvents()
    in_view = {each.accessibleName() for each in buttons if each.isVisible()}
    assert {"Sell pieces", "Take a tile out of the build list"} <= in_view
    assert ("Build walls" in in_view) == has_walls
    assert ("Dig pits" in in_view) == has_walls


def test_a_sort_by_a_stat_follows_edits_the_default_and_n(designer):
    roster = [{"id": "rat", "stats": {"hp": "10*n"}}, {"id": "ogre", "stats": {"hp": 25}}, {"id": "imp"}]
    page = opened(designer, DEFENCE | {"archetypes": roster, "default_stats": {"hp": 1}})
    table = page.table

    def ids():
        return [table.rows.archetype(row).id for row in range(3)]

    table.sortByColumn(table.rows.fields.index("stats.hp"), Qt.SortOrder.AscendingOrder)
    assert ids() == ["imp", "rat", "ogre"]
    page.n.setValue(3)
    assert ids() == ["imp", "ogre", "rat"]
    designer.document.edit("Edit", lambda project: project.with_value(("default_stats", "hp"), 28))
    assert ids() == ["ogre", "imp", "rat"]
    designer.document.edit("Edit", lambda project: project.with_value(("archetypes", 1, "stats", "hp"), 99))
    assert ids() == ["imp", "rat", "ogre"]
    designer.document.undo()
    assert ids() == ["ogre", "imp", "rat"]


WORDY = {
    "archetypes": [
        {"id": "hobgoblin_captain_of_the_gate", "name": "Hobgoblin Captain of the Gate", "stats": {"hp": 3}},
        {"id": "rat", "stats": {"hp": "2 if n == 1 else 3 + 2*n"}},
    ]
}


def widened(designer, width):
    designer.window.resize(width, 768)
    QApplication.processEvents()


def cut_columns(table):
    shown = [at for at in range(table.rows.columnCount()) if not table.isColumnHidden(at)]
    return [table.rows.fields[at] for at in shown if table.columnWidth(at) < table.sizeHintForColumn(at)]


@pytest.mark.parametrize("is_widened_first", [True, False])
def test_no_text_is_cut_while_there_is_room(designer, is_widened_first):
    if is_widened_first:
        widened(designer, 1920)
    table = opened(designer, WORDY).table
    widened(designer, 1920)
    assert cut_columns(table) == []
    assert table.viewport().width() - table.horizontalHeader().length() in (0, 1)

    designer.fill_cell(table, 0, table.rows.fields.index("stats.hp"), "100 if n == 1 else 300 + 20*n + n")
    assert cut_columns(table) == []


def test_a_column_dragged_by_hand_keeps_its_width(designer):
    table = opened(designer, WORDY).table
    header = table.horizontalHeader()
    width = table.columnWidth(0)
    designer.drag(header, QPoint(width - 1, 8), QPoint(width - 41, 8))
    assert table.columnWidth(0) == width - 40

    designer.window.choose_theme("dark")
    widened(designer, 1920)
    tick(designer.page("Archetypes"), "Role")
    assert table.columnWidth(0) == width - 40
    assert cut_columns(table) == ["id"]
