"""Picks from the main table, as a game makes them."""

import random
from dataclasses import dataclass
from functools import cache

from spawnwright import Mulberry32, choose_archetype_for_floor
from tests.benchmarks.measures import measure, microseconds_each, print_rows
from tests.benchmarks.studio import PLACES, studio_project

RNG = Mulberry32(1)


@dataclass
class Plain:
    first: int
    last: int
    weight: float
    role: str
    tags: tuple


def pick_by_filtering(archetypes, floor, room, rng):
    """Filters and weights on every call, over plain objects."""
    candidates = [each for each in archetypes if each.first <= floor and (each.last is None or floor <= each.last)]
    weights = []
    for each in candidates:
        weight = each.weight
        if room == "lair" and each.role in ("Brute", "Elite Brute"):
            weight += 1
        if room == "lair" and "beast" in each.tags:
            weight += 1
        weights.append(weight)
    return rng.choices(candidates, weights)[0]


def from_main(project, floor, room):
    choose_archetype_for_floor(project, floor, RNG, room=room)


@cache
def roster(archetypes, floors, copy=0):
    return studio_project(archetypes, floors)


@measure(rounds=5)
def among_a_thousand():
    project = roster(1000, 10)
    plain = [
        Plain(each.spawn_min_floor, each.spawn_max_floor, each.spawn_weight, each.role, each.tags)
        for each in project.archetypes
    ]
    rng = random.Random(1)
    floors = range(1, 11)
    slow = microseconds_each(pick_by_filtering, [(plain, floor, "lair", rng) for floor in floors] * 20)
    fast = microseconds_each(from_main, [(project, floor, "lair") for floor in floors] * 500)
    yield "A pick among 1,000 archetypes", fast, "µs"
    yield "The same, against filtering on each call", slow / fast, "× as fast"


@measure(rounds=3)
def cycling():
    projects = [roster(600, 100, copy) for copy in range(4)]
    through_one = [(projects[0], *place) for place in PLACES]
    through_four = [(project, *place) for place in PLACES for project in projects]
    yield "A pick, cycling through 300 floors and rooms", microseconds_each(from_main, through_one), "µs"
    yield "The same through four projects", microseconds_each(from_main, through_four), "µs"


if __name__ == "__main__":
    print_rows()
