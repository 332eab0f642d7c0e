"""Nights that the siege or the export would refuse as too large or too long."""

import contextlib
import math
from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Problem, error, warning
from spawnwright.engine.nights.schedule import (
    Schedule,
    TooManySpawnsError,
    night_heads,
    night_schedule,
    require_room,
    spawn_portals,
)
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stats import OwnStats, grab_time, night_stats
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.engine.siege.prepare.stat_blocks import unplayable
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import spans_text


def schedules(project: Project) -> dict[int, Schedule]:
    """By number, the nights that can be played out, as far as the limit on all their spawns."""
    found = {}
    spawns = 0
    for number in range(1, project.night_count + 1):
        with contextlib.suppress(DesignError):  # each cause is a problem of its own
            found[number] = night_schedule(project, number)
            spawns += len(found[number].spawns)
        if spawns > limits.SPAWNS_IN_ALL:
            break
    return found


def too_many_spawns(project: Project) -> Iterator[Problem]:
    heads = 0
    crowded: dict[int, str] = {}
    for number in range(1, project.night_count + 1):
        try:
            heads += night_heads(project, number)
        except TooManySpawnsError as refusal:
            crowded[number] = str(refusal)
        except DesignError:
            continue  # a problem of its own
        try:
            require_room(heads, number)
        except TooManySpawnsError as refusal:
            yield error(project, "too-many-spawns", ("campaign",), str(refusal))
            break
    if crowded:
        first, *others = crowded
        likewise = f" These nights are also past a limit: {spans_text(others)}." if others else ""
        yield error(project, "too-many-spawns", ("nights", first - 1), crowded[first] + likewise)


def _longest_walks(project: Project) -> list[float]:
    """By portal, the most tiles that a walker has to go on any player's finished board. A pit counts for more."""
    siege_map = project.map
    walks = [route_length(siege_map.route(portal) or ()) for portal in range(len(siege_map.portals))]
    for builds in ((), *(player.builds for player in project.players if player.builds)):
        board = Board.of(siege_map, builds, project.towers)
        pits = set(board.pieces("pit"))
        for portal, path in enumerate(board.paths()):
            tiles = sum(1 / project.siege.pit_speed if tile in pits else 1 for tile in path[1:])
            walks[portal] = max(walks[portal], tiles)
    return walks


def _flight(project: Project, portal: int) -> float:
    route = project.map.route(portal) or (project.map.portals[portal], project.map.princess)
    return math.dist(route[0], route[-1])


def _late_ending(project: Project, number: int, schedule: Schedule, walks: list[float]) -> str | None:
    """Why a night may run past the limit, if it may."""
    if schedule.spawns and (last := schedule.spawns[-1].time) > limits.NIGHT_SECONDS:
        return f"Its last spawn is at {last:,.0f} s"
    last_out: dict[tuple[str, OwnStats, int], float] = {}
    for spawn, portal in zip(schedule.spawns, spawn_portals(project, number), strict=True):
        last_out[spawn.archetype, spawn.own_stats, portal] = spawn.time
    for (archetype_id, own_stats, portal), time in last_out.items():
        archetype = roster_of(project).require(archetype_id)
        speed = night_stats(project, archetype, number, own_stats)["speed"]
        if unplayable("speed", speed):
            continue  # listed with the stats
        tiles = _flight(project, portal) if archetype.abilities.flies else walks[portal]
        leaks_at = time + tiles / speed + grab_time(project, archetype)
        if leaks_at > limits.NIGHT_SECONDS:
            return f"Unless it is killed, {archetype_id} is on the board until {leaks_at:,.0f} s"
    return None


def too_long(project: Project) -> Iterator[Problem]:
    walks = _longest_walks(project) if project.night_count else []
    late: dict[int, str] = {}
    for number, schedule in schedules(project).items():
        with contextlib.suppress(DesignError):  # a problem of its own
            if cause := _late_ending(project, number, schedule, walks):
                late[number] = cause
    if late:
        first, *others = late
        likewise = f" These nights are also too long: {spans_text(others)}." if others else ""
        message = f"{late[first]}. A night that is longer than {limits.NIGHT_SECONDS:,} s is not simulated.{likewise}"
        yield warning(project, "night-too-long", ("nights", first - 1), message)
