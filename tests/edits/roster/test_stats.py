"""Renaming a stat."""

import json

import pytest

from spawnwright.edits.roster.stats import rename_stat
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project

GAME = """{
    "format_version": 2,
    "default_stats": {"STAT": 0},
    "archetypes": [{"id": "rat", "stats": {"STAT": "2*n", "armour_class": 1}}, {"id": "bat"}],
    "nights": [{"groups": [{"steps": [{"repeat": 2, "steps": [{"spawn": "rat", "stats": {"STAT": 5}}]}]}]}],
    "campaign": {"rules": [{"steps": [{"spawn": "bat", "stats": {"STAT": 1}}]}]},
    "best_of": {"stat": "STAT", "draws": [1, 1]},
    "tables": [{"id": "cave", "best_of": {"stat": "STAT"}}],
    "targets": [{"stat": "STAT", "floor": 1, "min": 2}, {"stat": "hp", "floor": 1}],
    "siege": {"hit": "max(1, damage - STAT - armour_class)"}
}"""


def game(stat):
    return Project.from_data(json.loads(GAME.replace("STAT", stat)))


@pytest.mark.parametrize(("old", "new"), [("armour", "plate"), ("max", "rüstung")])
def test_a_stat_is_renamed_wherever_it_is_used(old, new):
    assert rename_stat(game(old), old, new) == game(new)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hp", "life", "hp cannot be renamed"),
        ("armour", "gold", "already called"),
        *(("armour", name, "hit rule") for name in ("two words", "damage", "n", "if", "a-b", "3")),
    ],
)
def test_a_rename_that_would_change_the_game_is_refused(old, new, cause):
    with pytest.raises(MalformedError, match=cause):
        rename_stat(game("armour"), old, new)
