"""A night's enemies, and how each kind of tower fares against each of them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from spawnwright.analysis.siege.marksmanship import Marksmanship, ShootingRange
from spawnwright.analysis.siege.upgrades import full_prices
from spawnwright.engine.nights.schedule import night_schedule, spawn_portals
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import OwnStats, night_stats
from spawnwright.engine.siege.prepare.timing import cooldown_ticks, ticks
from spawnwright.engine.siege.records import TICKS_PER_SECOND
from spawnwright.engine.siege.towers import hit
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import tidy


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
    """To kill by hits alone, misses included, without poison or regeneration. None if they take nothing."""
    damage_per_second: float
    """With poison, and less what misses."""
    damage_per_second_per_gold: float | None
    """None for a kind that is free, or that no player can have."""
    marksmanship: Marksmanship | None
    """None if it cannot reach the enemy's way, or the two cannot be played. Then every shot is taken to land."""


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


def shooting_range(project: Project, enemy: Enemy, number: int, progress: Progress) -> ShootingRange:
    """On the way from the portal that most of its kind come from. A child takes the night's busiest."""
    spawns = night_schedule(project, number).spawns
    portals = spawn_portals(project, number)
    own = [portal for spawn, portal in zip(spawns, portals, strict=True) if spawn.archetype == enemy.archetype.id]
    ((portal, _),) = Counter(own or portals).most_common(1)
    return ShootingRange(project, enemy.archetype, enemy.stats, portal, progress)


def _matchup(tower: Tower, price: float | None, hp: float, taken: float, played: Marksmanship | None) -> Matchup:
    landed = played.landed if played else 1.0
    hits_a_tick = landed / cooldown_ticks(tower.cooldown)
    poisoned_share = min(1.0, ticks(tower.poison_time) * hits_a_tick)
    per_second = taken * TICKS_PER_SECOND * hits_a_tick + tower.poison * poisoned_share
    hits = hp / taken if taken and landed else math.inf
    return Matchup(
        hit=taken,
        shots=round(max(1, math.ceil(tidy(hits))) / landed) if math.isfinite(hits) else None,
        damage_per_second=per_second,
        damage_per_second_per_gold=per_second / price if price else None,
        marksmanship=played,
    )


def matchups(
    project: Project, number: int, towers: Sequence[Tower] | None = None, progress: Progress | None = None
) -> Matchups:
    """Of these kinds, or of all."""
    towers = project.towers if towers is None else tuple(towers)
    progress = progress or Progress()
    prices = full_prices(project.towers)

    def row(enemy: Enemy) -> Iterator[Matchup | None]:
        grounds = None
        with suppress(DesignError):  # Problems says why it cannot be played
            grounds = shooting_range(project, enemy, number, progress)
        for tower in towers:
            taken = hit(project, tower, enemy.archetype.tags, enemy.stats, number)
            played = None
            if grounds and taken is not None:
                with suppress(DesignError):
                    played = grounds.marksmanship(tower, taken)
            yield None if taken is None else _matchup(tower, prices.get(tower.id), enemy.stats["hp"], taken, played)

    return Matchups(number, towers, prices, [(enemy, list(row(enemy))) for enemy in night_enemies(project, number)])
