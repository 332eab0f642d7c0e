"""A small seeded dungeon level on which to watch wanderers come."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.wanderers import Wanderer, WandererState, wanderer_turn
from spawnwright.engine.rng import Mulberry32, between, substream
from spawnwright.model.project import Project
from spawnwright.model.record import Tile

WIDTH = 80
HEIGHT = 24
_ACROSS = 4
_DOWN = 2
_LOG_LINES = 500


@dataclass(frozen=True)
class Room:
    left: int
    top: int
    right: int
    bottom: int

    @property
    def centre(self) -> Tile:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def tiles(self) -> list[Tile]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]


def _room(rng: Mulberry32, column: int, row: int) -> Room:
    cell_width = WIDTH // _ACROSS
    cell_height = HEIGHT // _DOWN
    width = between(rng, 6, cell_width - 5)
    height = between(rng, 4, cell_height - 4)
    left = column * cell_width + between(rng, 1, cell_width - width - 2)
    top = row * cell_height + between(rng, 1, cell_height - height - 2)
    return Room(left, top, left + width - 1, top + height - 1)


def _corridor(one: Room, other: Room) -> list[Tile]:
    """From centre to centre, with its bend halfway between the rooms."""
    x1, y1 = one.centre
    x2, y2 = other.centre
    if one.right < other.left:
        bend = (one.right + other.left) // 2
        corners = [(x1, y1), (bend, y1), (bend, y2), (x2, y2)]
    else:
        bend = (one.bottom + other.top) // 2
        corners = [(x1, y1), (x1, bend), (x2, bend), (x2, y2)]
    return [tile for start, end in pairwise(corners) for tile in _spanning(start, end).tiles]


def _spanning(corner: Tile, opposite: Tile) -> Room:
    x1, y1 = corner
    x2, y2 = opposite
    return Room(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


class Dungeon:
    """A `Level` with a player on it. Wanderers roam from room to room, and die on meeting the player."""

    def __init__(self, seed: int, depth: int) -> None:
        # Separate streams, so that how anyone walks never changes the layout or the rolls.
        layout, self._rolls, self._roaming = (Mulberry32(substream(seed, stream)) for stream in range(3))
        grid = [[_room(layout, column, row) for column in range(_ACROSS)] for row in range(_DOWN)]
        self.rooms = [room for row in grid for room in row]
        self._room_at = {tile: room for room in self.rooms for tile in room.tiles}
        links = [pair for row in grid for pair in pairwise(row)]
        links += [(grid[0][column], grid[1][column]) for column in (0, between(layout, 1, _ACROSS - 1))]
        self._tiles = dict.fromkeys([*self._room_at, *(tile for link in links for tile in _corridor(*link))])
        self._ways = {room: self._way_to(room.centre) for room in self.rooms}
        self._goals: dict[str, Room] = {}
        self.player = self.rooms[0].centre
        self.turn = 0
        self.state = WandererState(depth)
        self._run = RunState()
        self.wanderers: list[Wanderer] = []
        self.log: deque[tuple[int, str]] = deque(maxlen=_LOG_LINES)

    def walkable_tiles(self) -> list[Tile]:
        return list(self._tiles)

    def room_at(self, tile: Tile) -> Room | None:
        return self._room_at.get(tile)

    def has_monster(self, tile: Tile) -> bool:
        return any(wanderer.position == tile for wanderer in self.wanderers)

    def _way_to(self, goal: Tile) -> dict[Tile, Tile]:
        """For each tile, the next one towards the goal."""
        way = {goal: goal}
        queue = deque([goal])
        while queue:
            x, y = tile = queue.popleft()
            for before in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
                if before in self._tiles and before not in way:
                    way[before] = tile
                    queue.append(before)
        return way

    def _roam(self, who: str, tile: Tile) -> Tile:
        if who not in self._goals or tile == self._goals[who].centre:
            self._goals[who] = self.rooms[between(self._roaming, 0, len(self.rooms) - 1)]
        return self._ways[self._goals[who]][tile]

    def place_player(self, tile: Tile) -> None:
        if tile in self._tiles:
            self.player = tile
            self._meet()

    def _meet(self) -> None:
        player_x, player_y = self.player
        for wanderer in self.wanderers.copy():
            x, y = wanderer.position
            if max(abs(x - player_x), abs(y - player_y)) <= 1:
                self.wanderers.remove(wanderer)
                self._goals.pop(wanderer.id, None)
                self.state.alive -= 1
                self.log.append((self.turn, f"The {wanderer.archetype.label} meets you, and dies."))

    def step(self, project: Project, *, exploring: bool) -> None:
        self.turn += 1
        if exploring:
            self.player = self._roam("player", self.player)
        self._meet()
        taken = {wanderer.position for wanderer in self.wanderers}
        for wanderer in self.wanderers:
            ahead = self._roam(wanderer.id, wanderer.position)
            if ahead in taken:
                del self._goals[wanderer.id]  # blocked, so it thinks of somewhere else
            else:
                taken ^= {wanderer.position, ahead}
                wanderer.position = ahead
        self._meet()
        for wanderer in wanderer_turn(project, self, self.state, self.turn, self.player, self._rolls, run=self._run):
            self.wanderers.append(wanderer)
            self.log.append((self.turn, f"{wanderer.message} ({wanderer.archetype.label}, {wanderer.id})"))
