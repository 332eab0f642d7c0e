"""What a game does not use is out of sight, and comes back when it is used or asked for."""

from PySide6.QtWidgets import QLabel, QWidget

from spawnwright.edits.beginnings import new_roguelike, new_tower_defence
from spawnwright.edits.siege.portals import add_portal
from spawnwright.edits.siege.terrain import paint_ground
from spawnwright.model.siege.map import OPEN
from tests.whole_game import whole_game


def in_sight(designer, *names):
    designer.wait_for_layout()
    page = designer.window.pages.current
    seen = {each.accessibleName() for each in page.findChildren(QWidget) if each.isVisible()}
    return [name for name in names if name in seen]


def put(designer, place, value):
    assert designer.document.edit("Change", lambda project: project.with_value(place, value))


def test_rules_of_walls_portals_and_the_princess_come_with_their_use(designer):
    designer.window.files.show(new_tower_defence())
    designer.page("Towers")
    designer.find("Starting gold")
    names = ("Wall cost", "Active portals", "Princess damage")
    assert in_sight(designer, *names) == []
    designer.document.edit("Clear", lambda project: paint_ground(project, [(0, 0), (1, 0)], OPEN))
    assert in_sight(designer, *names) == ["Wall cost"]
    designer.document.edit("Add", lambda project: add_portal(project, (1, 3)))
    assert in_sight(designer, *names) == ["Wall cost", "Active portals"]
    put(designer, ("siege", "princess_range"), 3)
    assert in_sight(designer, *names) == list(names)


def test_a_hidden_field_can_be_gone_to_and_leaves_with_the_page(designer):
    designer.window.files.show(new_tower_defence())
    designer.window.bench.revealed.emit(("siege", "wall_cost"))
    put(designer, ("seed",), 2)
    assert in_sight(designer, "Wall cost") == ["Wall cost"]
    designer.page("Project")
    designer.page("Towers")
    assert in_sight(designer, "Starting gold", "Wall cost") == ["Starting gold"]


def select_the_first(designer):
    page = designer.page("Archetypes")
    designer.click_cell(page.table, 0)
    return page.inspector


def test_a_tower_defence_has_floors_in_its_inspector_once_it_draws_from_them_or_asks_for_their_page(designer):
    designer.window.files.show(new_tower_defence())
    fold = "Fold or unfold on floors"
    inspector = select_the_first(designer)
    assert in_sight(designer, "Name", fold) == ["Name"]
    put(designer, ("nights",), [{"groups": [{"steps": [{"draw": 2}]}]}])
    assert in_sight(designer, fold) == [fold]
    designer.document.undo()
    designer.page("Archetypes")
    assert in_sight(designer, fold) == []
    designer.page("Floors")
    designer.page("Archetypes")
    assert in_sight(designer, fold) == [fold]
    parts = designer.find("Parts of the archetype")
    designer.click(parts, parts.tabRect(1).center())
    assert "n is the night" in [each.text() for each in inspector.stats.findChildren(QLabel)]


def test_a_roguelike_has_no_abilities_until_it_asks_for_nights(designer):
    designer.window.files.show(new_roguelike())
    select_the_first(designer)
    parts = designer.find("Parts of the archetype")
    assert parts.tabText(2) == "More"
    designer.page("Nights")
    designer.page("Archetypes")
    assert parts.tabText(2) == "Abilities && more"


def test_a_player_aims_only_where_the_princess_shoots(designer):
    designer.window.files.show(new_tower_defence())
    designer.page("Board")
    names = ("Misplaces", "Takes the shot", "Shoots first")
    assert in_sight(designer, *names) == ["Misplaces"]
    put(designer, ("siege", "princess_range"), 3)
    assert in_sight(designer, *names) == list(names)


