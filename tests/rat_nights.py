"""Nights whose headroom can be compared by hand: the princess shoots at one rat at a time."""

from tests.support import TURRET, project_of

RAT = {"id": "rat", "stats": {"hp": 5, "speed": 2, "gold": 0}}
RATS = {"delay": 20, "steps": [{"spawn": "rat", "count": 3}]}


def rat_nights(*hp_factors, **sections):
    """A night for each hp factor. They are otherwise alike, so headroom is inversely proportional to it."""
    siege = {"starting_gold": 0, "princess_damage": 1, "princess_cooldown": 0.2} | sections.pop("siege", {})
    nights = [{"hp_factor": factor, "groups": [RATS]} for factor in hp_factors]
    sections = {"nights": nights, "players": [{"id": "ann"}], "towers": [TURRET | {"damage": 1}]} | sections
    return project_of(RAT, *sections.pop("others", ()), siege=siege, **sections)
