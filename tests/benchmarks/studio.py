"""Seeded projects of studio size."""

import random

from spawnwright import Project

ROLES = ("Brute", "Elite Brute", "Skirmisher", "Invoker", "Support", "Archer")
TAGS = ("beast", "undead", "holy", *(f"family{number}" for number in range(40)))
PLACES = [(floor, room) for floor in range(1, 101) for room in (None, "lair", "event")]
SHAPES = ("flat", "rise", "fall", "peak", "hill")


def studio_project(archetypes, floors=100):
    rng = random.Random(archetypes)

    def archetype(number):
        first = rng.randint(1, floors)
        return {
            "id": f"monster_{number}",
            "name": f"Monster {rng.randrange(10**6)}",
            "role": rng.choice(ROLES),
            "difficulty_level": first + rng.randint(0, 9),
            "spawn_min_floor": first,
            "spawn_max_floor": first + rng.randint(2, 15),
            "spawn_weight": rng.randint(1, 30) / 10,
            "spawn_shape": rng.choice(SHAPES),
            "tags": rng.sample(TAGS, 3),
            "stats": {"hp": f"{rng.randint(1, 60)} + {rng.randint(1, 4)}*n", "xp": rng.randint(1, 500)},
        }

    return Project.from_data(
        {"format_version": 1, "floors": floors, "archetypes": list(map(archetype, range(archetypes)))}
    )


def with_large_table(project):
    dice = random.Random(1)
    archetypes = [each.changed(stats={"xp": dice.randint(1, 500)}) for each in project.archetypes]
    entries = [
        {"archetype": each.id, "min_floor": first, "max_floor": first + dice.randint(3, 30), "shape": "peak"}
        | {"out_of_depth": dice.choice(["allowed", "never", "not_early"])}
        for each in archetypes
        for first in [dice.randint(-5, 100)]
    ]
    rules = {
        "out_of_depth": {"chance": 0.1, "max_deeper": "min(5, n // 2)"},
        "best_of": {"stat": "xp", "draws": [0.5, 0.3, 0.2]},
    }
    return project.changed(archetypes=tuple(archetypes), tables=({"id": "deep", "entries": entries, **rules},))
