"""The kinds of tower, and the hit rule: what one shot does to one enemy."""

import math
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from spawnwright.engine.formula import FormulaError, evaluate_with, names_read
from spawnwright.engine.roster.stats import named_value
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Build
from spawnwright.model.siege.towers import PIECE_LIMITS, Tower
from spawnwright.model.text import suggestion, tidy


def princess_kind(project: Project) -> Tower:
    """The princess as a tower that is never built. See `princess_shoots`."""
    rules = project.siege
    return Tower(
        id="princess", range=rules.princess_range, cooldown=rules.princess_cooldown, damage=rules.princess_damage
    )


def princess_shoots(project: Project) -> bool:
    return project.siege.princess_range > 0 or project.siege.princess_point_blank


def find_tower(project: Project, tower_id: str) -> Tower:
    kinds = {tower.id: tower for tower in project.towers_here}
    if tower_id not in kinds and any(tower.id == tower_id for tower in project.towers):
        raise DesignError(f"The tower '{tower_id}' is not available in the level '{project.level.id}'.")
    if tower_id not in kinds:
        raise DesignError(f"There is no tower '{tower_id}'.{suggestion(tower_id, kinds)}")
    return kinds[tower_id]


def tower_bought(kinds: Iterable[Tower], entry: Build) -> Tower | None:
    """The kind that an entry of a build list buys, if there is such a kind and it is for sale."""
    for_sale = (tower for tower in kinds if not tower.upgrade_only)
    return next((tower for tower in for_sale if entry.action == "tower" and tower.id == entry.tower), None)


def upgrade_taken(kinds: Iterable[Tower], standing: Tower, entry: Build) -> Tower | None:
    """The kind that an upgrade makes of a tower: the branch that the entry names, or else the first."""
    wanted = entry.tower or next(iter(standing.upgrades), None)
    return next((kind for kind in kinds if kind.id == wanted), None) if wanted in standing.upgrades else None


def upgrade_cycle(project: Project, tower: Tower) -> list[str]:
    """The fewest ids by which a tower's upgrades lead back to it, itself first and last; empty if they do not."""
    upgrades = {kind.id: kind.upgrades for kind in project.towers}
    seen: set[str] = set()
    chains = deque([[tower.id]])
    while chains:
        chain = chains.popleft()
        for following in upgrades.get(chain[-1], ()):
            if following == tower.id:
                return [*chain, following]
            if following not in seen:
                seen.add(following)
                chains.append([*chain, following])
    return []


def upgrade_cycles(project: Project) -> Iterator[list[str]]:
    """As `upgrade_cycle`, for each cycle once."""
    try:
        TopologicalSorter({kind.id: kind.upgrades for kind in project.towers}).prepare()
    except CycleError:
        reported: set[str] = set()
        for tower in project.towers:
            if tower.id not in reported and (cycle := upgrade_cycle(project, tower)):
                reported.update(cycle)
                yield cycle


def tower_damage(tower: Tower, number: int) -> float:
    """Of one shot on a night, before `against` and the hit rule."""
    return named_value(tower.damage, number, f"damage of {tower.id}")


def against_factor(tower: Tower, tags: Iterable[str]) -> float:
    return math.prod(tower.against.get(tag, 1.0) for tag in tags)


def hit(
    project: Project, tower: Tower, tags: Iterable[str], stats: Mapping[str, float], number: int, jump: int = 0
) -> float | None:
    """The hp that one shot takes from an enemy with these tags and stats on a night. None if the tower ignores it.

    `jump` counts a chain's jumps, from 1.
    """
    factor = against_factor(tower, tags)
    if factor == 0:
        return None
    damage = tower_damage(tower, number) * tower.chain_factor**jump
    if damage <= 0:
        return 0.0
    if project.siege.hit == "damage" and factor == 1:
        return damage
    return after_the_rule(project, [damage * factor], stats, number)[0]


def after_the_rule(project: Project, damages: Iterable[float], stats: Mapping[str, float], number: int) -> list[float]:
    """The hp that the hit rule makes of each damage, on an enemy with these stats."""
    rule = project.siege.hit
    # Python's parser folds names this way, so that a formula's `élite` finds the stat however it was typed.
    known = {unicodedata.normalize("NFKC", name): value for name, value in stats.items()} | {"n": number}
    taken = []
    try:
        names = names_read(rule)
        for damage in damages:
            known["damage"] = tidy(damage)
            taken.append(max(0.0, evaluate_with(rule, tuple(known.get(name, 0.0) for name in names))))
    except FormulaError as error:
        raise FormulaError(f"The hit rule, '{rule}', fails: {error}") from None
    return taken


def limit_names(project: Project) -> list[str]:
    return [*PIECE_LIMITS, *(tower.id for tower in project.towers)]
