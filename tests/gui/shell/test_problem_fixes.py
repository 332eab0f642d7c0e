import pytest

from tests.gui.designer import texts
from tests.rat_nights import rat_nights
from tests.support import project_of


def test_the_palette_offers_the_fixes(designer):
    designer.wait_for_problems()

    def search(dialog):
        dialog.line.setText("fix night 3 change the plan")
        dialog.accept()

    designer.will_answer(search)
    designer.keys("Ctrl+K")
    assert designer.project.nights[2].plan["normal"] == 40


def test_a_missed_target_leads_to_tuning(designer):
    designer.wait_for_problems()
    problems = designer.window.problems
    row = next(row for row, (where, *_) in enumerate(texts(problems)) if where == "target 9")
    assert problems.cell(row, 2).text == "Tune for the targets"
    problems.setFocus()
    problems.pick(row)
    designer.keys("Ctrl+Return")
    assert designer.window.pages.name == "The run"
    assert designer.find("Tune").isVisible()


def offered(designer, project):
    designer.window.files.show(project)
    designer.wait_for_problems()
    return {fix: row for row, (*_, fix) in enumerate(texts(designer.window.problems))}


def test_a_dead_pack_gets_only_the_floors_of_its_deepest_member(designer):
    dragon = {"id": "dragon", "spawn_min_floor": 7, "spawn_weight": 0}
    lair = {"id": "lair", "members": [{"archetype": "kobold"}, {"archetype": "dragon"}]}
    fixes = offered(designer, project_of({"id": "kobold"}, dragon, packs=[lair]))
    designer.click_cell(designer.window.problems, fixes["Give it floors 7–10"], 2)
    assert (designer.project.packs[0].min_floor, designer.project.packs[0].max_floor) == (7, 10)


def test_an_easy_night_between_two_easier_is_not_called_hard_or_made_easier(designer):
    offered(designer, rat_nights(0.6, 1.35, 0.6))  # a headroom of 9, 4 and 9
    problems = designer.window.problems
    assert not [message for _, message, _ in texts(problems) if "harder" in message]
    designer.click_cell(problems, [where for where, *_ in texts(problems)].index("night 3"), 2)
    assert [night.hp_factor for night in designer.project.nights] == pytest.approx([0.6, 1.35, 1.35], rel=0.03)
