import pytest

from spawnwright.analysis.siege.hit_presets import hit_presets
from spawnwright.analysis.siege.matchups import matchups
from tests.support import project_of

TOWERS = [
    {"id": "arrow", "cost": 20, "cooldown": 0.5, "damage": 4, "upgrades_to": "ballista"},
    {"id": "ballista", "cost": 30, "cooldown": 1, "damage": 15, "upgrade_only": True},
    {"id": "mortar", "cost": 35, "cooldown": 2, "damage": "6 + n", "against": {"air": 0}},
    {"id": "venom", "cost": 10, "cooldown": 2, "damage": 0, "poison": 3, "poison_time": 1},
]


def game(rule):
    steps = [{"spawn": "knight", "count": 3}, {"spawn": "knight", "stats": {"hp": 50}}]
    return project_of(
        {"id": "knight", "stats": {"hp": 10, "armor": 3}, "abilities": {"children": [{"archetype": "bat"}]}},
        {"id": "bat", "tags": ["air"], "stats": {"hp": 2}},
        towers=TOWERS,
        siege={"hit": rule},
        campaign={"nights": 2, "hp_factor": "n", "rules": [{"steps": steps}]},
    )


def test_the_grid_by_hand():
    rows = matchups(game("max(damage - armor, 0.1 * damage)"), 2).rows
    assert [(enemy.archetype.id, enemy.spawned, enemy.stats["hp"]) for enemy, _ in rows] == [
        ("knight", 3, 20),
        ("knight", 1, 100),
        ("bat", 0, 4),
    ]
    assert [[each and each.shots for each in row] for _, row in rows] == [
        [20, 2, 4, None],
        [100, 9, 20, None],
        [1, 1, None, None],
    ]
    per_gold = [each.damage_per_second_per_gold for each in rows[0][1]]
    assert per_gold == pytest.approx([2 / 20, 12 / 50, 2.5 / 35, 1.5 / 10])


def test_each_preset_reads_armour_as_the_project_spells_it():
    hits = [matchups(game(rule), 1).rows[0][1][0].hit for rule in hit_presets(game("damage")).values()]
    assert hits == pytest.approx([4, 1, 3.88])
