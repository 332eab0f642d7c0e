"""Real picks, from one archetype to a whole floor. docs/export.md gives the order of their numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

from spawnwright.engine.dungeon.floors import nothing_spawns, query_of, require_floor
from spawnwright.engine.dungeon.guarantees import Owed, guarantees_of
from spawnwright.engine.dungeon.run_state import RunState, Visit, open_share, spin
from spawnwright.engine.dungeon.tables.depth import floor_used, require_table
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.tables.population import Crowd, crowd_on, population_of
from spawnwright.engine.dungeon.tables.query import PLAIN, Query
from spawnwright.engine.dungeon.tables.table import Fallback
from spawnwright.engine.dungeon.wheels import Slot, pack_wheel_for, slot_of, wheel_for
from spawnwright.engine.rng import Random, between, is_below
from spawnwright.engine.roster.copies import own_copy
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import Yield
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


def _arriving(project: Project, floor: int, table_id: str | None, run: RunState | None) -> tuple[int, Visit | None]:
    """The floor whose wheels are spun, and what the run remembers there."""
    used = floor_used(project, table_id, floor)
    return used, None if run is None else Visit(run, floor, table_id, floor - used)


def _met(slot: Slot | None, rng: Random, visit: Visit | None, most: int | None = None) -> Encounter:
    if slot is None:
        return NOBODY
    members = slot.archetypes
    if slot.pack:
        heads: list[Archetype] = []
        for member, archetype in zip(slot.pack.members, slot.archetypes, strict=True):
            heads += [archetype] * between(rng, member.count, member.largest)
        members = tuple(heads[:most])
    if visit is not None and slot.caps:
        visit.count_heads(members)
    return Encounter(members, slot.pack, slot.fallback)


def roll_pick(
    project: Project, floor: int, rng: Random, query: Query, run: RunState | None, most: int | None = None
) -> Encounter:
    """A table's pick, without the main table's pack share. A pack is cut short at `most` heads.

    Raises `NothingSpawnsError` on an empty floor of the main table.
    """
    used, visit = _arriving(project, floor, query.table, run)
    wheel = wheel_for(project, used, query)
    if not wheel.slots:
        raise nothing_spawns(floor, query)
    return _met(spin(wheel, rng, visit), rng, visit, most)


class _Roller:
    """Rolls encounters on one floor. Making one raises `DesignError` for a table with a fault."""

    def __init__(self, project: Project, floor: int, rng: Random, query: Query, run: RunState | None) -> None:
        used, self._visit = _arriving(project, floor, query.table, run)
        self._rng = rng
        self._pack_share = project.pack_share
        self._wheel = wheel_for(project, used, query)
        self._packs = pack_wheel_for(project, used, query) if query.table is None and not query.wanderer else None

    def encounter(self) -> Encounter:
        wheel = self._wheel
        if self._packs:
            for_packs = self._pack_share * open_share(self._packs, self._visit) if self._packs.slots else 0.0
            for_picks = (1 - self._pack_share) * open_share(wheel, self._visit)
            if is_below(self._rng, for_packs, for_packs + for_picks):
                wheel = self._packs
        return _met(spin(wheel, self._rng, self._visit), self._rng, self._visit)

    def room(self, crowd: Crowd) -> list[Encounter]:
        return [self.encounter() for _ in range(between(self._rng, crowd.fewest, crowd.most))]


def roll_encounter(
    project: Project, floor: int, rng: Random, query: Query = PLAIN, run: RunState | None = None
) -> Encounter:
    return _Roller(project, floor, rng, query, run).encounter()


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
    met = roll_pick(project, floor, rng, query, run)
    if not met.members:
        raise nothing_spawns(floor, query)
    return Pick(own_copy(met.members[0]), met.fallback)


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
    used, visit = _arriving(project, floor, None, run)
    slot = spin(pack_wheel_for(project, used, query), rng, visit)
    return None if slot is None else _for_a_game(_met(slot, rng, visit))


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


def _is_owed(owed: Owed, floor: int, rng: Random, run: RunState) -> bool:
    if owed.once is None or not owed.covers(floor):
        return owed.covers(floor)
    if owed.once not in run.once:
        run.once[owed.once] = between(rng, owed.first, owed.last or owed.first)
    return run.once[owed.once] == floor


def _owed_encounter(project: Project, what: Yield, rng: Random, query: Query, visit: Visit) -> Encounter:
    """Its heads count on the floor that is owed them, whichever table they come from."""
    if what.kind != "table":
        slot = slot_of(project, what)
        return _met(slot, rng, visit) if visit.allows(slot.caps) else NOBODY
    used = floor_used(project, what.id, floor_used(project, visit.table, visit.floor))
    wheel = wheel_for(project, used, query._replace(table=what.id))
    return _met(spin(wheel, rng, visit._replace(past_last=visit.floor - used)), rng, visit)


def _roll_guaranteed(project: Project, floor: int, rng: Random, query: Query, run: RunState) -> list[Encounter]:
    if not population_of(project, query.table).guaranteed:
        return []
    found = guarantees_of(project, query.table)
    refuse_faults(project, found.faults)
    visit = Visit(run, floor, query.table)
    met: list[Encounter] = []
    for owed in found.owed:
        if _is_owed(owed, floor, rng, run):
            met += [_owed_encounter(project, owed.yields, rng, query, visit) for _ in range(owed.encounters)]
    return [encounter for encounter in met if encounter.members]


def roll_floor(project: Project, floor: int, rng: Random, query: Query, run: RunState) -> list[list[Encounter]]:
    roller = _Roller(project, floor, rng, query, run)
    crowd = crowd_on(project, query.table, floor)
    owed = _roll_guaranteed(project, floor, rng, query, run)
    if owed and not crowd.rooms:
        return [owed]
    rooms: list[list[Encounter]] = [[] for _ in range(crowd.rooms)]
    for encounter in owed:
        rooms[between(rng, 0, crowd.rooms - 1)].append(encounter)
    return [room + roller.room(crowd) for room in rooms]


def guaranteed(
    project: Project,
    floor: int,
    rng: Random,
    *,
    table: str | None = None,
    run: RunState | None = None,
    player_level: int | None = None,
) -> list[Encounter]:
    """What the floor is owed, for a game that lays out its own rooms. Ask once a floor, before filling them."""
    require_floor(floor)
    require_table(project, table)
    query = Query(player_level=player_level, table=table)
    return list(map(_for_a_game, _roll_guaranteed(project, floor, rng, query, run or RunState())))


def fill_room(
    project: Project,
    floor: int,
    rng: Random,
    *,
    room: str | None = None,
    table: str | None = None,
    run: RunState | None = None,
    player_level: int | None = None,
) -> list[Encounter]:
    """One room's count and encounters, by the table's population. Without `run`, the room is a run of its own."""
    roller = _Roller(project, floor, rng, Query(room, player_level=player_level, table=table), run or RunState())
    return list(map(_for_a_game, roller.room(crowd_on(project, table, floor))))


def fill_floor(
    project: Project,
    floor: int,
    rng: Random,
    *,
    table: str | None = None,
    run: RunState | None = None,
    player_level: int | None = None,
) -> list[list[Encounter]]:
    """The encounters of each room, the guaranteed ones first. Without `run`, the floor is a run of its own."""
    rooms = roll_floor(project, floor, rng, Query(player_level=player_level, table=table), run or RunState())
    return [list(map(_for_a_game, room)) for room in rooms]
