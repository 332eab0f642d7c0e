from tests.gui.designer import texts
from tests.support import project_of

GAME = project_of(
    {"id": "rat", "stats": {"xp": 2}},
    {"id": "orc", "stats": {"xp": "10 * n"}},
    tables=[{"id": "cave", "floors": 2, "entries": [{"archetype": "orc"}], "population": {"rooms": 3}}],
)


def offered(page):
    return [page.parts.tabText(at) for at in range(page.parts.count()) if page.parts.isTabVisible(at)]


def test_each_kind_of_game_sees_only_its_own_parts(designer):
    designer.window.files.show(GAME)
    page = designer.page("Balance")
    assert (offered(page), page.parts.currentWidget()) == (["The run", "Tuning"], page.whole_run)
    assert designer.window.height() <= 768
    designer.window.files.show(project_of({"id": "rat"}, nights=[{}]))
    designer.page("Balance")
    assert (offered(page), page.parts.currentWidget()) == (["Batch runs", "Tuning"], page.runs)


def test_a_table_is_totalled_sampled_and_given_a_target(designer):
    designer.window.files.show(GAME)
    page = designer.page("Balance")
    panel = page.whole_run
    designer.choose("Table", "cave")
    designer.choose("Total of", "xp")
    designer.wait_for_worker()
    assert texts(panel.floors) == [["1", "30 ± 0", "30 ± 0", "3 orc"], ["2", "60 ± 0", "90 ± 0", "3 orc"]]
    assert texts(panel.meetings) == [["orc", "100%", "1", "1", "1", "6"]]
    designer.click_cell(panel.floors, 1)
    designer.click("Add total target")
    designer.wait_for_worker()
    assert texts(page.targets.targets.grid) == [["total xp on floor 2 of cave", "51 to 69", "60", "met"]]
    designer.fill("At most", "55")
    designer.wait_for_worker()
    assert texts(page.targets.targets.grid)[0][3] == "missed"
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
    page = designer.page("Balance")
    designer.wait_for_worker()
    designer.click("Smooth")
    designer.wait_for_worker()
    assert texts(page.targets.targets.grid)[2][2:] == ["70", "missed"]
    designer.keys("F7")
    designer.wait_for_worker()
    designer.click("Apply")
    designer.wait_for_worker()
    assert [row[3] for row in texts(page.targets.targets.grid)] == ["met"] * 5


def test_a_table_that_cannot_be_filled_says_why(designer):
    designer.window.files.show(project_of({"id": "rat"}, population={"rooms": "1 / (n - 1)"}))
    panel = designer.page("Balance").whole_run
    designer.wait_for_worker()
    assert "the population's rooms" in panel.on_floor.notice
    designer.window.files.show(project_of())
    designer.wait_for_worker()
    assert panel.on_floor.notice.startswith("Nobody spawns")
