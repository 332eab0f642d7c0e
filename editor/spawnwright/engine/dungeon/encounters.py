"""Real picks: an archetype, a pack, an encounter, or a whole floor. docs/tables.md gives the order of their numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

from spawnwright.engine.dungeon.floors import nothing_spawns, query_of
from spawnwright.engine.dungeon.run_state import RunState, count_met, open_share, spin
from spawnwright.engine.dungeon.tables.population import crowd_on
from spawnwright.engine.dungeon.tables.query import PLAIN, Query
from spawnwright.engine.dungeon.tables.table import Fallback
from spawnwright.engine.dungeon.wheels import Slot, pack_wheel_for, wheel_for
from spawnwright.engine.rng import Random, between
from spawnwright.engine.roster.copies import own_copy
from spawnwright.model.archetype import Archetype
from spawnwright.model.floors import Pack
from spawnwright.model.project import Project


@dataclass(frozen=True)
class Pick:
    """A picked archetype, and the fallback, if any, that the floor's table or this archetype's place in it rests on."""

    archetype: Archetype
    fallback: Fallback


@dataclass(frozen=True)
class Encounter:
    """What a player meets at once."""

    members: tuple[Archetype, ...]
    """One entry for each head; none where the table yields nothing."""
    pack: Pack | None
    fallback: Fallback = None


NOBODY = Encounter((), None)


def _for_a_game(met: Encounter) -> Encounter:
    return Encounter(tuple(map(own_copy, met.members)), met.pack and own_copy(met.pack), met.fallback)


def _met(slot: Slot | None, rng: Random, run: RunState | None, most: int | None = None) -> Encounter:
    if slot is None:
        return NOBODY
    members = slot.archetypes
    if slot.pack:
        heads: list[Archetype] = []
        for member, archetype in zip(slot.pack.members, slot.archetypes, strict=True):
            heads += [archetype] * between(rng, member.count, member.largest)
        members = tuple(heads[:most])
    if run is not None and slot.caps:
        count_met(run, members)
    return Encounter(members, slot.pack, slot.fallback)


def roll_pick(
    project: Project, floor: int, rng: Random, query: Query, run: RunState | None, most: int | None = None
) -> Encounter:
    """A table's pick, without the main table's pack share. A pack is cut short at `most` heads.

    Raises `NothingSpawnsError` on an empty floor of the main table.
    """
    wheel = wheel_for(project, floor, query)
    if not wheel.slots:
        raise nothing_spawns(floor, query)
    return _met(spin(wheel, rng, run), rng, run, most)


def roll_encounter(
    project: Project, floor: int, rng: Random, query: Query = PLAIN, run: RunState | None = None
) -> Encounter:
    wheel = wheel_for(project, floor, query)
    if query.table is None and not query.wanderer:
        packs = pack_wheel_for(project, floor, query)
        for_packs = project.pack_share * open_share(packs, run) if packs.slots else 0.0
        for_picks = (1 - project.pack_share) * open_share(wheel, run)
        if rng.random() * (for_packs + for_picks) < for_packs:
            wheel = packs
    return _met(spin(wheel, rng, run), rng, run)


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
    run: RunState | None = None,
) -> Pick:
    """Pick from the main table with one number from `rng`. Raises `NothingSpawnsError` if there is no one."""
    query = query_of(room, required_tags, excluded_tags, difficulty_range, player_level)
    slot = spin(wheel_for(project, floor, query), rng, run)
    if slot is None:
        raise nothing_spawns(floor, query)
    if run is not None:
        count_met(run, slot.archetypes)
    return Pick(own_copy(slot.archetypes[0]), slot.fallback)


def choose_pack_for_floor(
    project: Project,
    floor: int,
    rng: Random,
    *,
    room: str | None = None,
    required_tags: Iterable[str] = (),
    excluded_tags: Iterable[str] = (),
    player_level: int | None = None,
    run: RunState | None = None,
) -> Encounter | None:
    """Pick a pack and roll its counts. None, with `rng` untouched, if no pack fits the floor."""
    query = query_of(room, required_tags, excluded_tags, None, player_level)
    slot = spin(pack_wheel_for(project, floor, query), rng, run)
    return None if slot is None else _for_a_game(_met(slot, rng, run))


def choose_encounter(
    project: Project,
    floor: int,
    rng: Random,
    *,
    table: str | None = None,
    run: RunState | None = None,
    room: str | None = None,
    required_tags: Iterable[str] = (),
    excluded_tags: Iterable[str] = (),
    difficulty_range: tuple[int, int] | None = None,
    player_level: int | None = None,
) -> Encounter:
    """One archetype, a pack or nobody, from the main table or a named one."""
    query = query_of(room, required_tags, excluded_tags, difficulty_range, player_level, table)
    return _for_a_game(roll_encounter(project, floor, rng, query, run))


def roll_floor(project: Project, floor: int, rng: Random, query: Query, run: RunState) -> list[list[Encounter]]:
    wheel_for(project, floor, query)  # a fault is raised even where no room gets an encounter
    crowd = crowd_on(project, query.table, floor)
    rooms = []
    for _ in range(crowd.rooms):
        count = between(rng, crowd.fewest, crowd.most)
        rooms.append([roll_encounter(project, floor, rng, query, run) for _ in range(count)])
    return rooms


def fill_floor(
    project: Project,
    floor: int,
    rng: Random,
    *,
    table: str | None = None,
    run: RunState | None = None,
    player_level: int | None = None,
) -> list[list[Encounter]]:
    """The encounters of each room, by the table's population. Without `run`, the floor is a run of its own."""
    rooms = roll_floor(project, floor, rng, Query(player_level=player_level, table=table), run or RunState())
    return [list(map(_for_a_game, room)) for room in rooms]
