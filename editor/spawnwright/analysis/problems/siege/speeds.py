"""Enemies so fast that their speed is likely in another unit."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Problem, warning
from spawnwright.analysis.siege.matchups import Enemy
from spawnwright.engine.parts_used import uses_dungeon
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.project import Project
from spawnwright.model.text import number_text

_SECONDS_TO_CROSS = 1.5
_LEAST_SPEED = 10
"""On a tiny map, an ordinary speed crosses it quickly too."""


def too_fast_enemies(project: Project, nights: dict[int, list[Enemy]]) -> Iterator[Problem]:
    limit = max(_LEAST_SPEED, max(project.map.width, project.map.height) / _SECONDS_TO_CROSS)
    speeds = [(enemy.archetype.id, enemy.stats["speed"]) for enemies in nights.values() for enemy in enemies]
    if nights and not uses_dungeon(project):  # a roster that was just imported is in no night yet
        stated = ((each.id, each.stats.get("speed")) for each in project.archetypes)
        speeds += [(name, speed) for name, speed in stated if isinstance(speed, int | float)]
    too_fast: dict[str, float] = {}
    for name, speed in speeds:
        if speed >= limit:
            too_fast.setdefault(name, speed)
    for name, speed in too_fast.items():
        message = (
            f"At {number_text(round(speed, 1))} tiles a second, it crosses the whole map in about a second or less. "
            "If its speed is in pixels, divide it by the size of a tile."
        )
        yield warning(project, "enemy-too-fast", ("archetypes", roster_of(project).index[name], "stats"), message)
