import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from spawnwright import load_project
from spawnwright.gui.pages.archetypes.rows import BAR, FIELDS
from tests.gui.designer import CTRL, LEFT, PLAIN, press, texts
from tests.support import project_of

RAT = {"id": "rat", "tier": 1, "tags": ["beast", "small"]}
OGRE = {"id": "ogre", "spawn_min_floor": 2, "spawn_max_floor": 5, "spawn_weight": 3, "tags": ["beast"]}
NIGHT = {"groups": [{"steps": [{"spawn": "ogre", "count": 2}]}], "plan": {"ogre": 2}}


@pytest.fixture
def page(designer):
    designer.window.files.show(project_of(RAT, OGRE, nights=[NIGHT]))
    page = designer.page("Archetypes")
    page.columns.choices.aboutToShow.emit()
    next(each for each in page.columns.choices.actions() if each.text() == "Every field").trigger()
    return page


def on_bar(table, row, floor):
    ruler = table.ruler(row)
    return QPoint(round(ruler.left_of(floor)), ruler.cell.center().y())


def test_the_plot_moves_during_a_drag_and_the_drag_is_one_undo_step(designer, page):
    start, end = on_bar(page.table, 0, 4) - QPoint(2, 0), on_bar(page.table, 0, 6) - QPoint(2, 0)
    assert page.plot.series.odds[4].tolist() == [0, 1]
    designer.hold(page.table, start, end)
    assert page.plot.series.odds[4].tolist() == [0.25, 0.75]
    assert page.plot.series.picked.tolist() == [True, False]
    designer.let_go(page.table, end)
    assert (designer.archetype("rat").spawn_min_floor, designer.archetype("rat").spawn_max_floor) == (None, 5)
    designer.keys("Ctrl+Z")
    assert not designer.document.dirty


def test_a_bar_moves_whole_goes_unlimited_and_esc_cancels(designer, page):
    designer.drag(page.table, on_bar(page.table, 1, 3.5), on_bar(page.table, 1, 5.5))
    assert (designer.archetype("ogre").spawn_min_floor, designer.archetype("ogre").spawn_max_floor) == (4, 7)
    designer.drag(page.table, on_bar(page.table, 1, 8) - QPoint(2, 0), on_bar(page.table, 1, 11) + QPoint(15, 0))
    assert designer.archetype("ogre").spawn_max_floor is None
    before = designer.project
    designer.hold(page.table, on_bar(page.table, 0, 2.5), on_bar(page.table, 0, 6.5))
    designer.keys("Esc")
    designer.let_go(page.table, QPoint())
    assert designer.project is before


def test_a_double_click_adds_a_further_range(designer, page):
    QTest.mouseDClick(page.table.viewport(), LEFT, PLAIN, on_bar(page.table, 0, 8.5))
    assert texts(page.table)[0][BAR] == "1–3, 8"


def test_typing_moves_the_odds_at_each_key_and_is_one_step(designer, page):
    designer.click_cell(page.table, 1)
    designer.fill("Weight", "4", then=None)
    assert page.plot.series.odds[1, 1] == pytest.approx(0.8)
    designer.type(",5")
    assert page.plot.series.odds[1, 1] == pytest.approx(4.5 / 5.5)
    designer.keys("Return")
    assert [step.label for step in designer.document.history[1:]] == ["Change weight of ogre"]


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [("Weight", "-1", "0 or more"), ("Weight", "inf", "not a number"), ("Id", "rat", "already")],
)
def test_a_malformed_value_is_refused_where_it_is_typed(designer, page, field, text, cause):
    designer.click_cell(page.table, 1)
    editor = designer.fill(field, text)
    assert cause in designer.window.status.text()
    assert not designer.document.dirty
    assert editor.text() in ("3", "ogre")