def test_a_group_chooses_its_portal_only_among_several(designer):
    designer.window.files.show(new_tower_defence())
    page = designer.page("Nights")
    assert in_sight(designer, "Portal of group 1") == []
    designer.document.edit("Add", lambda project: add_portal(project, (1, 3)))
    assert in_sight(designer, "Portal of group 1") == ["Portal of group 1"]
    put(designer, ("nights", 0, "groups", 0, "steps"), [])
    assert page.composer.cards[0].strip._prompt().endswith("4 grunt → 1 brute.")


def test_the_timeline_joins_spawns_into_a_bar_until_a_pause_or_another_enemy(designer):
    designer.window.files.show(new_tower_defence())
    timeline = designer.page("Nights").timeline
    steps = [{"spawn": "grunt", "count": 3}, {"pause": 2}, {"spawn": "grunt"}, {"spawn": "brute", "count": 2}]
    put(designer, ("nights", 0, "groups", 0, "steps"), steps)
    assert timeline.bars == [[("grunt", 0, 3, 3), ("grunt", 5, 6, 1), ("brute", 6, 8, 2)]]


def test_floors_and_a_flat_plot_stay_off_a_tower_defences_project_page(designer):
    designer.window.files.show(new_tower_defence())
    designer.page("Project")
    names = ("Floors", "Fold or unfold tiers and difficulty", "Default stat")
    assert in_sight(designer, *names) == []
    put(designer, ("default_stats", "hp"), "10 + n")
    assert in_sight(designer, *names) == ["Default stat"]
    put(designer, ("archetypes", 0), {"id": "grunt", "spawn_min_floor": 1})
    assert in_sight(designer, *names) == list(names)


def test_a_roguelike_filters_only_by_what_it_has(designer):
    designer.window.files.show(new_roguelike())
    designer.page("Floors")
    names = ("Room", "Required tags", "Player level")
    assert in_sight(designer, *names) == []
    put(designer, ("archetypes", 0, "tags"), ["vermin"])
    assert in_sight(designer, *names) == ["Required tags"]
    put(designer, ("archetypes", 0, "spawn_conditions"), {"required_room_tag": "cellar", "min_player_level": 2})
    assert in_sight(designer, *names) == list(names)


def test_tuning_offers_the_wanderers_curve_once_there_are_wanderers(designer):
    designer.window.files.show(new_roguelike())
    designer.page("The run")
    designer.find("Floor weights")
    assert in_sight(designer, "Wanderer curve") == []
    put(designer, ("archetypes", 0, "wanderer_only"), True)
    assert in_sight(designer, "Wanderer curve") == ["Wanderer curve"]


def test_problems_take_and_give_back_room_only_when_the_page_turns(designer):
    problems = designer.window.problems
    designer.window.files.show(new_roguelike())
    designer.wait_for_problems()
    assert not problems.isVisible()
    put(designer, ("archetypes", 1, "stats", "hp"), "1/(n-n)")
    designer.wait_for_problems()
    assert not problems.isVisible()
    designer.page("Project")
    assert problems.isVisible()
    put(designer, ("archetypes", 1, "stats", "hp"), 5)
    designer.wait_for_problems()
    assert problems.isVisible()
    designer.page("Floors")
    assert not problems.isVisible()
    designer.window.files.show(new_roguelike().with_value(("archetypes", 1, "stats", "hp"), "1/(n-n)"))
    designer.wait_for_problems()
    assert problems.isVisible()


def test_export_on_save_suggests_a_folder_to_a_game_of_several_levels_and_can_be_turned_off(designer):
    designer.window.files.show(whole_game())
    designer.page("Project")
    field = designer.find("Export on save")
    (reset,) = field.actions()
    assert field.placeholderText().endswith("spawns/")
    assert not reset.isVisible()
    designer.fill("Export on save", "spawns/")
    reset.trigger()
    assert designer.project.export_on_save == ""
    designer.window.files.show(new_tower_defence())
    designer.page("Project")
    assert field.placeholderText().endswith("spawns.json")
