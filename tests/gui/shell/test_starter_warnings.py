import json

from spawnwright import load_project
from spawnwright.storage.bundled import STARTER
from tests.gui.designer import texts


def test_the_starters_warnings_can_all_be_cleared_and_it_exports(designer, tmp_path):
    designer.close()
    designer.start(load_project(STARTER))
    problems = designer.window.problems
    designer.wait_for_problems()
    assert [row[0] for row in texts(problems)] == ["night 2", "night 3", "night 4", "night 5", "target 9", "target 10"]

    designer.click_cell(problems, 0)
    strip = designer.find("Steps of group 1")
    assert strip.chips[-1].text == "3 Normal"
    designer.click(strip, strip.chips[-1].rect.center())
    designer.type("6")
    designer.keys("Return")
    for left in (3, 2, 1):
        designer.wait_until(lambda: designer.window.bench.findings.checked is designer.project)
        assert [row[2] for row in texts(problems)].count("Change the plan to match") == left
        designer.click_cell(problems, 0, 2)

    designer.wait_for_problems()
    designer.click_cell(problems, 0)
    designer.keys("F7")
    designer.wait_for_problems()
    designer.keys("Return")
    designer.wait_for_problems()
    assert texts(problems) == []

    designer.will_answer(tmp_path / "spawns.json")
    designer.keys("Ctrl+E")
    assert len(json.loads((tmp_path / "spawns.json").read_text())["nights"][1]["queue"]) == 44
