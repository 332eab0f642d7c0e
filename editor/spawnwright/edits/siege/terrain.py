"""Edits of the map's ground. Each refuses to cut a portal off."""

from collections.abc import Sequence

from spawnwright.engine.siege.prepare.board import Board
from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, PLOT, ROCK, Map


def with_map(project: Project, siege_map: Map) -> Project:
    """The project with a changed map, whose portals have kept their numbers."""
    if siege_map == project.map:
        return project
    for number in Board.of(siege_map).cut_off():
        if number not in Board.of(project.map).cut_off():
            raise MalformedError(f"That would cut portal {number} off from the goal.")
    return project.changed(map=siege_map)


def rectangle(siege_map: Map, corner: Tile, opposite: Tile) -> list[Tile]:
    """The map's tiles between two corners, by rows."""
    left, right = sorted(x for x, _ in (corner, opposite))
    top, bottom = sorted(y for _, y in (corner, opposite))
    columns = range(max(0, left), min(right + 1, siege_map.width))
    return [(x, y) for y in range(max(0, top), min(bottom + 1, siege_map.height)) for x in columns]


def region(siege_map: Map, start: Tile) -> list[Tile]:
    """The tiles of one ground that are joined to `start` by their sides, nearest first."""
    ground = siege_map.ground(start)
    found = [start]
    seen = {start}
    for x, y in found:
        for tile in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if tile not in seen and siege_map.holds(tile) and siege_map.ground(tile) == ground:
                seen.add(tile)
                found.append(tile)
    return found


def painted(siege_map: Map, tiles: Sequence[Tile], ground: str) -> Map:
    rows = [list(row) for row in siege_map.terrain]
    for x, y in tiles:
        rows[y][x] = ground
    return siege_map.changed(terrain=tuple("".join(row) for row in rows))


def paint_ground(project: Project, tiles: Sequence[Tile], ground: str) -> Project:
    """An area of rock or plots spares the portals and the princess."""
    if len(tiles) > 1 and ground in (ROCK, PLOT):
        landmarks = {project.map.princess, *project.map.portals}
        tiles = [tile for tile in tiles if tile not in landmarks]
    return with_map(project, painted(project.map, tiles, ground))


def resize_map(project: Project, width: int, height: int) -> Project:
    """Grow or crop at the right and bottom edges."""
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise MalformedError(f"The map's width and height must be 1 to {limits.MAP_SIDE} tiles.")
    rows = (*project.map.terrain, *[""] * height)[:height]
    return with_map(project, project.map.changed(terrain=tuple(row[:width].ljust(width, OPEN) for row in rows)))
