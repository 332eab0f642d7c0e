"""The board of the siege: its ground, its portals and their routes, and the goal."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from spawnwright.model import limits
from spawnwright.model.record import NUMERIC, Record, Tile, about
from spawnwright.model.text import counted

OPEN = "."
ROCK = "#"
ROAD = "="
PLOT = "+"
GROUND_NAMES = {OPEN: "open ground", ROCK: "rock", ROAD: "road", PLOT: "a plot"}
GUESSES = {"guessed_portals", "guessed_princess"}
"""The fields that are the editor's alone."""
ROUTE_MARGIN = 2.5
"""How far a route may lie past the centre of an outer tile: two tiles off the map's edge."""

Coordinate = Annotated[int, Field(ge=0, lt=limits.MAP_SIDE), NUMERIC]
Point = tuple[Annotated[float, NUMERIC], Annotated[float, NUMERIC]]
Route = Annotated[tuple[Point, ...], Field(min_length=2, max_length=limits.ROUTE_POINTS)]


def is_near_the_map(point: Point, width: int, height: int) -> bool:
    """Whether a route may pass the point."""
    x, y = point
    return -ROUTE_MARGIN <= x <= width - 1 + ROUTE_MARGIN and -ROUTE_MARGIN <= y <= height - 1 + ROUTE_MARGIN


class Map(Record):
    """The board. Tiles are [x, y], counted from 0 at the top left."""

    terrain: tuple[str, ...] = about(
        (OPEN * 21,) * 13,
        "Terrain",
        "One string for each row: . is open ground, # is rock, = is road (never built on) and + is a plot for a tower "
        "(never walked).",
        min_length=1,
        max_length=limits.MAP_SIDE,
    )
    portals: tuple[tuple[Coordinate, Coordinate], ...] = about(
        ((0, 6), (0, 2), (0, 10), (3, 0), (3, 12), (7, 0), (7, 12)),
        "Portals",
        "The tiles that enemies come from, in the order in which they open.",
        max_length=100,
    )
    routes: tuple[Route | None, ...] = about(
        (),
        "Routes",
        "For each portal, the points that its enemies follow. A point may be up to 2 tiles off the map. "
        "With no route, enemies take the shortest way.",
    )
    princess: tuple[Coordinate, Coordinate] = about((18, 6), "Goal", "The tile that enemies go to.")
    guessed_portals: tuple[tuple[Coordinate, Coordinate], ...] = about(
        (),
        "Guessed portals",
        "The tiles where a map import had to guess a portal. Problems lists a portal that is still on one.",
    )
    guessed_princess: tuple[Coordinate, Coordinate] | None = about(
        None,
        "Guessed goal",
        "The tile where a map import had to guess the goal. Problems lists the goal if it is still there.",
    )

    @field_validator("terrain")
    @classmethod
    def _rectangular(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        if not 1 <= len(rows[0]) <= limits.MAP_SIDE:
            raise ValueError(f"rows must be 1 to {limits.MAP_SIDE} tiles wide, not {len(rows[0]):,}")
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ValueError(f"row {y} has {counted(len(row), 'tile')}, but row 0 has {len(rows[0])}")
            if stray := row.strip("".join(GROUND_NAMES)):
                raise ValueError(f"row {y} holds {stray[0]!r}; a tile is one of {' '.join(GROUND_NAMES)}")
        return rows

    @model_validator(mode="after")
    def _routes_near_the_map(self) -> Self:
        if len(self.routes) > len(self.portals):
            raise ValueError(f"it has more routes ({len(self.routes)}) than portals ({len(self.portals)})")
        for number, route in enumerate(self.routes, 1):
            for x, y in route or ():
                if not is_near_the_map((x, y), self.width, self.height):
                    raise ValueError(
                        f"the route of portal {number} would pass ({x:g}, {y:g}), over 2 tiles off the map"
                    )
        return self

    @model_validator(mode="after")
    def _landmarks_in_place(self) -> Self:
        walked = self.walked_portals
        for index in walked:
            tile = self.portals[index]
            if self.portals.count(tile) > 1:
                first = self.portals.index(tile)
                raise ValueError(f"duplicate portal '{tile}', at [{first}] and [{self.portals.index(tile, first + 1)}]")
            if tile == self.princess:
                raise ValueError(f"the goal and a portal cannot share the tile {tile}")
        self._require_place("the goal", self.princess, walked=bool(walked) or not self.portals)
        for index, tile in enumerate(self.portals):
            self._require_place(f"portal {index + 1}", tile, walked=index in walked)
        return self

    def _require_place(self, name: str, tile: Tile, *, walked: bool) -> None:
        if not self.holds(tile):
            raise ValueError(f"{name} at {tile} would be outside the {self.width}×{self.height} map")
        if walked and self.ground(tile) in (ROCK, PLOT):
            raise ValueError(f"{name} at {tile} would be on {GROUND_NAMES[self.ground(tile)]}")

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)

    @property
    def walked_portals(self) -> list[int]:
        """The indices of the portals without a route, whose enemies find their own way to the princess."""
        return [index for index in range(len(self.portals)) if self.route(index) is None]

    def route(self, portal: int) -> tuple[Point, ...] | None:
        """The route of the portal with this index, if it has one."""
        return self.routes[portal] if portal < len(self.routes) else None

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def ground(self, tile: Tile) -> str:
        x, y = tile
        return self.terrain[y][x]

    def is_rock(self, tile: Tile) -> bool:
        return self.ground(tile) == ROCK
