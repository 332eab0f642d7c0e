"""Towers that mostly miss an enemy that they are meant for."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.analysis.problems.siege.fights import hurts
from spawnwright.analysis.siege.marksmanship import ShootingRange
from spawnwright.analysis.siege.matchups import Enemy, night_enemies, shooting_range
from spawnwright.analysis.siege.upgrades import tower_lines, towers_to_be_had
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.towers import against_factor
from spawnwright.model.errors import DesignError
from spawnwright.model.limits import NUMBER
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import number_text

_MOSTLY_MISSES = 0.5
_GOOD_ENOUGH = 0.75
_FASTER = (1.5, 2, 3, 4, 6, 8)
_MOST_KINDS = 50
"""Tried against one enemy."""


def _at_their_fastest(project: Project, last_night: int, progress: Progress) -> list[tuple[int, Enemy]]:
    """Each archetype, on the first night on which it has its highest speed."""
    fastest: dict[str, tuple[int, Enemy]] = {}
    for number in range(1, last_night + 1):
        progress.check()
        for enemy in night_enemies(project, number):
            known = fastest.get(enemy.archetype.id)
            if known is None or enemy.stats["speed"] > known[1].stats["speed"]:
                fastest[enemy.archetype.id] = number, enemy
    return list(fastest.values())


def _meant_for(project: Project, enemy: Enemy, number: int) -> Iterator[tuple[Tower, str]]:
    """The kinds with flying shots that are meant for it, and what shows that."""
    lines = tower_lines(project)
    hurting = [tower for tower in towers_to_be_had(project) if hurts(project, tower, enemy, number)]
    is_one_line = len({lines[tower.id].first.id for tower in hurting}) == 1
    for tower in hurting:
        factor = against_factor(tower, enemy.archetype.tags)
        if tower.shot == "instant":
            continue
        if factor > 1:
            yield tower, f"it deals ×{number_text(factor)} damage to that enemy"
        elif is_one_line:
            yield tower, "no other tower hurts that enemy"


def _remedy(grounds: ShootingRange, tower: Tower, index: int) -> Fix | None:
    """The first change that is seen to work in the same trial."""
    speeds = [min(NUMBER, tower.shot_speed * factor) for factor in _FASTER]
    changes: dict[str, dict[str, object]] = {
        f"Set its shot speed to {number_text(speed)}": {"shot_speed": speed} for speed in speeds
    }
    changes["Make its shot homing"] = {"shot": "homing", "pierce": 0}
    for label, fields in changes.items():
        if (grounds.landed(tower.changed(**fields)) or 0) >= _GOOD_ENOUGH:
            return Fix(label, "update", (("towers", index), fields))
    return None


def _misses(project: Project, enemy: Enemy, number: int, progress: Progress) -> Iterator[Problem]:
    meant = list(islice(_meant_for(project, enemy, number), _MOST_KINDS))
    if not meant:
        return
    grounds = shooting_range(project, enemy, number, progress)
    lines = tower_lines(project)
    named: set[str] = set()
    for tower, why in meant:
        line = lines[tower.id].first.id
        if line in named or (landed := grounds.landed(tower)) is None or landed >= _MOSTLY_MISSES:
            continue
        named.add(line)
        index = project.towers.index(tower)
        advice = "Make the shot faster" if tower.shot == "homing" else "Make the shot faster, wider or homing"
        message = (
            f"Only {landed:.0%} of its shots land on {enemy.archetype.label} on night {number}, though {why}. "
            f"{advice}, or make the enemy slower."
        )
        fix = _remedy(grounds, tower, index)
        yield warning(project, "tower-misses", ("towers", index, "shot_speed"), message, fix)


def missing_shots(project: Project, last_night: int, progress: Progress) -> list[Problem]:
    """A line of towers is named once for each enemy."""
    problems: list[Problem] = []
    if any(tower.shot != "instant" for tower in project.towers):
        for number, enemy in _at_their_fastest(project, last_night, progress):
            with suppress(DesignError):  # what cannot be played has a problem of its own
                problems += _misses(project, enemy, number, progress)
    return problems
