"""Rolling, placing and making wanderers on a level that the game supplies."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Protocol

from spawnwright.engine.floors import Fallback, Query, table_for
from spawnwright.engine.rng import Random, between
from spawnwright.engine.wanderer_odds import spawn_chance
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.wanderers import Wanderers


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


def wanderer_query(settings: Wanderers) -> Query:
    return Query(required_tags=settings.required_tags, excluded_tags=settings.excluded_tags, wanderer=True)


def should_spawn_wanderer(project: Project, state: WandererState, turn: int, rng: Random) -> bool:
    """Roll for this turn. At the limit no roll is made, and `rng` is untouched."""
    settings = project.wanderers
    if settings.limit is not None and state.alive >= settings.limit:
        return False
    return rng.random() < spawn_chance(settings, turn - state.last_spawn_turn, state.depth)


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


def spawn_wanderer(
    project: Project,
    state: WandererState,
    turn: int,
    position: Tile,
    rng: Random,
    *,
    player: Tile | None = None,
) -> Wanderer:
    """Make one wanderer, count it in `state` and reset the timer. `player` selects a message by distance."""
    pick = table_for(project, state.depth, wanderer_query(project.wanderers)).pick(rng)
    state.last_spawn_turn = turn
    state.alive += 1
    state.spawned += 1
    message = message_for(project.wanderers, math.inf if player is None else math.dist(player, position))
    return Wanderer(f"wanderer-{state.depth}-{state.spawned}", pick.archetype, position, message, pick.fallback)


def roll_group_size(settings: Wanderers, state: WandererState, rng: Random) -> int:
    size = 1
    if settings.group_chance and rng.random() < settings.group_chance:
        size = between(rng, settings.group_min, max(settings.group_min, settings.group_max))
    return size if settings.limit is None else min(size, settings.limit - state.alive)


def wanderer_turn(
    project: Project, level: Level, state: WandererState, turn: int, player: Tile, rng: Random
) -> list[Wanderer]:
    """One whole turn: roll, place and make any wanderers. A group takes the allowed tiles nearest its first."""
    if not should_spawn_wanderer(project, state, turn, rng):
        return []
    first = get_spawn_location(level, player, rng)
    if first is None:
        return []
    size = roll_group_size(project.wanderers, state, rng)
    tiles = [first]
    if size > 1:
        nearest = sorted(allowed_tiles(level, player), key=lambda t: (t[0] - first[0]) ** 2 + (t[1] - first[1]) ** 2)
        tiles = nearest[:size]
    return [spawn_wanderer(project, state, turn, tile, rng, player=player) for tile in tiles]
