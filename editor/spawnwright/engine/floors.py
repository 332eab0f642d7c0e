"""The exact odds of a floor's pick, and the pick itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from spawnwright.engine.rng import Random, weighted_index
from spawnwright.engine.roster import Floats, Mask, Roster, remembered, roster_of
from spawnwright.engine.tiers import floor_to_difficulty_range, tier_for_floor
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.floors import RoomBonus
from spawnwright.model.project import Project

Fallback = Literal["tier", "unlocked"] | None


class NothingSpawnsError(DesignError):
    """No archetype can be picked, even by a fallback."""


class Query(NamedTuple):
    """Everything that a pick takes but the floor."""

    room: str | None = None
    required_tags: tuple[str, ...] = ()
    excluded_tags: tuple[str, ...] = ()
    difficulty: tuple[int, int] | Literal["own"] | None = None
    player_level: int | None = None
    wanderer: bool = False

    def describe(self) -> str:
        parts = [f"in room '{self.room}'"] if self.room else []
        parts += [f"with tag '{tag}'" for tag in self.required_tags]
        parts += [f"without tag '{tag}'" for tag in self.excluded_tags]
        parts += [] if self.player_level is None else [f"for player level {self.player_level}"]
        return " ".join([*parts, "as a wanderer"] if self.wanderer else parts)


PLAIN = Query()


def hard_filters(roster: Roster, query: Query) -> dict[str, Mask]:
    """Who passes each filter that no fallback relaxes, under the reason given to those who do not."""
    room, level = query.room, query.player_level
    filters = {f"it lacks the required tag '{tag}'": roster.tagged(tag) for tag in query.required_tags}
    filters |= {f"it has the excluded tag '{tag}'": ~roster.tagged(tag) for tag in query.excluded_tags}
    filters["its conditions require another room"] = roster.where(
        ("room", room), lambda archetype: archetype.spawn_conditions.required_room_tag in (None, room)
    )
    if level is not None:
        filters[f"its conditions require a player level above {level}"] = roster.where(
            ("level", level), lambda archetype: (archetype.spawn_conditions.min_player_level or 0) <= level
        )
    if not query.wanderer:
        filters["it comes only as a wanderer"] = roster.where("resident", lambda archetype: not archetype.wanderer_only)
    return filters


def bonus_matches(roster: Roster, rule: RoomBonus) -> Mask:
    return roster.where(
        ("bonus", rule.roles, rule.tags),
        lambda archetype: archetype.role in rule.roles or any(tag in archetype.tags for tag in rule.tags),
    )


def difficulty_range(project: Project, floor: int, query: Query) -> tuple[int, int] | None:
    return floor_to_difficulty_range(floor, project=project) if query.difficulty == "own" else query.difficulty


def final_weights(project: Project, first: int, last: int, query: Query) -> tuple[Floats, list[Fallback]]:
    """Candidates' weights with bonuses on each floor, before the out-of-depth roll; 0 for all others."""
    roster = roster_of(project)
    allowed = np.logical_and.reduce(list(hard_filters(roster, query).values()))
    weights = roster.weights(first, last) * allowed
    any_in_range = has_candidates = weights.any(axis=1)
    if query.difficulty is not None:
        bounds = np.array([difficulty_range(project, floor, query) for floor in range(first, last + 1)])
        difficulty = roster.fields["difficulty"]
        weights *= (difficulty >= bounds[:, :1]) & (difficulty <= bounds[:, 1:])
        has_candidates = weights.any(axis=1)

    fallbacks: list[Fallback] = [None] * len(weights)
    plain = roster.fields["weight"] * allowed
    for row in np.flatnonzero(~has_candidates).tolist():
        tier = None if any_in_range[row] else tier_for_floor(project, first + row)
        if tier is not None:
            weights[row], fallbacks[row] = plain * (roster.fields["tier"] == tier), "tier"
        if not weights[row].any():
            weights[row] = plain * (roster.fields["first_floor"] <= first + row)
            fallbacks[row] = "unlocked" if weights[row].any() else None

    if rules := [rule for rule in project.room_bonuses if rule.room == query.room]:
        bonus = sum(rule.bonus * bonus_matches(roster, rule) for rule in rules)
        np.add(weights, bonus, out=weights, where=weights > 0)
    return weights, fallbacks


def depth_shares(project: Project, floor: int) -> dict[int, float]:
    """The floors on which a pick for `floor` is really made, and how often."""
    roll = project.out_of_depth
    if not roll.chance or floor < roll.from_floor:
        return {floor: 1.0}
    deeper = range(floor + 1, floor + roll.max_deeper + 1)
    return {floor: 1 - roll.chance} | dict.fromkeys(deeper, roll.chance / roll.max_deeper)


@dataclass(frozen=True)
class OddsGrid:
    """Probabilities by floor (rows) and archetype (columns). An empty floor is a row of zeros."""

    odds: Floats
    fallbacks: list[Fallback]
    """By floor, running on through the deeper floors that the out-of-depth roll reaches."""


