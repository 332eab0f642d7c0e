"""A night's order, played out into timed spawns."""

import contextlib
import math
import zlib
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from spawnwright.engine.dungeon.encounters import roll_pick
from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.parts_used import uses_draws
from spawnwright.engine.rng import Mulberry32, Random, substream
from spawnwright.engine.roster.arrays import remembered
from spawnwright.engine.roster.children import family_heads
from spawnwright.engine.roster.stats import OwnStats, named_value
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.game import MAIN_LEVEL
from spawnwright.model.nights import (
    ALL_PORTALS,
    Draw,
    Group,
    Pause,
    PortalChoice,
    Repeat,
    Spawn,
    Step,
    played_steps,
    scaled_count,
    spawn_count,
    too_long,
)
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import place_text
from spawnwright.model.text import counted


def draw_query(step: Draw) -> Query:
    return Query(required_tags=step.required_tags, excluded_tags=step.excluded_tags, table=step.table)


def draws_nobody(project: Project, step: Draw) -> bool:
    """Whether a sound table has no one for the step. A draw takes none of the main table's packs."""
    table = table_for(project, step.floor, draw_query(step))
    return not table.grid.faults and not (table.heads if step.table else table.archetypes)


def drawn(project: Project, step: Draw, picks: int, rng: Random, run: RunState) -> list[str]:
    """The id of each head. It stops once that is more than a night may have."""
    query = draw_query(step)
    heads: list[str] = []
    for _ in range(picks):
        heads += [archetype.id for archetype in roll_pick(project, step.floor, rng, query, run).members]
        if len(heads) > limits.SPAWNS_PER_NIGHT:
            break
    return heads


def draws_remember(project: Project) -> bool:
    """Whether what one night draws can bear on the next."""
    if not uses_draws(project):
        return False
    has_bags = any(table.draw == "bag" for table in project.tables)
    return has_bags or any(archetype.is_capped for archetype in project.archetypes)


class TooManySpawnsError(DesignError):
    """Formulas, rules or children take a night or the campaign past a limit."""


class TimedSpawn(NamedTuple):
    time: float
    group: int
    """Its index among `project.night_groups`."""
    archetype: str
    portal: int | None
    """The index of its portal on the map; None if it takes its turn in the rotation."""
    own_stats: OwnStats
    unknown_keys: dict[str, Any]
    """Those of its group, its repeats and its step, for the export to pass on."""
    step: Place
    """The place of its step in the project."""


@dataclass(frozen=True)
class Schedule:
    """When everything comes. It exists even while archetypes or portals are missing."""

    spawns: list[TimedSpawn]
    """In time order, ties by group order."""
    lanes: list[tuple[float, float]]
    """The start and end of each group."""

    @cached_property
    def totals(self) -> Counter[str]:
        return Counter(spawn.archetype for spawn in self.spawns)


def seconds(value: float) -> float:
    """Times are kept to the microsecond, so that equal times are equal however they were summed."""
    return round(value, 6)


def require_night(project: Project, number: int) -> None:
    if not 1 <= number <= project.night_count:
        raise DesignError(f"There is no night {number}; the project has {counted(project.night_count, 'night')}.")


def count_on(count: int | str, number: int) -> int:
    """A count, repeat or draw on a night: rounded down, and never below 0."""
    return count if isinstance(count, int) else max(0, math.floor(named_value(count, number, "a count")))


def night_count_factor(project: Project, number: int) -> float:
    own = project.night(number).count_factor
    return named_value(project.campaign.count_factor, number, "the campaign's count factor") if own is None else own


def count_scale(project: Project, number: int) -> float:
    """What a night's counts are multiplied by: its count factor, and the mode's."""
    return night_count_factor(project, number) * project.mode.count


def step_count(project: Project, number: int, step: Spawn | Draw) -> int:
    """How many a step spawns or picks on a night, each time that it is played."""
    written = step.count if isinstance(step, Spawn) else step.draw
    return scaled_count(count_on(written, number), count_scale(project, number))


