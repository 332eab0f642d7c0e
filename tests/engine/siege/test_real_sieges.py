"""Fixed defences and waves of two shipped games, against what those games' own code gives."""

import json
from statistics import median

from spawnwright import Project
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.model.limits import HEADROOM


def project_of_case(case):
    data = dict(case["project"])
    (level,) = data.pop("levels")
    players = [player | {"builds": level["builds"][player["id"]]} for player in data["players"]]
    return Project.from_data(data | {"map": level["map"], "nights": level["nights"], "players": players})


def errors(cases, runs):
    """By name, our headroom over the game's, less 1."""
    found = {}
    for case in cases:
        project = project_of_case(case)
        (night,) = headroom_curve(project, project.players[0], runs=runs)
        found[case["name"]] = night.value / max(case["real_headroom"], 1 / HEADROOM) - 1
    return found


def test_headroom_agrees_with_shipped_games(shared_data):
    found = errors(json.loads(shared_data("real-sieges.json").read_text("utf-8")), runs=60)
    assert median(map(abs, found.values())) <= 0.06
    assert len([name for name, error in found.items() if abs(error) > 0.2]) <= 1, found