def test_stepping_leaves_no_float_noise_and_the_wheel_changes_nothing(designer, page):
    designer.click_cell(page.table, 0)
    field = designer.fill("Weight", "0.1")
    designer.keys("Up", "Up", "Return")
    for widget in (field, designer.find("Shape")):
        turn = QWheelEvent(
            QPointF(5, 5),
            QPointF(),
            QPoint(),
            QPoint(0, -120),
            Qt.MouseButton.NoButton,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(widget, turn)
    assert (designer.archetype("rat").spawn_weight, designer.archetype("rat").spawn_shape) == (0.3, "flat")


def test_an_inherited_value_looks_inherited_and_can_be_reset(designer, page):
    designer.click_cell(page.table, 0)
    cell, field = page.table.model().index(0, FIELDS.index("spawn_max_floor")), designer.find("Max floor")
    assert (field.text(), field.placeholderText()) == ("", "3 (tier 1)")
    assert cell.data(Qt.ItemDataRole.FontRole).italic()
    designer.fill(field, "unlimited")
    assert (cell.data().strip(), cell.data(Qt.ItemDataRole.FontRole)) == ("∞", None)
    field.actions()[0].trigger()
    assert "spawn_max_floor" not in designer.archetype("rat").to_data()


def test_renaming_updates_all_uses_and_keeps_the_selection(designer, page):
    designer.click_cell(page.table, 1)
    designer.fill("Id", "troll")
    designer.fill_cell(page.table, 1, 0, "giant")
    night = designer.project.nights[0]
    assert (night.groups[0].steps[0].spawn, night.plan) == ("giant", {"giant": 2})
    designer.keys("Ctrl+Z")
    assert designer.document.selected == ("troll",)


def test_deleting_one_in_use_first_shows_where(designer, page):
    designer.click_cell(page.table, 1)
    designer.will_answer("Cancel", "Delete")
    designer.keys("Del")
    assert "night 1, group 1, step 1" in designer.read[0]
    assert not designer.document.dirty
    designer.keys("Del")
    assert [each.id for each in designer.project.archetypes] == ["rat"]
    assert designer.project.nights[0].groups[0].steps == ()


def test_many_rows_are_edited_and_duplicated_at_once(designer, page):
    designer.click_cell(page.table, 0, FIELDS.index("role"))
    designer.click_cell(page.table, 1, FIELDS.index("role"), CTRL)
    designer.type("Brute")
    designer.keys("Return")
    QApplication.processEvents()
    assert designer.find("Weight").placeholderText() == "several values"
    designer.fill("Tags", "wild")
    assert [(each.role, each.tags) for each in designer.project.archetypes] == [
        ("Brute", ("small", "wild")),
        ("Brute", ("wild",)),
    ]
    designer.click("Duplicate")
    assert [row[0] for row in texts(page.table)] == ["rat", "rat_2", "ogre", "ogre_2"]
    assert designer.document.selected == ("rat_2", "ogre_2")


def test_tags_complete_word_by_word(designer, page):
    designer.click_cell(page.table, 1)
    field = designer.fill("Tags", "beast, sm", then=None)
    assert field.completer().currentCompletion() == "beast, small"
    field.completer().popup().hide()


def test_backspace_clears_a_cell_and_tab_goes_to_the_next_editor(designer, page):
    designer.click_cell(page.table, 1, FIELDS.index("spawn_max_floor"))
    designer.keys("Backspace", "Return")
    assert "spawn_max_floor" not in designer.archetype("ogre").to_data()
    designer.click_cell(page.table, 1, FIELDS.index("name"))
    designer.keys("F2", "Tab")
    designer.type("4")
    assert designer.archetype("ogre").spawn_min_floor == 4


def test_a_double_click_in_a_selection_edits_all_of_it(designer, page):
    designer.click_cell(page.table, 0)
    designer.click_cell(page.table, 1, 0, CTRL)
    at = page.table.visualRect(page.table.model().index(0, FIELDS.index("spawn_weight"))).center()
    designer.click(page.table, at)
    QTest.mouseDClick(page.table.viewport(), LEFT, PLAIN, at)
    designer.type("7")
    assert [each.spawn_weight for each in designer.project.archetypes] == [7, 7]


def test_search_filter_and_sort(designer, page):
    header = page.table.horizontalHeader()
    designer.click(header, QPoint(header.sectionViewportPosition(0) + 20, 5))
    assert [row[0] for row in texts(page.table)] == ["ogre", "rat"]
    designer.choose("Tag filter", "small")
    assert [row[0] for row in texts(page.table)] == ["rat"]
    designer.fill("Search archetypes", "OG")
    assert texts(page.table) == []
    designer.click("Add archetype")
    assert len(texts(page.table)) == 3


def test_stats_show_their_values_and_take_new_ones(designer, page):
    designer.click_cell(page.table, 0)
    values = designer.find("Stat values")
    assert [row[1] for row in texts(values)[:3]] == ["2", "7", "9"]
    designer.will_answer(lambda dialog: (dialog.findChild(QLineEdit).setText("xp"), press(dialog, "OK")))
    designer.click("Add stat")
    designer.fill("xp", "10 / (n - 2)")
    assert [row[-1] for row in texts(values)[:3]] == ["-10", "fails", "10"]
    designer.click("Flies")
    designer.fill("Other conditions", '{"moon": "full"}')
    assert designer.archetype("rat").to_data()["abilities"] == {"flies": True}
    assert designer.archetype("rat").to_data()["spawn_conditions"] == {"moon": "full"}


def test_hovering_reads_out_the_odds_for_the_chosen_room(designer, page):
    designer.choose("Room", "Odds in lair")
    QTest.mouseMove(page.plot.viewport(), page.plot.point_of(2, 10))
    assert page.plot.bubble.text() == "Floor 2\nrat: 33.3%"  # (1 + 1) / (1 + 1 + 3 + 1)


def test_crawl_opens_and_plots(designer, crawl):
    designer.window.files.show(load_project(crawl / "crawl-dungeon.spawn.json"))
    designer.choose("Stack by", "each one")
    odds = designer.page("Archetypes").plot.series.odds
    assert odds.shape == (27, 124)
    assert (odds > 0).sum() == 840