def active_portals(project: Project, number: int) -> int:
    wanted = math.floor(named_value(project.siege.active_portals, number, "active portals"))
    return max(0, min(wanted, len(project.map.portals)))


def portals_of(project: Project, number: int, group: Group) -> list[int | None]:
    """The portals that each spawn of a group comes from."""
    if group.portal is None:
        return [None]
    if isinstance(group.portal, int):
        return [group.portal - 1]
    return list(range(max(1, active_portals(project, number))))


def spawn_total(project: Project, number: int) -> int:
    """How many enemies come out of the portals, without playing the order out. A draw's pick counts as one."""
    value_of = partial(count_on, number=number)
    scale = count_scale(project, number)
    total = 0
    for _, group in project.night_groups(number):
        total += spawn_count(group.steps, value_of, scale) * len(portals_of(project, number, group))
    return total


def _require_bounded(project: Project, number: int) -> None:
    value_of = partial(count_on, number=number)
    steps = sum(played_steps(group.steps, value_of) for _, group in project.night_groups(number))
    if cause := too_long(spawn_total(project, number), steps):
        raise TooManySpawnsError(f"{cause}.")


def _played(
    steps: tuple[Step, ...], owner: Place, number: int, outer: dict[str, Any]
) -> Iterator[tuple[Spawn | Pause | Draw, Place, dict[str, Any]]]:
    for index, step in enumerate(steps):
        place = (*owner, "steps", index)
        unknown_keys = outer | step.unknown_keys
        if isinstance(step, Repeat):
            for _ in range(count_on(step.repeat, number)):
                yield from _played(step.steps, place, number, unknown_keys)
        else:
            yield step, place, unknown_keys


def _archetypes_of(project: Project, number: int, step: Spawn | Draw, rng: Mulberry32, run: RunState) -> list[str]:
    count = step_count(project, number, step)
    return [step.spawn] * count if isinstance(step, Spawn) else drawn(project, step, count, rng, run)


def _runs_by_night(project: Project) -> dict[int, RunState]:
    """The bags and caps as each night begins. `_run_before` fills it in."""
    return {1: RunState()} if draws_remember(project) else {}


def _run_before(project: Project, number: int) -> RunState:
    """A campaign is one run."""
    runs = remembered(project, _runs_by_night)
    if not runs:
        return RunState()
    for earlier in range(len(runs), number):
        run = deepcopy(runs[earlier])
        with contextlib.suppress(DesignError):  # raised when that night is asked for
            _play_out(project, earlier, run)
        runs[earlier + 1] = run
    return deepcopy(runs[number])


def _schedule(project: Project, number: int) -> Schedule:
    return _play_out(project, number, _run_before(project, number))


def _seed_of_level(project: Project) -> int:
    """Each level draws from a stream of its own."""
    level_id = project.level.id
    return project.seed if level_id == MAIN_LEVEL else substream(project.seed, zlib.crc32(level_id.encode()))


def _play_out(project: Project, number: int, run: RunState) -> Schedule:
    _require_bounded(project, number)
    spawns: list[TimedSpawn] = []
    lanes = []
    end = 0.0
    for index, (owner, group) in enumerate(project.night_groups(number)):
        rng = Mulberry32(substream(substream(_seed_of_level(project), number), index))
        portals = portals_of(project, number, group)
        start = seconds(end + group.pause if group.start is None else group.start)
        delay = group.delay * project.night(number).delay_factor
        slots = 0
        paused = 0.0
        for step, place, unknown_keys in _played(group.steps, owner, number, group.unknown_keys):
            if isinstance(step, Pause):
                paused += step.pause
                continue
            own_stats = tuple(step.stats.items()) if isinstance(step, Spawn) else ()
            for archetype_id in _archetypes_of(project, number, step, rng, run):
                time = seconds(start + paused + slots * delay)
                spawns += [
                    TimedSpawn(time, index, archetype_id, portal, own_stats, unknown_keys, place) for portal in portals
                ]
                slots += 1
            if len(spawns) > limits.SPAWNS_PER_NIGHT:
                raise TooManySpawnsError(
                    f"With the packs that it draws, the night is past the limit of {limits.SPAWNS_PER_NIGHT:,} spawns."
                )
        end = seconds(start + paused + slots * delay)
        lanes.append((start, end))
    return Schedule(sorted(spawns, key=lambda spawn: spawn.time), lanes)


