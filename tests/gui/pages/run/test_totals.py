from tests.gui.designer import texts
from tests.gui.held_questions import Cost
from tests.support import project_of

GAME = project_of(
    {"id": "rat", "stats": {"xp": 2}},
    {"id": "orc", "stats": {"xp": "10 * n"}},
    tables=[{"id": "cave", "floors": 2, "entries": [{"archetype": "orc"}], "population": {"rooms": 3}}],
)


def open_totals(designer):
    page = designer.page("The run")
    designer.find("Total of")
    return page.targets


def test_each_side_of_a_game_keeps_its_own_targets(designer):
    night = {"player": "ann", "night": 1, "min": 0.5}
    targets = [night, {"turns": 50}, night | {"min": 0.6}, {"turns": 70}]
    designer.window.files.show(project_of({"id": "rat"}, nights=[{}], players=[{"id": "ann"}], targets=targets))
    grid = open_totals(designer).list.grid
    assert [row[0] for row in texts(grid)] == ["a wanderer within 50 turns", "a wanderer within 70 turns"]
    designer.click_cell(grid, 1)
    designer.fill("Turns", "80")
    designer.click_cell(grid, 0)
    designer.click("Delete target")
    assert [getattr(each, "turns", None) for each in designer.project.targets] == [None, None, 80]
    designer.keys("Ctrl+Z")
    designer.page("Archetypes")
    designer.keys("Ctrl+Y")
    assert designer.window.pages.name == "The run"


def test_a_table_is_totalled_sampled_and_given_a_target(designer):
    designer.window.files.show(GAME)
    page = open_totals(designer)
    panel = page.totals
    designer.choose("Table", "cave")
    designer.choose("Total of", "xp")
    designer.wait_for_worker()
    assert texts(panel.floors) == [["1", "30 ± 0", "30 ± 0", "3 orc"], ["2", "60 ± 0", "90 ± 0", "3 orc"]]
    assert texts(panel.meetings) == [["orc", "100%", "1", "1", "1", "6"]]
    designer.click_cell(panel.floors, 1)
    designer.click("Add total target")
    designer.wait_for_worker()
    assert texts(page.list.grid) == [["total xp on floor 2 of cave", "51 to 69", "60", "met"]]
    designer.fill("At most", "55")
    designer.wait_for_worker()
    assert texts(page.list.grid)[0][3] == "missed"
    assert panel.on_floor.read_out(2, 0) == "Floor 2: 60 ± 0"
    assert [(mark.x, mark.band) for mark in panel.on_floor.marks] == [(2, (51, 55))]
    designer.keys("Ctrl+Z", "Ctrl+Z")
    designer.wait_for_worker()
    assert panel.on_floor.targets == []
    designer.find("Sample run")
    designer.wait_for_worker()
    assert texts(panel.sample.grid)[-1] == ["2", "3", "1", "orc"]


def test_xp_is_smoothed_by_targets_and_tuning(designer):
    floors = enumerate((20, 40, 70, 80, 100), 1)
    roster = [
        {"id": f"m{floor}_{xp}", "spawn_min_floor": floor, "spawn_max_floor": floor, "stats": {"xp": xp}}
        for floor, mean in floors
        for xp in (mean // 2, mean * 3 // 2)
    ]
    designer.window.files.show(project_of(*roster, floors=5))
    page = open_totals(designer)
    designer.wait_for_worker()
    designer.click("Smooth")
    designer.wait_for_worker()
    assert texts(page.list.grid)[2][2:] == ["70", "missed"]
    designer.keys("F7")
    designer.wait_for_worker(Cost.NO_SIEGE)
    designer.click("Apply")
    designer.find("Targets")
    designer.wait_for_worker()
    assert [row[3] for row in texts(page.list.grid)] == ["met"] * 5


def test_a_table_that_cannot_be_filled_says_why(designer):
    designer.window.files.show(project_of({"id": "rat"}, population={"rooms": "1 / (n - 1)"}))
    panel = open_totals(designer).totals
    designer.wait_for_worker()
    assert "the population's rooms" in panel.on_floor.notice
    designer.window.files.show(project_of())
    designer.wait_for_worker()
    assert panel.on_floor.notice.startswith("Nobody spawns")


def test_targets_are_added_judged_and_tuned_as_one_step(designer):
    designer.window.files.show(project_of({"id": "rat"}, {"id": "bat"}))
    page = designer.page("The run")
    designer.click("Add risk target")
    designer.click("Add share target")
    designer.fill("At most", "60")
    designer.fill("At least", "55")
    designer.wait_for_worker()
    assert [row[2:] for row in texts(page.targets.list.grid)] == [["63.6%", "missed"], ["50%", "missed"]]
    before = designer.project
    designer.click("Tune")
    designer.wait_until(lambda: page.tuning.proposals.proposal)
    assert texts(page.tuning.proposals.changes)[0] == ["archetype rat: weight", "1", "1.3"]
    assert designer.project is before
    designer.click("Apply")
    designer.find("Targets")
    designer.wait_for_worker()
    assert [row[3] for row in texts(page.targets.list.grid)] == ["met", "met"]
    designer.keys("Ctrl+Z")
    assert designer.project is before
