import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from spawnwright.gui.pages.floors.yield_palette import yields_mime
from spawnwright.model.dungeon.tables import Yield
from tests.gui.designer import CTRL, press, texts
from tests.support import project_of

YIELDS, BAR, MIN, MAX, WEIGHT, SHAPE, MARK, ODDS = range(8)
CAVE = [
    {"archetype": "rat", "min_floor": -2, "max_floor": 4, "weight": 3},
    {"pack": "rat", "min_floor": 3, "max_floor": 5, "weight": 4},
    {},
]


@pytest.fixture
def page(designer):
    project = project_of(
        {"id": "rat", "stats": {"xp": 1}},
        {"id": "ogre", "name": "Big ogre", "spawn_min_floor": 4, "spawn_max_floor": 6, "stats": {"xp": 9}},
        floors=10,
        packs=[
            {"id": "rat", "members": [{"archetype": "rat", "count": 3}]},
            {"id": "gang", "members": [{"archetype": "rat"}, {"archetype": "ogre"}]},
        ],
        tables=[{"id": "cave", "floors": 6, "entries": CAVE}, {"id": "deep", "entries": [{"table": "cave"}]}],
        nights=[{"groups": [{"steps": [{"draw": 2}]}]}],
    )
    designer.window.files.show(project)
    return designer.page("Floors")


@pytest.fixture
def table(designer, page):
    designer.choose("Table", "cave")
    return designer.find("Entries")


def entries(designer):
    return [entry.to_data() for entry in designer.project.tables[0].entries]


def column(table, at):
    return [row[at] for row in texts(table)]


def run(widget, text):
    next(each for each in widget.actions() if each.text() == text).trigger()


def drag(designer, table, row, start, end):
    ruler = table.ruler(row)
    points = [QPoint(round(ruler.left_of(floor)), ruler.cell.center().y()) for floor in (start, end)]
    designer.drag(table, *points)


def paste(table, text):
    QApplication.clipboard().setText(text)
    run(table, "Paste cells")


def test_a_project_without_tables_shows_one_button(designer):
    designer.window.files.show(project_of({"id": "rat"}))
    page = designer.page("Floors")
    assert not designer.find("Table").isVisible()
    designer.click("Add a table: a branch, biome or vault")
    assert designer.document.table == "new_table"
    assert page.entries.isVisible()
    designer.keys("Ctrl+Z")
    assert designer.document.table is None
    assert page.odds.isVisible()


def test_a_table_is_renamed_duplicated_and_deleted_with_its_uses(designer, page, table):
    def rename(dialog):
        dialog.findChild(QLineEdit).setText("den")
        press(dialog, "OK")

    designer.will_answer(rename)
    run(page.table_bar, "Rename table…")
    assert designer.document.table == "den"
    assert designer.project.tables[1].entries[0].table == "den"
    designer.fill(designer.find("Id", page.entries), "grotto")
    assert designer.project.tables[1].entries[0].table == "grotto"
    run(page.table_bar, "Duplicate table")
    assert designer.document.table == designer.project.tables[1].id
    designer.choose("Table", "grotto")
    designer.will_answer("Delete")
    run(page.table_bar, "Delete table")
    assert "table deep, entry 1" in designer.read[-1]
    assert [len(each.entries) for each in designer.project.tables] == [3, 0]
    assert designer.document.table is None


def test_bars_are_dragged_even_below_floor_1_and_the_odds_follow(designer, table):
    assert column(table, ODDS) == ["75%", "0%", "25%"]
    drag(designer, table, 1, 4.5, 1.5)
    assert entries(designer)[1] == {"pack": "rat", "min_floor": 0, "max_floor": 2, "weight": 4}
    assert column(table, ODDS) == ["37.5%", "50%", "12.5%"]
    assert len(designer.document.history) == 2


def test_an_edit_goes_to_the_selected_rows_of_a_sorted_and_searched_table(designer, table):
    table.horizontalHeader().setSortIndicator(WEIGHT, Qt.SortOrder.DescendingOrder)
    assert column(table, WEIGHT) == ["4", "3", "1"]
    designer.click_cell(table, 0, WEIGHT)
    designer.click_cell(table, 2, WEIGHT, CTRL)
    designer.keys("F2")
    designer.fill(QApplication.focusWidget(), "7")
    assert [each["weight"] for each in entries(designer)] == [3, 7, 7]
    designer.fill("Search entries", "pack", then=None)
    designer.click("Delete entry")
    assert entries(designer) == [CAVE[0], {"weight": 7}]


def test_archetypes_packs_and_tables_are_dropped_or_typed_in(designer, table):
    designer.drop(table, yields_mime([Yield("pack", "gang"), Yield("table", "deep")]), QPoint(20, 20))
    designer.fill("Search what to add", "big")
    designer.fill_cell(table, 2, YIELDS, "pack rat")
    assert entries(designer)[2:] == [{"pack": "rat"}, {"pack": "gang"}, {"table": "deep"}, {"archetype": "ogre"}]


def test_copied_entries_are_pasted_whole_into_another_table(designer, table):
    table.selectAll()
    run(table, "Copy")
    designer.choose("Table", "deep")
    run(table, "Paste cells")
    cave, deep = designer.project.tables
    assert [each.model_dump() for each in deep.entries[1:]] == [each.model_dump() for each in cave.entries]