class _Schedules:
    """The nights played out so far. Each check walks the whole campaign, which is more than `remembered` keeps."""

    def __init__(self, _: Project) -> None:
        self.by_number: dict[int, Schedule] = {}
        self.spawns = 0


def night_schedule(project: Project, number: int) -> Schedule:
    """Raises `DesignError` for a count that fails, a draw with nothing to pick, or a night past the limits."""
    require_night(project, number)
    kept = remembered(project, _Schedules)
    if number not in kept.by_number:
        if kept.spawns > limits.SPAWNS_IN_ALL:
            return remembered(project, _schedule, number)
        kept.by_number[number] = _schedule(project, number)
        kept.spawns += len(kept.by_number[number].spawns)
    return kept.by_number[number]


def night_heads(project: Project, number: int) -> int:
    """A night's spawns and all their children. Past the limit, it is refused."""
    totals = night_schedule(project, number).totals
    heads = sum(count * family_heads(project, archetype_id) for archetype_id, count in totals.items())
    if heads > limits.SPAWNS_PER_NIGHT:
        raise TooManySpawnsError(
            f"The night has {heads:,} enemies, counting children, which is past the limit of "
            f"{limits.SPAWNS_PER_NIGHT:,}."
        )
    return heads


def _written_heads(project: Project, number: int, steps: tuple[Step, ...]) -> int:
    heads = 0
    for step in steps:
        if isinstance(step, Spawn):
            heads += step_count(project, number, step) * family_heads(project, step.spawn)
        elif isinstance(step, Repeat) and (times := count_on(step.repeat, number)):
            heads += times * _written_heads(project, number, step.steps)
    return heads


def written_heads(project: Project, number: int) -> int:
    """`night_heads` less whoever is drawn, counted without playing the order out."""
    return sum(
        _written_heads(project, number, group.steps) * len(portals_of(project, number, group))
        for _, group in project.night_groups(number)
    )


def require_room(heads: int, number: int) -> None:
    """Refuse a campaign whose nights up to `number` have too many enemies between them."""
    if heads > limits.SPAWNS_IN_ALL:
        limit = f"the limit of {limits.SPAWNS_IN_ALL:,}"
        raise TooManySpawnsError(f"Nights 1 to {number} have {heads:,} enemies in all, which is past {limit}.")


def portal_trouble(project: Project, number: int, portal: PortalChoice) -> str | None:
    """Why a group with this choice of portal cannot spawn on the night, if it cannot."""
    active = active_portals(project, number)
    total = len(project.map.portals)
    if portal is None or portal == ALL_PORTALS:
        if active:
            return None
        return "No portal is active" if total else "The map has no portal"
    if portal > total:
        return f"Portal {portal} is missing: the map has {counted(total, 'portal')}"
    return f"Portal {portal} is inactive: only {active} are open on this night" if portal > active else None


def spawn_portals(project: Project, number: int) -> list[int]:
    """For each spawn of the schedule, the index of its portal on the map."""
    spawns = night_schedule(project, number).spawns
    groups = project.night_groups(number)
    for index in sorted({spawn.group for spawn in spawns}):
        place, group = groups[index]
        if trouble := portal_trouble(project, number, group.portal):
            which = place_text(project, place).rpartition(", ")[2]
            raise DesignError(f"Night {number}, {which}: {trouble}.")
    active = active_portals(project, number)
    turn = 0
    portals = []
    for spawn in spawns:
        if spawn.portal is None:
            portals.append(turn % active)
            turn += 1
        else:
            portals.append(spawn.portal)
    return portals
