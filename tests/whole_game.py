"""A small game of two levels in two modes, which has no errors."""

import copy

from spawnwright.model.project import Project


def night(name, count, **more):
    return {**more, "groups": [{"steps": [{"spawn": name, "count": count}]}]}


GAME = {
    "format_version": 3,
    "archetypes": [
        {"id": "rat", "tags": ["beast"], "stats": {"hp": 8, "armour": 1}},
        {"id": "bat", "tags": ["beast"], "stats": {"hp": "4 * n", "armour": 0, "speed": 3}},
    ],
    "room_bonuses": [],
    "tables": [{"id": "cave", "entries": [{"archetype": "rat"}]}],
    "towers": [
        {"id": "arrow", "cost": 10, "damage": 3, "upgrades_to": "ballista"},
        {"id": "ballista", "upgrade_only": True, "damage": 9},
        {"id": "mortar", "cost": 20, "damage": 6, "range": 9},
    ],
    "siege": {"hit": "max(1, damage - armour)", "hearts": 20},
    "players": [{"id": "ann", "misplace_chance": 0.3, "shot_chance": 0.5}, {"id": "bob"}],
    "targets": [{"max": 0.9, "turns": 50}],
    "modes": [
        {"id": "normal"},
        {"id": "hard", "stats": {"hp": 1.25, "armour": 2}, "count": 1.5, "siege": {"hearts": 4}},
    ],
    "levels": [
        {
            "id": "meadow",
            "name": "The meadow",
            "nights": [night("rat", 3), night("rat", 5, bonus=10)],
            "siege": {"starting_gold": 120},
            "builds": {"ann": [{"action": "tower", "tower": "arrow", "x": 2, "y": 2}]},
            "targets": [{"min": 0.5, "player": "ann", "night": 2}],
        },
        {
            "id": "pass",
            "map": {"terrain": ["." * 9] * 3, "portals": [[0, 1]], "princess": [8, 1]},
            "nights": [night("bat", 3), night("rat", 7), night("bat", 9, hp_factor=2)],
            "siege": {"hearts": 15},
            "towers": ["arrow", "mortar"],
            "builds": {"ann": [{"action": "tower", "tower": "mortar", "x": 4, "y": 0}]},
            "targets": [
                {"min": 0.5, "player": "ann", "night": 2},
                {"max": 0.5, "player": "ann", "night": 3, "mode": "hard"},
            ],
            "music": "wind",
        },
    ],
}


def game_data():
    return copy.deepcopy(GAME)


def whole_game(level=None, mode=None, **sections):
    return Project.from_file_data(GAME | sections).showing(level, mode)
