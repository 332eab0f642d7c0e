from spawnwright.analysis.problems import find_problems
from tests.gui.designer import texts
from tests.support import project_of

BROKEN = {
    "archetypes": [
        {"id": "tank", "tags": ["undead"], "stats": {"hp": "1 / (n - 1)"}},
        {"id": "bat", "spawn_min_floor": 5, "spawn_max_floor": 2, "tags": ["Undead"], "color": "#fff"},
    ],
    "room_bonuses": [{"room": "lair", "tags": ["beast"]}],
    "packs": [{"id": "none"}],
    "nights": [
        {
            "groups": [
                {"steps": [{"spawn": "tank"}]},
                {"portal": 9, "steps": [{"repeat": 2, "steps": [{"spawn": "tnak"}]}]},
            ]
        }
    ],
    "players": [{"id": "ann", "builds": [{"action": "wall", "x": 50, "y": 0}]}],
    "targets": [{"turns": 100, "max": 0.1}],
    "wanderers": {"required_tags": ["holy"]},
}
PAGES = {
    "missing-archetype": "Nights",
    "portal-missing": "Nights",
    "min-above-max": "Archetypes",
    "formula-fails": "Archetypes",
    "unknown-key": "Archetypes",
    "bonus-matches-nothing": "Floors",
    "similar-tags": "Tags",
    "build-blocked": "Board",
    "target-missed": "Balance",
    "no-wanderers": "Wanderers",
}


def open_broken(designer):
    designer.window.files.show(project_of(**BROKEN))
    designer.wait_for_worker()
    return designer.window.problems


def row_of(problems, code):
    return [problem.code for problem in problems.problems].index(code)


def test_the_list_is_that_of_check_and_a_click_goes_to_the_place(designer):
    problems = open_broken(designer)
    assert [row[:2] for row in texts(problems)] == [
        [each.where, each.message] for each in find_problems(designer.project)
    ]
    for code, page in PAGES.items():
        designer.click_cell(problems, row_of(problems, code))
        assert designer.window.pages.name == page
    assert designer.page("Nights").composer.commands.selected == []
    designer.click_cell(problems, row_of(problems, "missing-archetype"))
    assert designer.page("Nights").composer.commands.selected == [("nights", 0, "groups", 1, "steps", 0, "steps", 0)]


def test_a_fix_is_one_click_and_undo_brings_the_problem_back(designer):
    problems = open_broken(designer)
    before = texts(problems)
    designer.click_cell(problems, row_of(problems, "min-above-max"), 2)
    designer.wait_for_worker()
    assert (designer.archetype("bat").spawn_min_floor, designer.archetype("bat").spawn_max_floor) == (2, 5)
    assert "min-above-max" not in [problem.code for problem in problems.problems]
    designer.keys("Ctrl+Z")
    designer.wait_for_worker()
    assert texts(problems) == before
