"""A seeded project of studio size."""

import random

from spawnwright import Project

ROLES = ("Brute", "Elite Brute", "Skirmisher", "Invoker", "Support", "Archer")
TAGS = ("beast", "undead", "holy", *(f"family{number}" for number in range(40)))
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
