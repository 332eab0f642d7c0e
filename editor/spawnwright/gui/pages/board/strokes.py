"""What a stroke does to the project, from the press to the release."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from spawnwright.edits.siege import builds, portals, routes, terrain
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import ROUTE_MARGIN, Map, Point

Shape = Literal["freehand", "rectangle", "fill"]
Paint = Callable[[Project, int, Sequence[Tile]], Project]
"""Takes the project, the player's index and the tiles."""

_GRIP = 0.35
"""How near, in tiles, a press must be to take hold of a route."""


@dataclass(frozen=True)
class Pointer:
    """A place on or beside the board."""

    x: float
    y: float
    fine: bool = False
    """Whether a route's point goes to the nearest tenth of a tile, and not to a tile's centre."""

    @property
    def tile(self) -> Tile:
        return round(self.x), round(self.y)

    def route_point(self, siege_map: Map) -> Point:
        digits = 1 if self.fine else 0
        margin = ROUTE_MARGIN if self.fine else math.floor(ROUTE_MARGIN)
        x = max(-margin, min(round(self.x, digits), siege_map.width - 1 + margin))
        y = max(-margin, min(round(self.y, digits), siege_map.height - 1 + margin))
        return x + 0.0, y + 0.0  # adding 0.0 turns -0.0 into 0.0


@dataclass(frozen=True)
class Press:
    project: Project
    player: int
    portal: int
    """The index of the chosen portal."""
    at: Pointer
    erasing: bool
    shape: Shape


Step = Callable[[Project], Project]
"""Takes the project as the stroke has made it so far."""


@dataclass(frozen=True)
class Stroke:
    label: str
    steps: Callable[[Project, Pointer], list[Step]]
    """For the press and for each move after it. A refused step does not stop the others."""
    portal: int | None = None
    """The portal that it works on."""


def tiles_between(start: Tile, end: Tile) -> Iterator[Tile]:
    """The tiles after `start`, each touching the last by a side: a quick stroke skips tiles, and a road must not."""
    x, y = start
    start_x, start_y = start
    end_x, end_y = end
    across = end_x - start_x
    down = end_y - start_y
    while (x, y) != end:
        if (abs(x - start_x) + 0.5) * abs(down) < (abs(y - start_y) + 0.5) * abs(across):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield x, y


def painting(label: str, press: Press, paint: Paint, *, drags: bool = True) -> Stroke:
    """Paints the press's shape. Freehand, a brush that does not drag paints the pressed tile alone."""
    siege_map = press.project.map
    start = press.at.tile
    last: Tile | None = None

    def on(tiles: Sequence[Tile]) -> Step:
        return lambda project: paint(project, press.player, tiles)

    def along(project: Project, tiles: Sequence[Tile]) -> list[Step]:
        """All at once if that is allowed, because each step checks the ways anew."""
        if len(tiles) > 1:
            with contextlib.suppress(MalformedError):
                painted = paint(project, press.player, tiles)
                return [lambda _: painted]
        return [on([tile]) for tile in tiles]

    def steps(project: Project, pointer: Pointer) -> list[Step]:
        nonlocal last
        before = last
        last = pointer.tile
        if last == before:
            return []
        if press.shape == "rectangle":
            tiles = terrain.rectangle(siege_map, start, last)
            return [lambda _: on(tiles)(press.project)] if tiles else []
        if before is None and siege_map.holds(start):
            return [on(terrain.region(siege_map, start) if press.shape == "fill" else [start])]
        if before is not None and drags and press.shape == "freehand":
            return along(project, [tile for tile in tiles_between(before, last) if siege_map.holds(tile)])
        return []

    return Stroke(label, steps)


def _carrying(label: str, carry: Callable[[Pointer], Project], portal: int | None = None) -> Stroke:
    return Stroke(label, lambda _, pointer: [lambda _: carry(pointer)], portal)


def _routes(press: Press) -> Iterator[tuple[int, tuple[Point, ...]]]:
    """The chosen portal's comes first, so that it is the one taken where routes overlap."""
    siege_map = press.project.map
    for portal in sorted(range(len(siege_map.portals)), key=lambda index: index != press.portal):
        if route := siege_map.route(portal):
            yield portal, route


def _point_under(press: Press) -> tuple[int, int] | None:
    """The portal and the index of the route's point that is pressed."""
    for portal, route in _routes(press):
        distances = [math.dist(point, (press.at.x, press.at.y)) for point in route]
        if min(distances) <= _GRIP:
            return portal, distances.index(min(distances))
    return None


def _distance_to_line(at: Pointer, start: Point, end: Point) -> float:
    line = complex(*end) - complex(*start)
    offset = complex(at.x, at.y) - complex(*start)
    share = max(0.0, min((offset / line).real, 1.0)) if line else 0.0
    return abs(offset - share * line)


def _line_under(press: Press) -> tuple[int, int] | None:
    """The portal, and the index of the point at which the pressed line of its route ends."""
    for portal, route in _routes(press):
        for index, (start, end) in enumerate(pairwise(route), 1):
            if _distance_to_line(press.at, start, end) <= _GRIP:
                return portal, index
    return None


def _carrying_point(press: Press, portal: int, index: int) -> Stroke:
    project = press.project

    def carry(to: Pointer) -> Project:
        # A mere click must not snap a point that lies between centres.
        return project if to == press.at else routes.move_point(project, portal, index, to.route_point(project.map))

    return _carrying("Move a point of a route", carry, portal)


def routing(press: Press) -> Stroke | None:
    project = press.project
    siege_map = project.map
    if held := _point_under(press):
        portal, index = held
        if press.erasing:
            return _carrying("Remove a point of a route", lambda _: routes.remove_point(project, portal, index), portal)
        return _carrying_point(press, portal, index)
    if press.erasing:
        return None
    if press.at.tile in siege_map.portals:
        return Stroke("Choose a portal", lambda *_: [], siege_map.portals.index(press.at.tile))
    if not siege_map.portals:
        raise MalformedError("A route starts at a portal. Add one with the Portal brush.")
    label = "Add a point to a route"
    if line := _line_under(press):
        portal, index = line
        return _carrying(
            label, lambda to: routes.insert_point(project, portal, index, to.route_point(siege_map)), portal
        )
    portal = press.portal
    return _carrying(label, lambda to: routes.extend_route(project, portal, to.route_point(siege_map)), portal)


def moving(press: Press) -> Stroke | None:
    project = press.project
    tile = press.at.tile
    if press.erasing:
        return None
    if tile == project.map.princess:
        return _carrying("Move the goal", lambda to: portals.move_princess(project, _on_map(project, to)))
    if held := _point_under(press):
        return _carrying_point(press, *held)
    if tile in project.map.portals:
        portal = project.map.portals.index(tile)
        return _carrying("Move a portal", lambda to: portals.move_portal(project, portal, _on_map(project, to)), portal)
    if project.players and any(entry.tile == tile for entry in project.players[press.player].builds):
        return _carrying(
            "Move a piece", lambda to: builds.move_builds(project, press.player, tile, _on_map(project, to))
        )
    return None


def _on_map(project: Project, pointer: Pointer) -> Tile:
    return routes.nearest_tile(project.map, (pointer.x, pointer.y))
