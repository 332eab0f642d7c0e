"""What a player's limits may name."""

from spawnwright.engine.siege.towers import TURRET, tower_kinds
from spawnwright.model.project import Project


def limit_names(project: Project) -> list[str]:
    """The pieces, and then the kinds of tower. Unless a kind has that id, `turret` stands for all kinds together."""
    return list(dict.fromkeys(["wall", "pit", TURRET, *(tower.id for tower in tower_kinds(project))]))