def test_bare_cells_are_pasted_from_the_cursor_and_a_bad_one_stops_them_all(designer, table):
    designer.click_cell(table, 1, MAX)
    paste(table, "6\t10\r\n9\t20\r\n")
    assert [(each["max_floor"], each["weight"]) for each in entries(designer)] == [(4, 3), (6, 10), (9, 20)]
    paste(table, "Archetype\tMin\t\tWeight\nBig ogre\t2\t\t5\n")
    assert entries(designer)[3] == {"archetype": "ogre", "min_floor": 2, "weight": 5}
    before = designer.project
    designer.will_answer("OK")
    paste(table, "archetype\tweight\nrat\t1\nogr\t2\n")
    assert "Row 3, archetype: There is no archetype, pack or table 'ogr'. Did you mean 'ogre'?" in designer.read[-1]
    assert designer.project is before


def test_pasted_steps_become_entries(designer, table):
    designer.click_cell(table, 0, WEIGHT)
    paste(table, "2, 6 from 4\n7\n")
    assert column(table, WEIGHT) == ["2", "6", "7", "1"]
    assert (column(table, MAX)[:2], table.selected_rows()) == (["3", "∞"], [0, 1, 2])


@pytest.mark.parametrize("name", ["Main table", "cave"])
def test_rules_are_folded_until_used_and_take_formulas(designer, page, name):
    designer.choose("Table", name)
    designer.find("Room bonuses")
    assert not [each for each in page.odds.rules.findChildren(QLineEdit) if each.isVisible()]
    for field, text in {"Chance": "25", "Up to": "n // 2", "Stat": "xp", "Draws": "70, 30"}.items():
        designer.fill(designer.find(field, page.odds.rules), text, then="Tab")
    designer.fill("Most", "2 + n")
    rules = designer.project if name == "Main table" else designer.project.tables[0]
    assert rules.out_of_depth.to_data() == {"chance": 0.25, "max_deeper": "n // 2"}
    assert (rules.best_of.stat, rules.best_of.draws) == ("xp", (70, 30))
    assert rules.population.max == "2 + n"


def test_undo_returns_to_the_table_and_the_entry(designer, page, table):
    designer.fill_cell(table, 1, WEIGHT, "9")
    designer.choose("Table", "Main table")
    designer.page("Archetypes")
    designer.keys("Ctrl+Z")
    assert designer.document.table == "cave"
    assert table.isVisible()
    assert table.selected_rows() == [1]


def test_a_problem_leads_to_its_entry(designer, page):
    designer.window.files.show(designer.project.with_value(("tables", 0, "entries", 1, "pack"), "gone"))
    designer.wait_for_worker()
    problems = designer.find("Problems", designer.window)
    row = column(problems, 0).index("table cave, entry 2")
    designer.click_cell(problems, row)
    designer.keys("Return")
    assert page.entries.table.isVisible()
    assert page.entries.table.selected_rows() == [1]
    assert column(page.entries.table, YIELDS)[1] == "pack gone (missing)"


def test_the_command_palette_leads_to_an_entry(designer, page):
    def search(dialog):
        dialog.line.setText("cave in deep")
        dialog.accept()

    designer.will_answer(search)
    designer.keys("Ctrl+K")
    assert designer.document.table == "deep"
    assert page.entries.table.selected_rows() == [0]


def test_a_project_that_spawns_only_from_named_tables_opens_on_the_first(designer):
    tables = [{"id": "levels", "entries": [{"archetype": "rat"}]}]
    designer.window.files.show(project_of({"id": "rat", "spawn_weight": 0}, tables=tables))
    designer.page("Floors")
    assert designer.find("Table").currentText() == "levels"


def test_packs_have_bars_and_their_entries_follow_a_rename_or_deletion(designer, page):
    packs = designer.find("Packs")
    assert column(packs, BAR)[1] == "4–6"
    drag(designer, packs, 1, 5.5, 7.5)
    assert (designer.project.packs[1].min_floor, designer.project.packs[1].max_floor) == (6, 8)
    designer.fill_cell(packs, 0, 0, "swarm")
    assert entries(designer)[1]["pack"] == "swarm"
    designer.fill("Search packs", "ogre", then=None)
    assert column(packs, 0) == ["gang"]
    designer.fill("Search packs", "swarm", then=None)
    designer.will_answer("Delete")
    designer.click("Delete pack")
    assert entries(designer) == [CAVE[0], {}]


def test_an_archetype_is_made_unique(designer, page):
    designer.click_cell(designer.page("Archetypes").table, 1)
    designer.fill("Max per run", "1")
    designer.choose("Out of depth", "never")
    assert (designer.archetype("ogre").max_per_run, designer.archetype("ogre").out_of_depth) == (1, "never")


def test_a_draw_step_takes_a_table(designer, page):
    def choose_cave(dialog):
        designer.find("Table", dialog).setCurrentText("cave")
        press(dialog, "Close")

    designer.page("Nights")
    designer.will_answer(choose_cave)
    designer.click("Add a draw from a floor")
    assert designer.project.nights[0].groups[0].steps[-1].table == "cave"


def test_two_entries_for_one_monster_say_that_their_odds_are_shared(designer):
    twice = [{"archetype": "rat"}, {"archetype": "rat"}, {"archetype": "ogre", "weight": 2}]
    designer.window.files.show(project_of({"id": "rat"}, {"id": "ogre"}, tables=[{"id": "cave", "entries": twice}]))
    designer.page("Floors")
    designer.choose("Table", "cave")
    assert column(designer.find("Entries"), ODDS) == ["50% in all", "50% in all", "50%"]
