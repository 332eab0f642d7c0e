"""What a pick asks for, and how that bears on archetypes in any table."""

from typing import Literal, NamedTuple

import numpy as np

from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.roster.arrays import Floats, Mask, Roster, roster_of
from spawnwright.engine.roster.tiers import floor_to_difficulty_range
from spawnwright.model.dungeon.floors import RoomBonus
from spawnwright.model.project import Project


class Query(NamedTuple):
    """Everything that a pick takes but the floor."""

    room: str | None = None
    required_tags: tuple[str, ...] = ()
    excluded_tags: tuple[str, ...] = ()
    difficulty: tuple[int, int] | Literal["own"] | None = None
    player_level: int | None = None
    wanderer: bool = False
    table: str | None = None
    """The id of a named table; None is the main one."""

    def describe(self) -> str:
        parts = [f"of table '{self.table}'"] if self.table else []
        parts += [f"in room '{self.room}'"] if self.room else []
        parts += [f"with tag '{tag}'" for tag in self.required_tags]
        parts += [f"without tag '{tag}'" for tag in self.excluded_tags]
        parts += [] if self.player_level is None else [f"for player level {self.player_level}"]
        return " ".join([*parts, "as a wanderer"] if self.wanderer else parts)


PLAIN = Query()


def hard_filters(roster: Roster, query: Query) -> dict[str, Mask]:
    """Who passes each filter that no fallback relaxes, under the reason given to those who do not."""
    room = query.room
    level = query.player_level
    filters = {f"it lacks the required tag '{tag}'": roster.tagged(tag) for tag in query.required_tags}
    filters |= {f"it has the excluded tag '{tag}'": ~roster.tagged(tag) for tag in query.excluded_tags}
    filters["its conditions require another room"] = roster.where(
        ("room", room), lambda archetype: archetype.spawn_conditions.required_room_tag in (None, room)
    )
    if level is not None:
        filters[f"its conditions require a player level above {level}"] = roster.where(
            ("level", level), lambda archetype: (archetype.spawn_conditions.min_player_level or 0) <= level
        )
    if query.wanderer:
        filters["it is an item, and items do not wander"] = ~roster.items
    else:
        filters["it comes only as a wanderer"] = roster.where("resident", lambda archetype: not archetype.wanderer_only)
    return filters


def bonus_matches(roster: Roster, rule: RoomBonus) -> Mask:
    return roster.where(
        ("bonus", rule.roles, rule.tags),
        lambda archetype: archetype.role in rule.roles or any(tag in archetype.tags for tag in rule.tags),
    )


def difficulty_range(project: Project, floor: int, query: Query) -> tuple[int, int] | None:
    return floor_to_difficulty_range(floor, project=project) if query.difficulty == "own" else query.difficulty


def passes_filters(project: Project, query: Query) -> Mask:
    return np.asarray(np.logical_and.reduce(list(hard_filters(roster_of(project), query).values())))


def packs_passing(project: Project, query: Query) -> Mask:
    """By pack, whether every member passes the hard filters."""
    packs, archetypes, _ = columns_of(project).members
    passing = np.ones(len(project.packs), bool)
    passing[packs[~passes_filters(project, query)[archetypes]]] = False
    return passing


def within_difficulty(project: Project, first: int, last: int, query: Query) -> Mask:
    """By floor and archetype, for a query that has a difficulty range."""
    bounds = np.array([difficulty_range(project, floor, query) for floor in range(first, last + 1)])
    difficulty = roster_of(project).fields["difficulty"]
    return np.asarray((difficulty >= bounds[:, :1]) & (difficulty <= bounds[:, 1:]))


def room_bonus(project: Project, room: str | None) -> Floats | None:
    """By archetype, the weight that the room adds to a candidate. None where no rule is for the room."""
    rules = [rule for rule in project.room_bonuses if rule.room == room]
    roster = roster_of(project)
    return np.asarray(sum(rule.bonus * bonus_matches(roster, rule) for rule in rules)) if rules else None
