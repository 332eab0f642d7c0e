"""A night's enemies, and how each kind of tower fares against each of them."""

import math
from collections import Counter
from dataclasses import dataclass

from spawnwright.analysis.siege.upgrades import full_prices
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import OwnStats, night_stats
from spawnwright.engine.siege.prepare.timing import cooldown_ticks, ticks
from spawnwright.engine.siege.records import TICKS_PER_SECOND
from spawnwright.engine.siege.towers import hit
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.text import tidy
from spawnwright.model.towers import Tower


@dataclass(frozen=True)
class Enemy:
    """An archetype as it is on one night. Steps with stats of their own make several of one archetype."""

    archetype: Archetype
    own_stats: OwnStats
    stats: dict[str, float]
    spawned: int
    """How many come out of portals; 0 for one that comes only as a child."""


@dataclass(frozen=True)
class Matchup:
    """One tower that never lacks its one target."""

    hit: float
    shots: int | None
    """To kill by hits alone, without poison or regeneration. None if a hit takes nothing."""
    damage_per_second: float
    """With poison."""
    damage_per_second_per_gold: float | None
    """None for a kind that is free, or that no player can have."""


@dataclass(frozen=True)
class Matchups:
    number: int
    towers: tuple[Tower, ...]
    prices: dict[str, float]
    rows: list[tuple[Enemy, list[Matchup | None]]]
    """For each enemy, a matchup by tower; None where the tower ignores it."""


def night_enemies(project: Project, number: int) -> list[Enemy]:
    """In order of first appearance, and then the children. Missing archetypes are left out."""
    spawned = Counter((spawn.archetype, spawn.own_stats) for spawn in night_schedule(project, number).spawns)
    roster = roster_of(project)
    parents = filter(None, (roster.get(archetype_id) for archetype_id, _ in spawned))
    children = [child.archetype for parent in parents for child in parent.abilities.children if child.count]
    for child in with_descendants(project, children):
        spawned.setdefault((child, ()), 0)
    return [
        Enemy(archetype, own_stats, night_stats(project, archetype, number, own_stats), count)
        for (archetype_id, own_stats), count in spawned.items()
        if (archetype := roster.get(archetype_id))
    ]


def _matchup(project: Project, tower: Tower, price: float | None, enemy: Enemy, number: int) -> Matchup | None:
    taken = hit(project, tower, enemy.archetype.tags, enemy.stats, number)
    if taken is None:
        return None
    cooldown = cooldown_ticks(tower.cooldown)
    poisoned_share = min(1.0, ticks(tower.poison_time) / cooldown)
    per_second = taken * TICKS_PER_SECOND / cooldown + tower.poison * poisoned_share
    shots = enemy.stats["hp"] / taken if taken else math.inf
    return Matchup(
        hit=taken,
        shots=max(1, math.ceil(tidy(shots))) if math.isfinite(shots) else None,
        damage_per_second=per_second,
        damage_per_second_per_gold=per_second / price if price else None,
    )


def matchups(project: Project, number: int) -> Matchups:
    towers = project.towers
    prices = full_prices(project)
    rows = [
        (enemy, [_matchup(project, tower, prices.get(tower.id), enemy, number) for tower in towers])
        for enemy in night_enemies(project, number)
    ]
    return Matchups(number, towers, prices, rows)
