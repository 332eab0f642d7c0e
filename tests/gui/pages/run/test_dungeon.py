import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from spawnwright.analysis.problems import design_problems
from spawnwright.edits.beginnings import new_roguelike
from spawnwright.edits.dungeon import add_branch
from spawnwright.gui.pages.run.floor_list import GUARANTEED
from tests.gui.designer import press, texts
from tests.support import project_of
from tests.whole_dungeon import whole_dungeon


def open_run(designer, project):
    designer.window.files.show(project)
    page = designer.page("The run")
    designer.wait_for_worker()
    return page


def typing(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        press(dialog, "OK")

    return answer


def test_floors_show_their_branches_guarantees_monsters_and_loot(designer):
    """Two orcs a floor each drop a quarter of a potion, and 1.5 lie about. The dragon and his crown come on 2 or 3."""
    dungeon = open_run(designer, whole_dungeon()).dungeon
    assert [(*row[:4], row[5]) for row in texts(dungeon.floors)] == [
        ("1", "", "bread", "2", "3"),
        ("2", "mines", "dragon (50%) +1", "2.5", "3.5"),
        ("↳ mines 1", "", "", "1", "0.25"),
        ("↳ mines 2", "", "", "1", "0.25"),
        ("3", "mines", "dragon (50%) +1", "2.5", "3.5"),
    ]
    designer.click_cell(dungeon.floors, 0)
    assert texts(dungeon.contents) == [["orc", "2", ""], ["potion", "1.5", "0.5"], ["bread", "1", ""]]

    designer.click_cell(dungeon.floors, 2)
    designer.fill("Entrance", "1")
    designer.fill("Depth", "n + 2")
    designer.wait_for_worker()
    mines = designer.project.tables[0]
    assert (mines.entrance.min_floor, mines.entrance.max_floor, mines.depth) == (1, 1, "n + 2")
    assert [row[0] for row in texts(dungeon.floors)] == ["1", "↳ mines 1", "↳ mines 2", "2", "3"]
    designer.keys("Ctrl+Z")
    assert (designer.window.pages.name, designer.project.tables[0].depth) == ("The run", "n + 5")


def test_a_boss_is_put_on_a_floor_in_three_actions_and_is_undone_there(designer):
    start = new_roguelike()
    dungeon = open_run(designer, start).dungeon
    designer.click_cell(dungeon.floors, 4, GUARANTEED)
    designer.type("troll")
    designer.keys("Return")
    QApplication.processEvents()
    designer.click("Only there")
    designer.wait_for_worker()
    assert texts(dungeon.guarantees.grid) == [["Troll", "5", "5", "1", "each floor"]]
    assert [row[3] for row in texts(dungeon.floors)] == ["5", "5", "5", "5", "6", "5"]
    assert designer.archetype("troll").spawn_weight == 0
    assert not designer.find("Only there").isVisible()
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert (designer.window.pages.name, designer.project) == ("The run", start)


@pytest.mark.parametrize(("typed", "made"), [("dragon", ["dragon"]), ("trol", []), ("sk", []), ("pack wolves", [])])
def test_a_new_name_makes_a_boss_unless_it_looks_like_a_slip(designer, typed, made):
    start = new_roguelike()
    dungeon = open_run(designer, start).dungeon
    designer.fill_cell(dungeon.floors, 5, GUARANTEED, typed)
    new = designer.project.archetypes[len(start.archetypes) :]
    assert [(each.id, each.spawn_weight) for each in new] == [(name, 0) for name in made]
    assert [(each.archetype, each.min_floor) for each in designer.project.population.guaranteed] == [
        (name, 6) for name in made
    ]


def test_a_branchs_loot_lies_in_the_branch_alone(designer):
    dungeon = open_run(designer, add_branch(new_roguelike(), "mines", 1)).dungeon
    assert not designer.find("Add loot to this branch").isVisible()
    designer.click_cell(dungeon.floors, 1)
    designer.click("Add loot to this branch")
    designer.will_answer(lambda dialog: dialog.defaultButton().click())
    QApplication.processEvents()
    designer.activate()
    designer.type("gem")
    designer.keys("Return")
    QApplication.processEvents()
    designer.page("The run")
    designer.wait_for_worker()
    assert [row[5] for row in texts(dungeon.floors)] == ["0", "2", "2", "2", "0", "0", "0", "0", "0"]


def test_a_branch_and_loot_start_with_the_main_floors_rooms(designer):
    dungeon = open_run(designer, new_roguelike().changed(population={"rooms": "4 + n", "max": 2})).dungeon
    designer.click_cell(dungeon.floors, 1)
    designer.will_answer(typing("mines"))
    designer.click("Add a branch")
    assert (designer.window.pages.name, designer.document.table) == ("Floors", "mines")
    designer.page("The run")
    designer.click("Add loot to the main floors")
    mines, loot = (table.to_data() for table in designer.project.tables)
    assert (mines["entrance"], mines["depth"]) == ({"min_floor": 2, "max_floor": 2}, "n + 2")
    assert mines["population"] == {"rooms": 6, "min": 1, "max": 2}
    assert loot["population"] == {"rooms": "4 + n", "min": 0, "max": 1}


def test_a_branch_and_loot_are_added_on_floors_too(designer):
    designer.window.files.show(new_roguelike())
    designer.page("Floors")
    designer.will_answer(typing("mines"))
    designer.click("Add a branch")
    designer.click("Add loot to the main floors")
    mines, loot = designer.project.tables
    assert (mines.id, mines.entrance.min_floor, loot.id) == ("mines", 3, "loot")
    assert designer.document.table == "loot"

    designer.will_answer(lambda dialog: dialog.defaultButton().click())
    QApplication.processEvents()
    designer.activate()
    designer.type("potion")
    designer.keys("Return")
    QApplication.processEvents()
    assert designer.archetype("potion").item


def test_danger_is_one_click_and_names_the_floor_and_who_causes_it(designer):
    """A rat's room has 10 × n threat. With the ogre, floor 3 has 30 + 900."""
    rat = {"id": "rat", "stats": {"hp": "5 * n", "attack": 2, "xp": 10}}
    ogre = {"id": "ogre", "spawn_weight": 0, "stats": {"hp": 100, "attack": 9, "xp": 0}}
    guaranteed = [{"archetype": "ogre", "min_floor": 3, "max_floor": 3}]
    start = project_of(rat, ogre, floors=6, population={"guaranteed": guaranteed})
    page = open_run(designer, start)
    designer.click("Turn on danger")
    designer.wait_for_worker()
    assert designer.project.default_stats["threat"] == "hp * attack"
    assert page.danger.headline.text() == "Danger outruns the player on floor 3."
    assert "930 threat" in page.danger.reason.text()
    assert "ogre (97%), rat (3%)" in page.danger.reason.text()

    floors = page.danger.floors
    designer.click_cell(floors, 2)
    third = floors.visualRect(floors.model().index(2, 0)).center()
    QTest.mouseDClick(floors.viewport(), Qt.MouseButton.LeftButton, pos=third)
    assert (designer.window.pages.name, list(designer.document.selected)) == ("Archetypes", ["ogre"])
    problems = designer.window.problems
    designer.click_cell(problems, [each.code for each in problems.problems].index("too-dangerous"))
    assert page.danger.floors.isVisible()
    assert page.danger.floors.row == 2

    designer.fill("Can handle", "930")
    designer.wait_for_worker()
    assert page.danger.headline.text() == "No floor is too dangerous, even in one run of 20."
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert designer.project is start
    assert designer.find("Turn on danger").isVisible()


def test_danger_says_why_it_cannot_be_turned_on(designer):
    open_run(designer, project_of())
    designer.click("Turn on danger")
    designer.wait_for_worker()
    assert designer.project.danger is None
    assert "No floor has a monster" in designer.window.status.text()


def test_problems_lead_to_the_guarantee_the_entrance_and_the_drops(designer):
    project = whole_dungeon().changed(danger=None).with_value(("archetypes", 0, "drops"), "nowhere")
    project = project.with_value(("tables", 0, "entrance", "min_floor"), 9)
    project = project.with_value(("tables", 0, "population"), {"guaranteed": [{"archetype": "crown", "count": 2}]})
    designer.window.files.show(project)
    places = {problem.code: problem.place for problem in design_problems(project)}
    designer.window.bench.go_to(places["guarantee-over-cap"])
    grid = designer.window.pages.current.dungeon.guarantees.grid
    assert texts(grid)[grid.row][:4] == ["crown", "1", "end", "2"]
    for code, text in (("entrance-outside", "9+"), ("missing-table", "nowhere")):
        designer.window.bench.go_to(places[code])
        lines = designer.window.pages.current.findChildren(QLineEdit)
        assert text in [line.text() for line in lines if line.isVisible()]


def test_an_archetypes_guarantees_drops_and_caps_are_in_its_inspector(designer):
    designer.window.files.show(whole_dungeon())
    page = designer.page("Archetypes")
    designer.document.select(["orc"])
    designer.fill("Guaranteed", "1, 2-3 once")
    assert [each.to_data() for each in designer.project.population.guaranteed[2:]] == [
        {"archetype": "orc", "min_floor": 1, "max_floor": 1, "once": False},
        {"archetype": "orc", "min_floor": 2, "max_floor": 3, "once": True},
    ]
    designer.fill("Guaranteed", "3-2")
    assert len(designer.project.population.guaranteed) == 4
    designer.keys("Ctrl+Z")
    assert designer.window.pages.current is page
    designer.fill("Drops", "hoard")
    designer.fill("Max per floor", "2")
    assert (designer.archetype("orc").drops, designer.archetype("orc").max_per_floor) == ("hoard", 2)

    designer.click("Item")
    assert not designer.find("Weight").isVisible()
    assert page.table.rows.spans(0) == []


def test_a_stat_is_added_with_its_formula_and_a_default_one_is_deleted(designer):
    designer.window.files.show(new_roguelike())
    designer.page("Archetypes")
    designer.document.select(["rat"])
    designer.will_answer(typing("worth = xp / hp"))
    designer.click("Add stat")
    assert texts(designer.find("Stat values"))[0][-1] == "0.5"
    designer.page("Project")
    designer.will_answer(typing("toughness = 2 * hp"))
    designer.click("Add stat")
    assert designer.project.default_stats["toughness"] == "2 * hp"
    designer.click("Delete the default stat toughness")
    designer.wait_until(lambda: "toughness" not in designer.project.default_stats)


def test_floors_say_items_for_a_table_of_them_and_edit_a_packs_tier(designer):
    project = whole_dungeon().with_value(("archetypes", 0, "tier"), 1)
    designer.window.files.show(project.changed(packs=[{"id": "pair", "members": [{"archetype": "orc", "count": 2}]}]))
    page = designer.page("Floors")
    designer.choose("Table", "litter")
    assert page.odds.plots.measure.itemText(1) == "items"
    designer.choose("Table", "Main table")
    designer.fill("Tier", "1")
    assert page.packs.packs.rows.text(0, "floors") == "1–2"


def test_floor_1_is_shown_at_first_and_sampled_means_have_one_decimal(designer):
    project = project_of({"id": "rat"}, {"id": "ogre", "max_per_run": 2}, floors=3, population={"rooms": 5})
    dungeon = open_run(designer, project).dungeon
    assert "sampled" in dungeon.method.text()
    assert [row[3] for row in texts(dungeon.floors)] == ["5.0"] * 3
    assert dungeon.floors.row == 0
    assert [(name, len(mean)) for name, mean, _ in texts(dungeon.contents)] == [("rat", 3), ("ogre", 3)]
