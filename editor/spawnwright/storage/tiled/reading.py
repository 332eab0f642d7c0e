"""A Tiled map as flat lists of painted tiles and shapes, in the board's coordinates."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spawnwright.model import limits
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import Point
from spawnwright.storage.tiled.cells import painted_tiles
from spawnwright.storage.tiled.document import Document, Header, Layer
from spawnwright.storage.tiled.files import read_data
from spawnwright.storage.tiled.objects import Shape, Shapes, tile_under

_KINDS = {"tilelayer": "tile layer", "objectgroup": "object layer", "group": "group"}


@dataclass(frozen=True)
class FlatLayer:
    name: str
    kind: str
    names: tuple[str, ...]
    """All that can give it a role, nearest first: its own name and class, then those of each group around it."""
    tiles: dict[Tile, str]
    """Each with its class, which may be empty."""
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class TiledMap:
    width: int
    height: int
    layers: tuple[FlatLayer, ...]
    """From the bottom one up."""
    notes: tuple[str, ...]

    def holds(self, tile: Tile) -> bool:
        x, y = tile
        return 0 <= x < self.width and 0 <= y < self.height


def read_map(path: Path) -> TiledMap:
    try:
        document = Document.from_data(read_data(path, "map", _require_a_board))
        shapes = Shapes(document, path.parent)
        layers = tuple(_flattened(document, document.layers, shapes, (), (0, 0)))
        tiled = TiledMap(document.width, document.height, layers, tuple(shapes.linked.notes))
        return _cropped(tiled) if document.infinite else tiled
    except MalformedError as error:
        raise FileError(f"Cannot import {path}: {str(error).rstrip('.')}.") from None


def _require_a_board(data: Any) -> None:
    header = Header.from_data(data)
    if header.orientation != "orthogonal":
        raise MalformedError(f"it is {header.orientation[:40]}, and only an orthogonal map can be a board")
    if not header.infinite:
        _require_size("it is", header.width, header.height)


def _require_size(subject: str, width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        side = limits.MAP_SIDE
        raise MalformedError(f"{subject} {width:,}×{height:,} tiles, and a board is from 1×1 to {side}×{side}")


def _flattened(
    document: Document, layers: list[Layer], shapes: Shapes, outer_names: tuple[str, ...], outer_offset: Point
) -> Iterator[FlatLayer]:
    left, top = outer_offset
    for layer in layers:
        if layer.type not in _KINDS:
            continue
        name = layer.name.strip() or "(unnamed)"
        offset = (left + layer.offsetx, top + layer.offsety)
        try:
            tiles = _tiles(document, layer, shapes, offset) if layer.type == "tilelayer" else {}
        except MalformedError as error:
            raise MalformedError(f"the layer '{name}' {error}") from None
        placed = tuple(shapes.of(each, offset) for each in layer.objects)
        names = tuple(dict.fromkeys(filter(None, (name, layer.class_name, *outer_names))))
        yield FlatLayer(name, _KINDS[layer.type], names, tiles, placed)
        yield from _flattened(document, layer.layers, shapes, names, offset)


def _tiles(document: Document, layer: Layer, shapes: Shapes, offset: Point) -> dict[Tile, str]:
    if document.infinite and not layer.chunks and not layer.data:
        return {}
    tiles: dict[Tile, int] = {}
    for chunk in layer.chunks or [layer]:
        tiles |= painted_tiles(layer, chunk)
        if len(tiles) > limits.MAP_SIDE**2:
            raise MalformedError(f"has more tiles than the largest board, {limits.MAP_SIDE}×{limits.MAP_SIDE}")
    left, top = offset
    across, down = tile_under((left / document.tilewidth, top / document.tileheight))
    classes = {gid: shapes.tile_class(gid) for gid in set(tiles.values())}
    return {(x + across, y + down): classes[gid] for (x, y), gid in tiles.items()}


def _extent(tiled: TiledMap) -> Collection[Tile]:
    painted = [tile for layer in tiled.layers for tile in layer.tiles]
    shapes = (shape for layer in tiled.layers for shape in layer.shapes)
    return painted or [tile_under(point) for shape in shapes for point in (shape.centre, *shape.outline)]


def _cropped(tiled: TiledMap) -> TiledMap:
    """An infinite map, cut down to what is painted on it or, if nothing is, to its objects."""
    used = _extent(tiled)
    if not used:
        raise MalformedError("it is an infinite map with nothing on it")
    xs, ys = zip(*used, strict=True)
    left = min(xs)
    top = min(ys)
    width = max(xs) - left + 1
    height = max(ys) - top + 1
    _require_size("what is on this infinite map spans", width, height)

    def moved(point: Point) -> Point:
        x, y = point
        return x - left, y - top

    def moved_layer(layer: FlatLayer) -> FlatLayer:
        tiles = {(x - left, y - top): tile_class for (x, y), tile_class in layer.tiles.items()}
        shapes = (
            replace(each, centre=moved(each.centre), outline=tuple(map(moved, each.outline))) for each in layer.shapes
        )
        return replace(layer, tiles=tiles, shapes=tuple(shapes))

    note = f"The map is infinite. The board is the part in use: its (0, 0) is Tiled's ({left}, {top})."
    return TiledMap(width, height, tuple(map(moved_layer, tiled.layers)), (*tiled.notes, note))
