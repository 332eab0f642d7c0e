"""Rolling, placing and making wanderers on a level that the game supplies."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Protocol

from spawnwright.engine.dungeon.encounters import roll_pick
from spawnwright.engine.dungeon.floors import nothing_spawns
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.dungeon.tables.table import Fallback
from spawnwright.engine.dungeon.wanderer_odds import spawn_chance
from spawnwright.engine.rng import Random, between, is_below
from spawnwright.engine.roster.copies import own_copy
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.wanderers import Wanderers
from spawnwright.model.project import Project
from spawnwright.model.record import Tile


class Level(Protocol):
    """What Spawnwright needs to know of a game's level. Tiles are (x, y) tuples."""

    def walkable_tiles(self) -> Iterable[Tile]:
        """Every tile that a monster can stand on, always in the same order."""

    def room_at(self, tile: Tile) -> Hashable | None:
        """Anything that identifies the tile's room; None in a corridor."""

    def has_monster(self, tile: Tile) -> bool: ...


@dataclass
class WandererState:
    """What a level remembers of its wanderers. Subtract 1 from `alive` when one dies."""

    depth: int = 1
    last_spawn_turn: int = 0
    alive: int = 0
    spawned: int = 0


@dataclass
class Wanderer:
    """A monster that has just appeared."""

    id: str
    archetype: Archetype
    position: Tile
    message: str
    fallback: Fallback = None
    awake: bool = True
    state: str = "wandering"


def wanderer_query(settings: Wanderers, player_level: int | None = None) -> Query:
    return Query(
        required_tags=settings.required_tags,
        excluded_tags=settings.excluded_tags,
        player_level=player_level,
        wanderer=True,
        table=settings.table,
    )


def is_at_limit(settings: Wanderers, state: WandererState) -> bool:
    return settings.limit is not None and state.alive >= settings.limit


def should_spawn_wanderer(project: Project, state: WandererState, turn: int, rng: Random) -> bool:
    """Roll for this turn. At the limit no roll is made, and `rng` is untouched."""
    settings = project.wanderers
    if is_at_limit(settings, state):
        return False
    return is_below(rng, spawn_chance(settings, turn - state.last_spawn_turn, state.depth))


def allowed_tiles(level: Level, player: Tile) -> list[Tile]:
    room = level.room_at(player)
    return [
        tile
        for tile in level.walkable_tiles()
        if tile != player and (room is None or level.room_at(tile) != room) and not level.has_monster(tile)
    ]


def get_spawn_location(level: Level, player: Tile, rng: Random) -> Tile | None:
    """A free walkable tile outside the player's room, each as likely; None if there is none."""
    tiles = allowed_tiles(level, player)
    return tiles[between(rng, 0, len(tiles) - 1)] if tiles else None


def message_for(settings: Wanderers, distance: float) -> str:
    reaching = [message for message in settings.distance_messages if distance <= message.within]
    return min(reaching, key=lambda message: message.within).text if reaching else settings.message


def _arrive(
    project: Project, state: WandererState, archetype: Archetype, fallback: Fallback, tile: Tile, player: Tile | None
) -> Wanderer:
    state.alive += 1
    state.spawned += 1
    message = message_for(project.wanderers, math.inf if player is None else math.dist(player, tile))
    return Wanderer(f"wanderer-{state.depth}-{state.spawned}", own_copy(archetype), tile, message, fallback)


def spawn_wanderer(
    project: Project,
    state: WandererState,
    turn: int,
    position: Tile,
    rng: Random,
    *,
    player: Tile | None = None,
    player_level: int | None = None,
    run: RunState | None = None,
) -> Wanderer:
    """Make one wanderer, count it in `state` and reset the timer. `player` selects a message by distance.

    Of a pack, only the first comes. Raises `NothingSpawnsError` if the pick yields nobody.
    """
    query = wanderer_query(project.wanderers, player_level)
    met = roll_pick(project, state.depth, rng, query, run, most=1)
    if not met.members:
        raise nothing_spawns(state.depth, query)
    state.last_spawn_turn = turn
    return _arrive(project, state, met.members[0], met.fallback, position, player)


def roll_group_size(settings: Wanderers, rng: Random) -> int:
    """How many picks a successful roll makes, before the limit."""
    if settings.group_chance and is_below(rng, settings.group_chance):
        return between(rng, settings.group_min, max(settings.group_min, settings.group_max))
    return 1


def wanderer_turn(
    project: Project,
    level: Level,
    state: WandererState,
    turn: int,
    player: Tile,
    rng: Random,
    *,
    player_level: int | None = None,
    run: RunState | None = None,
) -> list[Wanderer]:
    """One whole turn: roll, place and make any wanderers. A group or pack takes the allowed tiles nearest its first."""
    settings = project.wanderers
    if not should_spawn_wanderer(project, state, turn, rng):
        return []
    first = get_spawn_location(level, player, rng)
    if first is None:
        return []
    picks = roll_group_size(settings, rng)
    tiles = [first]
    if picks > 1 or settings.table:
        tiles = sorted(allowed_tiles(level, player), key=lambda t: (t[0] - first[0]) ** 2 + (t[1] - first[1]) ** 2)
    if settings.limit is not None:
        tiles = tiles[: settings.limit - state.alive]
    query = wanderer_query(settings, player_level)
    arrived: list[Wanderer] = []
    for _ in range(picks):
        if len(arrived) == len(tiles):
            break
        met = roll_pick(project, state.depth, rng, query, run, most=len(tiles) - len(arrived))
        for archetype in met.members:
            arrived.append(_arrive(project, state, archetype, met.fallback, tiles[len(arrived)], player))
    state.last_spawn_turn = turn
    return arrived
