"""Where an object lies and what type it has, once its template, tileset and rotation are taken in."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from spawnwright.model.siege.map import Point
from spawnwright.storage.tiled.document import TILE_BITS, Document, Object, Tileset, TilesetTile
from spawnwright.storage.tiled.files import LinkedFiles

_BOTTOM_LEFT = (0.0, 1.0)
_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": _BOTTOM_LEFT,
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}
_ELLIPSE_SIDES = 48
_DIGITS = 6
"""Rounding keeps a quarter turn from pushing a centre over a tile's edge."""


@dataclass(frozen=True)
class Shape:
    """An object, measured in tiles. A tile's centre is a whole number."""

    label: str
    name: str
    type: str
    centre: Point
    outline: tuple[Point, ...]
    """The points of a polyline, or those of a polygon and its first again."""
    is_polyline: bool
    is_point: bool
    is_large: bool
    border: tuple[Point, ...]
    """Around a rectangle, an ellipse or a polygon, and back to the start."""


def tile_under(point: Point) -> tuple[int, int]:
    x, y = point
    return math.floor(x + 0.5), math.floor(y + 0.5)


def _border(whole: Object, corners: list[Point]) -> list[Point]:
    width = whole.width
    height = whole.height
    if whole.polygon:
        return corners
    if whole.polyline or whole.gid:
        return []
    if whole.ellipse:
        angles = [math.tau * side / _ELLIPSE_SIDES for side in (*range(_ELLIPSE_SIDES), 0)]
        return [(width * (1 + math.cos(angle)) / 2, height * (1 + math.sin(angle)) / 2) for angle in angles]
    return [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]


def tiles_inside(border: tuple[Point, ...], width: int, height: int) -> list[tuple[int, int]]:
    """Those of a map's tiles whose centres lie within a border."""
    tiles = []
    for y in range(height):
        crossings = sorted(
            start_x + (end_x - start_x) * (y - start_y) / (end_y - start_y)
            for (start_x, start_y), (end_x, end_y) in pairwise(border)
            if (start_y <= y) != (end_y <= y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            tiles += [(x, y) for x in range(max(0, math.ceil(left)), min(width, math.ceil(right)))]
    return tiles


class Shapes:
    """Makes shapes of the objects of one map."""

    def __init__(self, document: Document, folder: Path) -> None:
        self.linked = LinkedFiles()
        self._document = document
        self._folder = folder

    def of(self, written: Object, offset: Point) -> Shape:
        """`offset` is the layer's, in pixels."""
        whole, tileset, tile = self._completed(written)
        corners = [(corner.x, corner.y) for corner in whole.polyline or whole.polygon or ()]
        if corners:
            xs, ys = zip(*corners, strict=True)
            width = max(xs) - min(xs)
            height = max(ys) - min(ys)
            centre = (min(xs) + width / 2, min(ys) + height / 2)
        else:
            width = whole.width
            height = whole.height
            centre = self._tile_centre(whole, tileset, tile) if whole.gid else (width / 2, height / 2)
        if whole.polygon:
            corners += corners[:1]
        return Shape(
            label=f"'{whole.name}'" if whole.name else f"object {whole.id}",
            name=whole.name,
            type=whole.type or tile.type,
            centre=self._in_tiles(centre, whole, offset),
            outline=tuple(self._in_tiles(corner, whole, offset) for corner in corners),
            is_polyline=bool(whole.polyline),
            is_point=not (corners or width or height or whole.gid),
            is_large=width >= 2 * self._document.tilewidth or height >= 2 * self._document.tileheight,
            border=tuple(self._in_tiles(corner, whole, offset) for corner in _border(whole, corners)),
        )

    def _completed(self, written: Object) -> tuple[Object, Tileset, TilesetTile]:
        tilesets = self._document.tilesets
        folder = self._folder
        whole = written
        path = folder / written.template
        if written.template and (template := self.linked.template(path)):
            overrides = {name: value for name, value in written if name in written.model_fields_set and value != ""}
            whole = template.object.model_copy(update=overrides)
            if not written.gid:  # a template numbers its tiles by its own tileset
                tilesets = [template.tileset] if template.tileset else []
                folder = path.parent
        return whole, *self._tile(whole.gid & TILE_BITS, tilesets, folder)

    def tile_class(self, gid: int) -> str:
        _, tile = self._tile(gid, self._document.tilesets, self._folder)
        return tile.type

    def _tile(self, gid: int, tilesets: list[Tileset], folder: Path) -> tuple[Tileset, TilesetTile]:
        earlier = [each for each in tilesets if each.firstgid <= gid]
        if not gid or not earlier:
            return Tileset(), TilesetTile(id=0)
        named = max(earlier, key=lambda each: each.firstgid)
        tileset = self.linked.tileset(named, folder)
        tile = next((each for each in tileset.tiles if each.id == gid - named.firstgid), TilesetTile(id=0))
        return tileset, tile

    def _tile_centre(self, whole: Object, tileset: Tileset, tile: TilesetTile) -> Point:
        """From the object's anchor. Old versions give a tile object no size of its own."""
        tile_width = tile.imagewidth or tileset.tilewidth or self._document.tilewidth
        tile_height = tile.imageheight or tileset.tileheight or self._document.tileheight
        across, down = _ANCHORS.get(tileset.objectalignment, _BOTTOM_LEFT)
        return (
            (whole.width or tile_width) * (0.5 - across + tileset.tileoffset.x / max(tile_width, 1)),
            (whole.height or tile_height) * (0.5 - down + tileset.tileoffset.y / max(tile_height, 1)),
        )

    def _in_tiles(self, point: Point, whole: Object, offset: Point) -> Point:
        """Tiled turns an object clockwise about its anchor."""
        x, y = point
        left, top = offset
        cosine = math.cos(math.radians(whole.rotation))
        sine = math.sin(math.radians(whole.rotation))
        across = left + whole.x + x * cosine - y * sine
        down = top + whole.y + x * sine + y * cosine
        return (
            round(across / self._document.tilewidth - 0.5, _DIGITS),
            round(down / self._document.tileheight - 0.5, _DIGITS),
        )
