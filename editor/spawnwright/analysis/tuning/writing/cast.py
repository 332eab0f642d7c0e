"""The pool's enemies on a night, each with the part that it can play."""

import statistics
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from spawnwright.engine.nights.tally import tally
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import family_heads
from spawnwright.engine.roster.stats import formulas, night_stats
from spawnwright.engine.siege.prepare.stat_blocks import unplayable
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.nights import PoolEntry
from spawnwright.model.project import Project

BOSS_EVERY = 5
"""In nights, where the pool does not say."""
_BOSS_TURNS = 2
"""How often the heaviest boss comes before the last night."""
_TOWERS_OVER = 4
"""An enemy with so many times the hp of the next is a boss, if it has `_BOSS_HP` times the usual."""
_BOSS_HP = 10
_HEAVY_HP = 2
_FAST = 1.3
_SPREAD_OVER = 0.6
"""The share of the campaign in which all enemies have come."""


class Role(Enum):
    BOSS = auto()
    FLYER = auto()
    HEALER = auto()
    PARENT = auto()
    HEAVY = auto()
    FAST = auto()
    PLAIN = auto()


class Enemy(NamedTuple):
    entry: PoolEntry
    label: str
    role: Role
    hp: float
    """With its children."""
    speed: float
    gold: float

    @property
    def id(self) -> str:
        return self.entry.archetype


def _family_hp(project: Project, archetype_id: str, number: int, known: dict[str, float]) -> float:
    if archetype_id not in known:
        archetype = roster_of(project).require(archetype_id)
        children = [child for child in archetype.abilities.children if child.count]
        brood = sum(child.count * _family_hp(project, child.archetype, number, known) for child in children)
        known[archetype_id] = night_stats(project, archetype, number)["hp"] + brood
    return known[archetype_id]


def _role(archetype: Archetype, stats: dict[str, float], hp: float, all_hp: list[float], usual_speed: float) -> Role:
    usual = statistics.median_low(all_hp)
    towers_over = hp >= _BOSS_HP * usual and sum(each * _TOWERS_OVER > hp for each in all_hp) == 1
    abilities = archetype.abilities
    if towers_over or "boss" in (word.casefold() for word in (archetype.id, archetype.role, *archetype.tags)):
        return Role.BOSS
    if abilities.flies:
        return Role.FLYER
    if abilities.heal_rate:
        return Role.HEALER
    if abilities.children:
        return Role.PARENT
    if hp >= _HEAVY_HP * usual or stats.get("armour") or stats.get("armor"):
        return Role.HEAVY
    return Role.FAST if stats["speed"] >= _FAST * usual_speed else Role.PLAIN


def cast_of(project: Project, number: int, pool: tuple[PoolEntry, ...] | None = None) -> list[Enemy]:
    """The whole pool, the lightest first, but for any that the siege could not play."""
    playable: dict[str, tuple[PoolEntry, Archetype, dict[str, float], float]] = {}
    known: dict[str, float] = {}
    for entry in project.campaign.pool if pool is None else pool:
        try:
            archetype = roster_of(project).require(entry.archetype)
            family_heads(project, archetype.id)  # which refuses a cycle of children
            if archetype.item:
                continue
            stats = night_stats(project, archetype, number)
            hp = _family_hp(project, archetype.id, number, known)
        except DesignError:  # a problem of its own
            continue
        if not any(unplayable(*stat) for stat in stats.items()):
            playable.setdefault(archetype.id, (entry, archetype, stats, hp))
    all_hp = [hp for *_, hp in playable.values()]
    speeds = [stats["speed"] for _, _, stats, _ in playable.values()]
    cast = []
    for entry, archetype, stats, hp in playable.values():
        role = _role(archetype, stats, hp, all_hp, statistics.median(speeds))
        cast.append(Enemy(entry, archetype.label, role, hp, stats["speed"], stats["gold"]))
    return sorted(cast, key=lambda enemy: enemy.hp)


def _in_order(enemies: list[Enemy]) -> list[Enemy]:
    """The plainest first. Then light and heavy take turns, since only the heavy threaten without paying much gold."""
    plainest = [enemy for enemy in enemies if enemy.role is Role.PLAIN][:1]
    heavy = [enemy for enemy in enemies if enemy.role in (Role.HEAVY, Role.PARENT)]
    healers = [enemy for enemy in enemies if enemy.role is Role.HEALER]
    light = [enemy for enemy in enemies if enemy not in plainest + heavy + healers]
    return plainest + [enemy for pair in zip_longest(light, heavy) for enemy in pair if enemy] + healers


def first_nights(cast: list[Enemy], nights: int) -> dict[str, int]:
    """By id, when each would best come first, one at a time."""
    others = _in_order([enemy for enemy in cast if enemy.role is not Role.BOSS])
    gap = min(3, max(1, _SPREAD_OVER * nights / max(1, len(others))))
    numbers = {}
    number = 0
    for place, enemy in enumerate(others):
        number = max(number + 1, round(1 + (place - 0.5) * gap) if place else 1)
        number += (nights - number) % BOSS_EVERY == 0 and number >= nights / 2 and len(others) < len(cast)
        numbers[enemy.id] = number
    bosses = [enemy for enemy in cast if enemy.role is Role.BOSS]
    for place, boss in enumerate(reversed(bosses)):
        # Counted back from the last night, so that the campaign ends on a boss.
        turns = min(_BOSS_TURNS, (nights // 2) // BOSS_EVERY) if not place else _BOSS_TURNS + place
        numbers[boss.id] = max(min(nights, BOSS_EVERY), nights - turns * BOSS_EVERY) if others else 1
    return numbers


def suggested_pool(project: Project) -> tuple[PoolEntry, ...]:
    """The roster, but for wanderers and children without a bounty. Each comes first where it already does."""
    first: dict[str, int] = {}
    for number in range(project.night_count, 0, -1):
        try:
            first |= {archetype_id: number for archetype_id, _ in tally(project, number)}
        except DesignError:  # a problem of its own
            continue
    children = {child.archetype for each in project.archetypes for child in each.abilities.children}
    litter = {each.id for each in project.archetypes if each.id in children and not formulas(project, each).get("gold")}
    usable = [each.id for each in project.archetypes if not (each.wanderer_only or each.id in litter)]
    ids = list(dict.fromkeys([*first, *usable]))[: limits.POOL]
    cast = cast_of(project, 1, tuple(PoolEntry(archetype=each) for each in ids))
    others = _in_order([enemy for enemy in cast if enemy.role is not Role.BOSS])
    heaviest = sorted(others, key=lambda enemy: enemy.hp)[-1:]
    # A short campaign has no room to bring in everybody, and could not do without the heaviest.
    chosen = [enemy for enemy in others if enemy not in heaviest][: max(3, project.night_count // 2 - 1)] + heaviest
    cast = [enemy for enemy in cast if enemy in chosen or enemy.id in first or enemy.role is Role.BOSS]
    numbers = first_nights(cast, max(1, project.night_count))
    pool = []
    for enemy in cast:
        # A night that is named is a promise, and only the search can tell when a boss can be beaten.
        number = 1 if enemy.role is Role.BOSS else numbers[enemy.id]
        pool.append(enemy.entry.changed(from_night=first.get(enemy.id, number)))
    return tuple(sorted(pool, key=lambda entry: first.get(entry.archetype, numbers[entry.archetype])))
