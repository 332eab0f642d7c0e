"""Nights whose headroom can be compared by hand: the princess shoots at one rat at a time."""

from spawnwright import Project
from tests.support import TURRET, project_of

RAT = {"id": "rat", "stats": {"hp": 5, "speed": 2, "gold": 0}}
RATS = {"delay": 20, "steps": [{"spawn": "rat", "count": 3}]}


def nights_of(*hp_factors):
    return [{"hp_factor": factor, "groups": [RATS]} for factor in hp_factors]


def rat_nights(*hp_factors, **sections):
    """A night for each hp factor. They are otherwise alike, so headroom is inversely proportional to it."""
    siege = {"starting_gold": 0, "princess_damage": 1, "princess_cooldown": 0.2} | sections.pop("siege", {})
    nights = nights_of(*hp_factors)
    sections = {"nights": nights, "players": [{"id": "ann"}], "towers": [TURRET | {"damage": 1}]} | sections
    return project_of(RAT, *sections.pop("others", ()), siege=siege, **sections)


def rat_game(modes=(), **levels):
    """Each level is the hp factors of its nights, or its fields. A night is held with a factor of 2, and not 10."""
    data = rat_nights(1).game.to_data()
    data["levels"] = [
        {"id": name} | (level if isinstance(level, dict) else {"nights": nights_of(*level)})
        for name, level in levels.items()
    ]
    return Project.from_file_data(data | ({"modes": list(modes)} if modes else {}))
