"""A project and a player, checked and turned into the loop's arrays."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.nights import active_portals, night_schedule, require_night, spawn_portals
from spawnwright.engine.roster import roster_of
from spawnwright.engine.siege.board import PIECES, Board
from spawnwright.engine.siege.records import BUILD, NIGHT, RULES, SELL, SPAWN, TICKS_PER_SECOND, Rows, Setup
from spawnwright.engine.stats import night_stats, turret_damage
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.text import number_text, suggestion

NO_PLAYER = Player(id="princess alone")


class NightTooLongError(DesignError):
    def __init__(self, number: int, why: str = "") -> None:
        super().__init__(f"Night {number} would last past the limit of {limits.NIGHT_SECONDS:,} seconds{why}.")


@contextmanager
def _on_night(number: int) -> Iterator[None]:
    """Name the night in an error whose source does not know it."""
    try:
        yield
    except DesignError as error:
        raise type(error)(f"Night {number}: {error}") from None


def players_of(project: Project) -> tuple[Player, ...]:
    """The project's players, or one who builds nothing."""
    return project.players or (NO_PLAYER,)


def find_player(project: Project, player_id: str | None) -> Player:
    """The player with this id, or the first."""
    players = {player.id: player for player in players_of(project)}
    if player_id is None:
        return players_of(project)[0]
    if player_id not in players:
        hint = suggestion(player_id, players) or f" The players are: {', '.join(players)}."
        raise DesignError(f"There is no player '{player_id}'.{hint}")
    return players[player_id]


def ticks(seconds: float) -> int:
    """The first tick at or after a time."""
    return math.ceil(seconds * TICKS_PER_SECOND - 1e-4)


def cooldown_ticks(seconds: float) -> int:
    return max(1, ticks(seconds))


@dataclass(frozen=True)
class Siege:
    """Everything needed to play the campaign up to one night."""

    setup: Setup
    kinds: list[Archetype]
    """The archetypes that a spawn's `kind` counts through."""


def prepare(project: Project, player: Player, last_night: int) -> Siege:
    require_night(project, last_night)
    board = Board.of(project.map)
    cut_off = board.cut_off()
    kinds: dict[str, int] = {}
    spawns = [_spawns(project, player, number, board, cut_off, kinds) for number in range(1, last_night + 1)]
    nights, first = np.zeros(last_night, NIGHT), 0
    for index, rows in enumerate(spawns):
        with _on_night(index + 1):
            damage = max(0.0, turret_damage(project, index + 1))
        nights[index] = first, first + len(rows), damage, project.nights[index].bonus
        first += len(rows)
    builds = np.zeros(len(player.builds), BUILD)
    for index, entry in enumerate(player.builds):
        # An entry off the map aims at the border's corner, where nothing fits.
        tile = board.index(entry.tile) if project.map.holds(entry.tile) else 0
        builds[index] = PIECES.get(entry.action, SELL), tile, 0, 0
    setup = Setup(
        _rules(project, player), board.tiles, board.stride, board.princess, board.portals, builds, nights,
        np.concatenate(spawns).astype(SPAWN),
    )  # fmt: skip
    return Siege(setup, [roster_of(project).require(archetype_id) for archetype_id in kinds])


def _rules(project: Project, player: Player) -> Rows:
    siege = project.siege
    values = vars(siege) | {
        "turret_cooldown": cooldown_ticks(siege.turret_cooldown),
        "princess_cooldown": cooldown_ticks(siege.princess_cooldown),
        "last_tick": ticks(limits.NIGHT_SECONDS),
        "misplace_chance": player.misplace_chance,
        "shot_chance": player.shot_chance,
    }
    return np.array([tuple(values[name] for name in RULES.names or ())], RULES)


def _spawns(
    project: Project, player: Player, number: int, board: Board, cut_off: list[int], kinds: dict[str, int]
) -> Rows:
    with _on_night(number):
        schedule = night_schedule(project, number)
        active_portals(project, number)
    portals = spawn_portals(project, number)
    for portal in cut_off:
        if portal - 1 in portals:
            raise DesignError(f"Night {number}: portal {portal} has no way to the princess.")
    if schedule.spawns and schedule.spawns[-1].time > limits.NIGHT_SECONDS:
        raise NightTooLongError(number, f": its last spawn is at {schedule.spawns[-1].time:,.0f} s")
    rows = {}
    for archetype_id in schedule.totals:
        with _on_night(number):
            archetype = roster_of(project).require(archetype_id)
        rows[archetype_id] = (
            kinds.setdefault(archetype_id, len(kinds)),
            *_traits(project, player, archetype, number),
        )
    tiles = board.portals
    pairs = zip(schedule.spawns, portals, strict=True)
    return np.array([(ticks(spawn.time), tiles[portal], *rows[spawn.archetype]) for spawn, portal in pairs], SPAWN)


def _traits(project: Project, player: Player, archetype: Archetype, number: int) -> tuple[float, ...]:
    """The fields of a SPAWN that follow `kind`."""
    with _on_night(number):
        stats, abilities = night_stats(project, archetype, number), archetype.abilities
    for name in ("hp", "speed"):
        if stats[name] <= 0:
            value = number_text(stats[name])
            raise DesignError(f"Night {number}: the {name} of {archetype.id} is {value}; it must be above 0.")
    if stats["speed"] * limits.NIGHT_SECONDS < 1:
        raise NightTooLongError(number, f": {archetype.id} would not cross one tile in that time")
    grab_time = project.siege.grab_time if abilities.grab_time is None else abilities.grab_time
    first = player.priority_tags
    rank = next((rank for rank, tag in enumerate(first) if tag in archetype.tags), len(first))
    return (
        abilities.flies, abilities.crosses_walls, ticks(grab_time), rank,
        stats["hp"], stats["speed"] / TICKS_PER_SECOND, stats["gold"],
        abilities.heal_rate / TICKS_PER_SECOND, abilities.heal_radius,
    )  # fmt: skip
