from tests.gui.designer import texts
from tests.support import project_of


def test_a_skill_makes_a_player_plan_within_its_limits(designer):
    corridor = {"terrain": ["......."] * 3, "portals": [[0, 1]], "princess": [6, 1]}
    night = {"groups": [{"steps": [{"spawn": "walker"}]}]}
    ann = {"id": "ann", "limits": {"wall": 0, "pit": 0}}
    designer.window.files.show(project_of({"id": "walker"}, map=corridor, nights=[night], players=[ann]))
    plan = designer.page("Board")._players.plan

    def bought():
        designer.wait_for_worker()
        return [row[0] for row in texts(plan.purchases)]

    assert bought() == []
    designer.fill("Skill", "1")
    assert bought() == ["turret", "turret"]  # 15 and 20 of the 50 gold, and the third would cost 25
    designer.fill_cell(plan.limits, 2, 1, "1")
    assert designer.project.players[0].limits == {"wall": 0, "pit": 0, "towers": 1}
    assert bought() == ["turret"]
    designer.keys("Ctrl+Z")
    assert designer.project.players[0].limits == {"wall": 0, "pit": 0}
