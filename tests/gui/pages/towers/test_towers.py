import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.designer import texts
from tests.support import project_of

GAME = {
    "towers": [
        {"id": "arrow", "cost": 20, "damage": 4, "upgrades_to": "ballista"},
        {"id": "ballista", "cost": 30, "cooldown": 1, "damage": 15, "upgrade_only": True},
        {"id": "frost", "damage": 0, "slow": 0.5},
    ],
    "campaign": {"nights": 12, "rules": [{"steps": [{"spawn": "knight", "count": 4}]}]},
    "siege": {"princess_range": 0},
}


@pytest.fixture
def page(designer):
    knight = {"id": "knight", "tags": ["air"], "stats": {"hp": "12 * n", "armour": 2}}
    designer.window.files.show(project_of(knight, {"id": "imp"}, **GAME))
    return designer.page("Towers")


def matchups(designer, page):
    designer.wait_for_worker()
    return texts(page.matchups.grid)


def test_the_last_tower_can_be_deleted_and_another_added(designer):
    page = designer.page("Towers")
    designer.click("Delete tower")
    assert (designer.project.towers, texts(page.kinds.grid)) == ((), [])
    assert not page.inspector.general.isVisible()
    designer.page("Board")
    designer.wait_for_worker()
    designer.page("Towers")
    designer.click("Add tower")
    designer.fill(QApplication.focusWidget(), "mortar")
    designer.fill("Cost", "35")
    assert [row[1:3] for row in texts(page.kinds.grid)] == [["mortar", "35"]]


def test_a_first_night_comes_with_a_tower_in_one_undo_step(designer):
    designer.window.files.show(project_of({"id": "rat"}))
    designer.page("Nights")
    designer.click("Add night")
    assert [tower.id for tower in designer.project.towers] == ["turret"]
    designer.keys("Ctrl+Z")
    assert (designer.project.nights, designer.project.towers) == ((), ())


def test_a_tower_is_edited_in_place_and_kept_beside_a_second_kind(designer):
    page = designer.page("Towers")
    designer.fill_cell(page.kinds.grid, 0, 2, "18")
    designer.click("Add tower")
    designer.fill(QApplication.focusWidget(), "mortar")
    designer.fill("Cost", "35")
    assert [row[1:3] for row in texts(page.kinds.grid)] == [["turret", "18"], ["mortar", "35"]]
    designer.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not designer.document.dirty


def test_matchups_follow_the_hit_rule_the_night_and_the_tags(designer, page):
    assert texts(page.kinds.grid)[1][:4] == ["2", "ballista", "30", "50"]
    assert matchups(designer, page) == [["knight", "4", "12", "3", "1", "never"]]
    designer.choose("Hit rule preset", "Flat armour")
    designer.find("Night").setValue(3)
    assert matchups(designer, page) == [["knight", "4", "36", "18", "3", "never"]]
    designer.fill("Hit rule", "damage - 1.5 * armour")
    designer.choose("Measure", "Damage per second per gold")
    assert matchups(designer, page)[0][3:] == ["0.1", "0.24", "0"]
    designer.click("Add factor")
    designer.keys("Return")
    designer.fill_cell(page.inspector.against.grid, 0, 1, "0")
    assert matchups(designer, page)[0][3] == "ignores"


def without_headroom(page):
    return [row[:3] + row[5:] for row in texts(page.effect.grid)]


def test_each_night_shows_what_the_last_edit_did(designer, page):
    designer.wait_for_worker()
    assert without_headroom(page) == [[str(night), "0%", "", "4.0", ""] for night in range(1, 13)]
    designer.fill("Hearts", "5")
    designer.wait_for_worker()
    assert without_headroom(page) == [[str(night), "100%", "▲100", "4.0", "0"] for night in range(1, 13)]
    assert {row[3] for row in texts(page.effect.grid)} == {"≥64×"}  # four leaks cannot take five hearts
    designer.fill("Wall cost", "6")
    designer.click("Only changed nights")
    designer.wait_for_worker()
    assert texts(page.effect.grid) == []


def test_undo_and_problems_choose_the_kind_and_unfold_the_field(designer, page):
    splash = designer.fill("Splash", "1")
    designer.click_cell(page.kinds.grid, 1)
    assert splash.isVisible()  # a section that the designer opened stays open
    designer.click("Fold or unfold splash, slow and poison")
    assert not splash.isVisible()
    designer.page("Floors")
    designer.keys("Ctrl+Z")
    assert splash.isVisible()
    assert page.kinds.grid.row == 0
    designer.wait_for_worker()
    problems = designer.window.problems
    designer.page("Floors")
    designer.click_cell(problems, [each.code for each in problems.problems].index("effect-without-time"))
    assert splash.isVisible()
    assert page.kinds.grid.row == 2


def test_an_archetype_gains_children_and_a_leak_cost(designer, page):
    designer.page("Archetypes")
    designer.document.select(["knight"])
    designer.fill("Leak cost", "5")
    designer.click("Add child")
    designer.keys("Return")
    designer.fill_cell(designer.find("Children"), 0, 1, "3")
    abilities = designer.archetype("knight").abilities
    assert abilities.to_data() == {"leak_cost": 5, "children": ({"archetype": "imp", "count": 3},)}


def listed(page):
    return [row[:2] for row in texts(page.kinds.grid)]


def test_a_line_folds_into_one_row_and_is_then_deleted_whole(designer, page):
    designer.click_cell(page.kinds.grid, 0, 0)
    assert listed(page) == [["1–2", "arrow"], ["", "frost"]]
    assert matchups(designer, page) == [["knight", "4", "12", "3", "never"]]
    designer.keys("Space")
    assert len(listed(page)) == 3
    designer.keys("Space")
    designer.click("Delete tower")
    assert listed(page) == [["", "frost"]]


def test_a_branch_is_added_in_its_lines_colour_and_can_be_retyped(designer, page):
    designer.click("Add branch")
    designer.fill(QApplication.focusWidget(), "storm")
    assert listed(page) == [["1", "arrow"], ["2a", "ballista"], ["2b", "storm"], ["", "frost"]]
    assert designer.project.towers[1].colour is None
    designer.click_cell(page.kinds.grid, 0, 1)
    designer.fill("Upgrades to", "storm, ballista, frost")
    assert designer.project.towers[0].upgrades == ("storm", "ballista", "frost")
    designer.fill("Upgrades to", "")
    assert designer.project.towers[0].upgrades == ()


def test_only_the_fields_that_apply_to_a_shot_are_shown(designer, page):
    def shown():
        names = ("Shot speed", "Pierces", "Chain range")
        editors = page.inspector.findChildren(QLineEdit)
        return [each.accessibleName() for each in editors if each.isVisible() and each.accessibleName() in names]

    assert shown() == []
    designer.choose("Shot", "lobbed")
    assert shown() == ["Shot speed"]
    designer.choose("Shot", "straight")
    designer.fill("Pierces", "2")
    designer.fill("Chain", "1")
    assert shown() == ["Shot speed", "Pierces", "Chain range"]
    designer.fill("Damage spread", "25")
    tower = designer.project.towers[0]
    assert (tower.shot, tower.pierce, tower.chain, tower.damage_spread) == ("straight", 2, 1, 0.25)


def test_chance_is_given_to_ways_and_to_an_enemy(designer, page):
    designer.click("Random ways")
    designer.page("Archetypes")
    designer.document.select(["knight"])
    designer.fill("Hp spread", "20")
    designer.fill("Speed spread", "10")
    assert designer.project.siege.random_ways
    assert designer.archetype("knight").abilities.to_data() == {"hp_spread": 0.2, "speed_spread": 0.1}
