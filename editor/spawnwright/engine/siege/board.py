"""The map with pieces on it, in the designer's coordinates: paths, and what may be built where."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.siege.building import FITS, SEALS, fit
from spawnwright.engine.siege.paths import (
    GROUND,
    NO_WAY,
    PIT,
    ROCK,
    TURRET,
    WALL,
    Ints,
    flow_field,
    next_node,
)
from spawnwright.model.record import Tile
from spawnwright.model.siege import Action, Build, Map

PIECES: dict[Action, int] = {"wall": WALL, "turret": TURRET, "pit": PIT}


@dataclass(frozen=True)
class Board:
    map: Map
    tiles: Ints

    @classmethod
    def of(cls, siege_map: Map, builds: Iterable[Build] = ()) -> "Board":
        """The map after every entry of a build list, whatever it costs."""
        rock = [[siege_map.is_rock((x, y)) for x in range(siege_map.width)] for y in range(siege_map.height)]
        tiles = np.pad(np.where(rock, ROCK, GROUND), 1, constant_values=ROCK).ravel().astype(np.int64)
        board = cls(siege_map, tiles)
        for entry in builds:
            if entry.action == "sell" and board.piece_at(entry.tile):
                tiles[board.index(entry.tile)] = GROUND
            elif entry.action != "sell" and board.occupant(entry.tile) is None:
                tiles[board.index(entry.tile)] = PIECES[entry.action]
        return board

    @property
    def stride(self) -> int:
        return self.map.width + 2

    @property
    def princess(self) -> int:
        return self.index(self.map.princess)

    @property
    def portals(self) -> Ints:
        return np.array([self.index(portal) for portal in self.map.portals], np.int64)

    def index(self, tile: Tile) -> int:
        return (tile[1] + 1) * self.stride + tile[0] + 1

    def tile(self, node: int) -> Tile:
        y, x = divmod(int(node) % len(self.tiles), self.stride)
        return x - 1, y - 1

    def piece_at(self, tile: Tile) -> Action | None:
        code = self.tiles[self.index(tile)] if self.map.holds(tile) else ROCK
        return next((name for name, piece in PIECES.items() if piece == code), None)

    def pieces(self, piece: Action) -> list[Tile]:
        return [self.tile(index) for index in np.flatnonzero(self.tiles == PIECES[piece]).tolist()]

    def occupant(self, tile: Tile) -> str | None:
        """What keeps a piece off the tile, in words."""
        if not self.map.holds(tile):
            return "outside the map"
        if tile == self.map.princess or tile in self.map.portals:
            return "the princess's tile" if tile == self.map.princess else "a portal"
        if self.map.is_rock(tile):
            return "rock"
        return f"taken by a {piece}" if (piece := self.piece_at(tile)) else None

    def refusal(self, piece: Action, tile: Tile) -> str | None:
        """Why the piece cannot be built on the tile, if it cannot."""
        verdict = None
        if self.map.holds(tile):
            verdict = fit(self.tiles.copy(), self.stride, self.princess, self.portals, PIECES[piece], self.index(tile))
        if verdict == SEALS:
            return f"A {piece} at {tile} would cut a portal off from the princess."
        return None if verdict == FITS else f"No {piece} can go on {tile}: it is {self.occupant(tile)}."

    def paths(self, crosses: int = 0) -> list[list[Tile]]:
        """For each portal, the tiles from it to the princess; empty where there is no way."""
        way = flow_field(self.tiles, self.stride, self.princess, crosses)
        paths = []
        for portal in self.portals.tolist():
            nodes = [] if way[portal] == NO_WAY else [portal]
            while nodes and way[nodes[-1]] > 0:
                nodes.append(next_node(self.tiles, self.stride, way, nodes[-1]))
            paths.append([self.tile(node) for node in nodes])
        return paths

    def cut_off(self) -> list[int]:
        """The numbers, from 1, of the portals that have no way to the princess on foot."""
        way = flow_field(self.tiles, self.stride, self.princess, 0)
        return [number for number, portal in enumerate(self.portals, 1) if way[portal] == NO_WAY]
