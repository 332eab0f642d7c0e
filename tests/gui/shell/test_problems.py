from spawnwright.analysis.problems import find_problems
from spawnwright.engine.siege import warm_up
from tests.gui.designer import texts
from tests.rat_nights import rat_nights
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
    "target-missed": "The run",
    "no-wanderers": "Wanderers",
}


def open_broken(designer):
    designer.window.files.show(project_of(**BROKEN))
    designer.wait_for_problems()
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
    designer.wait_for_problems()
    assert (designer.archetype("bat").spawn_min_floor, designer.archetype("bat").spawn_max_floor) == (2, 5)
    assert "min-above-max" not in [problem.code for problem in problems.problems]
    designer.keys("Ctrl+Z")
    designer.wait_for_problems()
    assert texts(problems) == before


def test_the_count_says_that_it_is_checking_until_the_nights_are_played(designer):
    count = designer.window.problems_fold
    findings = designer.window.bench.findings
    designer.window.files.show(rat_nights(2, 1, 3, room_bonuses=[], siege={"hearts": 1}))
    designer.wait_until(lambda: findings.checked is designer.project)
    assert count.text() == "Checking…"
    designer.wait_for_problems()
    assert count.text() == "1 warning"
    designer.page("Project")
    designer.fill("Seed", "5")
    assert count.text() == "1 warning; still checking…"


def test_a_compile_that_fails_is_told_and_not_tried_again(designer, monkeypatch):
    tries = []

    def fail():
        tries.append(1)
        raise OSError("No space left on device")

    designer.close()
    monkeypatch.setattr(warm_up, "load_cached_loop", lambda: False)
    monkeypatch.setattr(warm_up, "PARTS", {})
    monkeypatch.setattr(warm_up, "compile_loop", fail)
    designer.start(rat_nights(1, siege={"hearts": 1}))
    designer.page("Nights")
    designer.wait_for_problems()
    window = designer.window
    assert (window.notice.text(), window.notice.isVisible()) == ("The siege could not be compiled.", True)
    assert "No space left on device" in window.status.text()
    assert (window.problems_fold.text(), tries) == ("The check failed", [1])
