"""The map with pieces on it, in the designer's coordinates: paths, and what may be built where."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from spawnwright.engine.siege import records
from spawnwright.engine.siege.loop.paths import NO_WAY, fill_flow_field, next_node, step_towards
from spawnwright.engine.siege.prepare.routes import portals_and_legs, tile_index
from spawnwright.engine.siege.records import PIT, TOWER, WALL, Ground, Ints
from spawnwright.engine.siege.towers import tower_bought, upgrade_taken
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import GROUND_NAMES, OPEN, PLOT, ROAD, ROCK, Map
from spawnwright.model.siege.rules import Action, Build
from spawnwright.model.siege.towers import Tower

Steps = dict[tuple[Tile, Tile], float]
"""From a tile to its neighbour, with the share of a portal's enemies that take the step, summed over portals."""

PIECES: dict[Action, int] = {"wall": WALL, "pit": PIT, "tower": TOWER}
_TERRAIN = {OPEN: records.GROUND, ROCK: records.ROCK, ROAD: records.ROAD, PLOT: records.PLOT}


def _terrain(siege_map: Map) -> Ints:
    rows = [[_TERRAIN[ground] for ground in row] for row in siege_map.terrain]
    return np.pad(np.array(rows, np.int64), 1, constant_values=records.ROCK).ravel()


@dataclass(frozen=True)
class Board:
    map: Map
    tiles: Ints
    towers: dict[Tile, Tower]
    """The kind of each tower that stands."""

    @classmethod
    def of(cls, siege_map: Map, builds: Iterable[Build] = (), kinds: Sequence[Tower] = ()) -> "Board":
        """The map after every entry of a build list, whatever it costs. `kinds` are the project's towers."""
        board = cls(siege_map, _terrain(siege_map), {})
        for entry in builds:
            board.carry_out(entry, kinds)
        return board

    def carry_out(self, entry: Build, kinds: Sequence[Tower]) -> None:
        tile = entry.tile
        if entry.action == "sell":
            if self.piece_at(tile):
                self.tiles[self.index(tile)] = _TERRAIN[self.map.ground(tile)]
                self.towers.pop(tile, None)
        elif entry.action == "upgrade":
            if tower := self.towers.get(tile):
                self.towers[tile] = upgrade_taken(kinds, tower, entry) or tower
        elif self.occupant(tile, entry.action) is None:
            if tower := tower_bought(kinds, entry):
                self.towers[tile] = tower
            if tower or PIECES[entry.action] != TOWER:
                self.tiles[self.index(tile)] = PIECES[entry.action]

    @cached_property
    def ground(self) -> Ground:
        return Ground(_terrain(self.map), self.stride, self.index(self.map.princess), *portals_and_legs(self.map))

    @property
    def stride(self) -> int:
        return self.map.width + 2

    def index(self, tile: Tile) -> int:
        return tile_index(self.map, tile)

    def tile(self, node: int) -> Tile:
        y, x = divmod(int(node) % len(self.tiles), self.stride)
        return x - 1, y - 1

    def piece_at(self, tile: Tile) -> Action | None:
        code = self.tiles[self.index(tile)]
        return next((name for name, piece in PIECES.items() if piece == code), None)

    def pieces(self, piece: Action) -> list[Tile]:
        return [self.tile(index) for index in np.flatnonzero(self.tiles == PIECES[piece]).tolist()]

    def occupant(self, tile: Tile, action: Action = "tower") -> str | None:
        """What keeps the piece of this action off the tile, in words."""
        if not self.map.holds(tile):
            return "outside the map"
        if tile == self.map.princess:
            return "the goal's tile"
        if tile in self.map.portals:
            return "a portal"
        if piece := self.piece_at(tile):
            return f"taken by a {piece}"
        ground = self.map.ground(tile)
        if ground == PLOT and action in ("wall", "pit"):
            return "a plot, which is for a tower"
        return GROUND_NAMES[ground] if ground in (ROCK, ROAD) else None

    def obstacle(self, action: Action, tile: Tile, branch: str | None = None) -> str | None:
        """Why an action cannot be carried out on a tile of the map, as a sentence. Only upgrades read `branch`."""
        if action == "sell":
            return None if self.piece_at(tile) else f"There is no piece to sell on {tile}."
        if action != "upgrade":
            occupant = self.occupant(tile, action)
            return occupant and f"No {action} can go on {tile}: it is {occupant}."
        if tower := self.towers.get(tile):
            if not tower.upgrades:
                return f"{tower.label} has no upgrade."
            return f"{tower.label} cannot become '{branch}'." if branch and branch not in tower.upgrades else None
        return f"There is no tower to upgrade on {tile}."

    def _flow_field(self, crosses: int) -> Ints:
        nodes = (crosses + 1) * len(self.tiles)
        # Uncompiled, lists are read three times as fast as arrays.
        tiles: Any = self.tiles.tolist()
        way: Any = [NO_WAY] * nodes
        queue: Any = [NO_WAY] * nodes
        if self.map.walked_portals:  # a map of routes is painted without this wait
            fill_flow_field(tiles, self.stride, self.index(self.map.princess), crosses, way, queue)
        return np.array(way, np.int64)

    def paths(self, crosses: int = 0) -> list[list[Tile]]:
        """For each portal, the tiles from it to the princess; empty where it has a route, or there is no way."""
        way = self._flow_field(crosses)
        paths: list[list[Tile]] = [[] for _ in self.map.portals]
        for portal in self.map.walked_portals:
            start = self.index(self.map.portals[portal])
            nodes = [] if way[start] == NO_WAY else [start]
            while nodes and way[nodes[-1]] > 0:
                nodes.append(next_node(self.tiles, self.stride, way, nodes[-1]))
            paths[portal] = [self.tile(node) for node in nodes]
        return paths

    def random_steps(self, open_portals: int, crosses: int = 0) -> Steps:
        """Every step of the equally short ways, for enemies that choose evenly at each tile."""
        way: Any = self._flow_field(crosses).tolist()
        tiles: Any = self.tiles.tolist()
        starts = [self.index(self.map.portals[portal]) for portal in self.map.walked_portals if portal < open_portals]
        # By the steps left, the share that passes each node.
        passing: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for start in starts:
            passing[way[start]][start] += 1
        steps: Steps = defaultdict(float)
        stride = self.stride
        for left in range(max(passing, default=0), 0, -1):
            for node, share in passing[left].items():
                sides = (step_towards(tiles, stride, way, node, side) for side in range(4))
                onward = [ahead for ahead in sides if ahead != NO_WAY]
                here = self.tile(node)
                for ahead in onward:
                    passing[left - 1][ahead] += share / len(onward)
                    steps[here, self.tile(ahead)] += share / len(onward)
        return dict(steps)

    def cut_off(self) -> list[int]:
        """The numbers, from 1, of the portals that have neither a route nor a way to the princess on foot."""
        way = self._flow_field(0)
        return [portal + 1 for portal in self.map.walked_portals if way[self.index(self.map.portals[portal])] == NO_WAY]