def _grid(project: Project, first: int, last: int, query: Query) -> OddsGrid:
    odds, fallbacks = final_weights(project, first, max(depth_shares(project, last)), query)
    totals = odds.sum(axis=1)
    odds /= np.where(totals > 0, totals, 1)[:, None]
    if project.out_of_depth.chance:
        for row in np.flatnonzero(totals[: last - first + 1]).tolist():
            # Rows mix only with deeper ones, which are still unmixed. A roll onto an empty floor stays put.
            shares = depth_shares(project, first + row).items()
            odds[row] = sum(share * odds[at - first if totals[at - first] else row] for at, share in shares)
    return OddsGrid(odds[: last - first + 1], fallbacks)


def odds_grid(project: Project, query: Query = PLAIN) -> OddsGrid:
    """The odds of every floor of the project."""
    return _grid(project, 1, project.floors, query)


@dataclass(frozen=True)
class FloorOdds:
    """The exact table of one pick."""

    odds: dict[str, float]
    """Probability by archetype id, in roster order, for those above 0."""
    fallback: Fallback
    """None, or the fallback that supplied this floor's candidates."""
    deeper_fallbacks: dict[int, Fallback]
    """The floors reached by the out-of-depth roll that used a fallback."""


@dataclass(frozen=True)
class Pick:
    """A picked archetype, and the fallback, if any, that the floor's table or this archetype's place in it rests on."""

    archetype: Archetype
    fallback: Fallback


def _deeper_fallback_of(project: Project, floor: int, query: Query) -> dict[int, Fallback]:
    """By roster index, the archetypes that the out-of-depth roll reaches through fallbacks alone."""
    weights, fallbacks = final_weights(project, floor, max(depth_shares(project, floor)), query)
    in_range = weights[[name is None for name in fallbacks]].any(axis=0)
    only = np.flatnonzero(weights.any(axis=0) & ~in_range).tolist()
    return {index: fallbacks[int(np.argmax(weights[:, index] > 0))] for index in only}


class Table:
    """One floor's odds, ready to be picked from many times."""

    def __init__(self, project: Project, floor: int, query: Query) -> None:
        if not 1 <= floor <= limits.DEEPEST_FLOOR:
            raise DesignError(f"There is no floor {floor}; floors run from 1 to {limits.DEEPEST_FLOOR:,}.")
        grid = _grid(project, floor, floor, query)
        indices = np.flatnonzero(grid.odds[0])
        self.archetypes = [project.archetypes[index] for index in indices.tolist()]
        self.probabilities: list[float] = grid.odds[0, indices].tolist()
        self.fallback = grid.fallbacks[0]
        self.deeper_fallbacks = {at: name for at, name in enumerate(grid.fallbacks[1:], floor + 1) if name}
        deeper = _deeper_fallback_of(project, floor, query) if self.deeper_fallbacks else {}
        self.fallbacks = [self.fallback or deeper.get(index) for index in indices.tolist()]
        self._what = f"floor {floor} {query.describe()}".strip()

    def odds(self) -> FloorOdds:
        self._require_candidates()
        odds = {archetype.id: p for archetype, p in zip(self.archetypes, self.probabilities, strict=True)}
        return FloorOdds(odds, self.fallback, dict(self.deeper_fallbacks))

    def pick(self, rng: Random) -> Pick:
        picks, running_totals = self._wheel
        return picks[weighted_index(rng, running_totals)]

    @cached_property
    def _wheel(self) -> tuple[list[Pick], list[float]]:
        self._require_candidates()
        return list(map(Pick, self.archetypes, self.fallbacks)), list(accumulate(self.probabilities))

    def _require_candidates(self) -> None:
        if not self.archetypes:
            raise NothingSpawnsError(f"Nothing can spawn on {self._what}, even by a fallback.")


def _table(project: Project, floor: int, *query: object) -> Table:
    return Table(project, floor, Query._make(query))


def table_for(project: Project, floor: int, query: Query = PLAIN) -> Table:
    return remembered(project, _table, floor, *query)


def _asked(
    project: Project,
    floor: int,
    room: str | None,
    required: Iterable[str],
    excluded: Iterable[str],
    difficulty: tuple[int, int] | None,
    player_level: int | None,
) -> Table:
    if isinstance(required, str) or isinstance(excluded, str):
        raise TypeError("Give tags as a list, such as ['undead'], not as one string.")
    span = None if difficulty is None else tuple(difficulty)
    return remembered(project, _table, floor, room, tuple(required), tuple(excluded), span, player_level, False)


def floor_odds(
    project: Project,
    floor: int,
    *,
    room: str | None = None,
    required_tags: Iterable[str] = (),
    excluded_tags: Iterable[str] = (),
    difficulty_range: tuple[int, int] | None = None,
    player_level: int | None = None,
) -> FloorOdds:
    """The exact odds of `choose_archetype_for_floor`. Raises `NothingSpawnsError` if there are none."""
    return _asked(project, floor, room, required_tags, excluded_tags, difficulty_range, player_level).odds()


def choose_archetype_for_floor(
    project: Project,
    floor: int,
    rng: Random,
    *,
    room: str | None = None,
    required_tags: Iterable[str] = (),
    excluded_tags: Iterable[str] = (),
    difficulty_range: tuple[int, int] | None = None,
    player_level: int | None = None,
) -> Pick:
    """Pick an archetype with one number from `rng`. Raises `NothingSpawnsError` if there is none."""
    return _asked(project, floor, room, required_tags, excluded_tags, difficulty_range, player_level).pick(rng)
