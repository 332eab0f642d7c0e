"""What each layer and object type of a map stands for, and what that marks on the board."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import itemgetter

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.names import name_key
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, PLOT, ROAD, ROCK, Point, is_near_the_map
from spawnwright.model.text import counted, slug, suggestion
from spawnwright.storage.tiled.objects import Shape, tile_under, tiles_inside
from spawnwright.storage.tiled.reading import FlatLayer, TiledMap

ROLES = ("road", "plot", "rock", "open", "routes", "portals", "princess", "none")
OBJECT_TYPE = "object type"
OBJECT_NAME = "object name"
_GROUNDS = {"road": ROAD, "plot": PLOT, "rock": ROCK, "open": OPEN}
_MOST_NAMED = 20

Roles = Mapping[str, str]
"""A role by the name of a layer, a group, a class, an object type or an object without a type."""
_WORDS = {
    "road": {"road", "path", "track", "lane"},
    "routes": {"road", "path", "track", "lane", "route", "trail", "waypoint"},
    "plot": {"plot", "slot", "build", "buildable", "tower", "turret"},
    "rock": {"rock", "obstacle", "collision", "blocked"},
    "portals": {"portal", "spawn", "spawner", "start", "entrance", "entry"},
    "princess": {"princess", "goal", "base", "end", "exit", "finish", "castle", "home"},
}
_FILLERS = {"enemy", "point", "spot", "tile", "layer", "area", "zone", "marker"}
_MOST_PORTALS = 8
_NUMBERED = re.compile(r"(.*?)(\d{1,9})")


@dataclass
class MapPart:
    """All that goes by one name, and so takes one role."""

    kind: str
    tiles: list[Tile] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    @property
    def can_be_routes(self) -> bool:
        return len(self.shapes) > 1 or any(shape.outline for shape in self.shapes)


@dataclass
class Marks:
    ground: dict[Tile, str] = field(default_factory=dict)
    routes: list[tuple[Point, ...]] = field(default_factory=list)
    portals: list[Tile] = field(default_factory=list)
    goals: list[Tile] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def sources(tiled: TiledMap) -> dict[str, MapPart]:
    """The layers and their classes, the tiles' classes, the object types, and the names of objects without a type."""
    found: dict[str, MapPart] = {}
    for layer in tiled.layers:
        found.setdefault(layer.name, MapPart(layer.kind))
        for name in layer.names:
            part = found.setdefault(name, MapPart("layer class"))
            part.tiles += layer.tiles
            part.shapes += layer.shapes
    for layer in tiled.layers:
        for tile, tile_class in layer.tiles.items():
            if tile_class and tile_class not in layer.names:
                found.setdefault(tile_class, MapPart("tile class")).tiles.append(tile)
        for shape in layer.shapes:
            if shape.type and shape.type not in layer.names:
                found.setdefault(shape.type, MapPart(OBJECT_TYPE)).shapes.append(shape)
    return found | _named_objects(tiled, {name_key(name) for name in found})


def _named_objects(tiled: TiledMap, taken: set[str]) -> dict[str, MapPart]:
    """A layer in which very many objects have names of their own is given its role as a whole."""
    found: dict[str, MapPart] = {}
    for layer in tiled.layers:
        named = [shape for shape in layer.shapes if shape.name and not shape.type and name_key(shape.name) not in taken]
        if len({shape.name for shape in named}) <= _MOST_NAMED:
            for shape in named:
                found.setdefault(shape.name, MapPart(OBJECT_NAME)).shapes.append(shape)
    return found


def names_text(names: Iterable[str]) -> str:
    quoted = [f"'{name}'" for name in names]
    more = f" and {len(quoted) - _MOST_NAMED:,} more" if len(quoted) > _MOST_NAMED else ""
    return ", ".join(quoted[:_MOST_NAMED]) + more


def chosen_roles(tiled: TiledMap, pairs: Iterable[tuple[str, str]]) -> Roles:
    """Roles as a person typed them."""
    known = sources(tiled)
    roles: dict[str, str] = {}
    for typed, typed_role in pairs:
        role = typed_role.casefold()
        if role not in ROLES:
            raise MalformedError(f"'{typed_role}' is not a role. The roles are {', '.join(ROLES)}.")
        names = [typed] if typed in known else [name for name in known if name_key(name) == name_key(typed)]
        if not names:
            guess = suggestion(typed, known)
            raise MalformedError(
                f"It has no layer, class or object type '{typed}'.{guess} It has {names_text(known) or 'none'}."
            )
        roles |= dict.fromkeys(names, role)
    return roles


def marks_of(tiled: TiledMap, roles: Roles) -> Marks:
    """An upper layer paints over a lower one."""
    marks = Marks()
    known = sources(tiled)
    by_name = {name: role for name, role in roles.items() if name in known and known[name].kind == OBJECT_NAME}
    for layer in tiled.layers:
        inherited = next((roles[name] for name in layer.names if name in roles), None)
        if layer.tiles and roles.get(layer.name) == "routes" and not known[layer.name].shapes:
            raise MalformedError(
                f"'{layer.name}' is a tile layer, and a route is a polyline or points. Give it the role road."
            )
        outside = 0
        for tile_class in dict.fromkeys(layer.tiles.values()):
            tiles = [tile for tile, each in layer.tiles.items() if each == tile_class]
            outside += _mark(marks, tiled, tiles, roles.get(tile_class) or inherited)
        large = 0
        with_roles = []
        for shape in layer.shapes:
            own = roles.get(shape.type) if shape.type else by_name.get(shape.name)
            with_roles.append((shape, own or inherited or ("routes" if shape.is_polyline else "none")))
        marks.routes += [_route(tiled, layer, line) for line in _lines_through(with_roles)]
        for shape, role in with_roles:
            if role == "routes" and len(shape.outline) > 1:
                marks.routes.append(_route(tiled, layer, shape))
            elif role not in ("routes", "none"):
                outside += _mark(marks, tiled, _marked_tiles(tiled, layer, shape, role), role)
                large += role in _GROUNDS and shape.is_large and not (shape.is_polyline or _is_area(shape, role))
        if outside:
            marks.notes.append(f"Left out {counted(outside, 'tile')} that '{layer.name}' marks outside the map.")
        if large:
            marks.notes.append(
                f"'{layer.name}' has {counted(large, 'large object')}. Each marks only the tile at its centre."
            )
    marks.notes += _idle_roles(known, roles)
    return marks


def _lines_through(with_roles: list[tuple[Shape, str]]) -> Iterator[Shape]:
    """A layer's points in their order. Where their names end in numbers, north 1 and south 1 start a line each."""
    points = [shape for shape, role in with_roles if role == "routes"]
    if any(shape.outline for shape in points):  # beside a line, a point is a label
        return
    lines: defaultdict[str, list[Shape]] = defaultdict(list)
    numbered = [(int(name[2]), name[1], shape) for shape in points if (name := _NUMBERED.fullmatch(shape.name))]
    if len(numbered) == len(points):
        for _, stem, shape in sorted(numbered, key=itemgetter(0)):
            lines[stem].append(shape)
    if not lines or min(map(len, lines.values())) < 2:
        lines = defaultdict(list, {"": points})
    starts, ends = ([shape for shape, role in with_roles if role == end] for end in ("portals", "princess"))
    for line in lines.values():
        stops = [*(starts if len(starts) == 1 else ()), *line, *(ends if len(ends) == 1 else ())]
        if line and len(stops) > 1:
            yield replace(line[0], outline=tuple(shape.centre for shape in stops))


def _idle_roles(known: dict[str, MapPart], roles: Roles) -> Iterator[str]:
    for name, source in known.items():
        if roles.get(name) == "routes" and not source.can_be_routes:
            yield f"'{name}' has no line and fewer than two points, so it gives no route."
        elif roles.get(name, "none") != "none" and not source.tiles and not source.shapes:
            yield f"'{name}' is empty, so it marks nothing."


def _mark(marks: Marks, tiled: TiledMap, tiles: Iterable[Tile], role: str | None) -> int:
    """Returns how many of the tiles lie outside the map."""
    if role in (None, "none", "routes"):
        return 0
    wanted = dict.fromkeys(tiles)
    inside = list(filter(tiled.holds, wanted))
    if role == "portals":
        marks.portals += inside
    elif role == "princess":
        marks.goals += inside
    else:
        marks.ground |= dict.fromkeys(inside, _GROUNDS[str(role)])
    return len(wanted) - len(inside)


def _route(tiled: TiledMap, layer: FlatLayer, shape: Shape) -> tuple[Point, ...]:
    subject = f"The line {shape.label} in '{layer.name}'"
    advice = f"Change it in Tiled, or give '{shape.type or layer.name}' the role none."
    if len(shape.outline) > limits.ROUTE_POINTS:
        raise MalformedError(f"{subject} has more than the limit of {limits.ROUTE_POINTS:,} points. {advice}")
    for x, y in shape.outline:
        if not is_near_the_map((x, y), tiled.width, tiled.height):
            raise MalformedError(f"{subject} passes ({x:g}, {y:g}), over 2 tiles off the map. {advice}")
    return shape.outline


def _is_area(shape: Shape, role: str) -> bool:
    """A large plot is the site of one tower, so filling it would give the player more towers than the game does."""
    return role in ("road", "rock", "open") and shape.is_large and bool(shape.border)


def _marked_tiles(tiled: TiledMap, layer: FlatLayer, shape: Shape, role: str) -> Iterator[Tile]:
    if _is_area(shape, role):
        yield from tiles_inside(shape.border, tiled.width, tiled.height) or [tile_under(shape.centre)]
    elif shape.is_polyline and role in _GROUNDS:
        for start, end in pairwise(_route(tiled, layer, shape)):
            yield from _tiles_along(start, end)
    else:
        yield tile_under(shape.centre)


def _tiles_along(start: Point, end: Point) -> Iterator[Tile]:
    """Each shares a side with the last, so that a road of them can be walked."""
    start_x, start_y = start
    end_x, end_y = end
    steps = math.ceil(2 * math.dist(start, end)) or 1
    _, last_y = tile_under(start)
    for step in range(steps + 1):
        x, y = tile_under((start_x + (end_x - start_x) * step / steps, start_y + (end_y - start_y) * step / steps))
        yield x, last_y
        yield x, y
        last_y = y


def _suits(role: str, source: MapPart) -> bool:
    """A layer called Base is more often the whole ground, and a line called Path is a route without being told."""
    marks = len(source.tiles) + len(source.shapes)
    if not marks or any(shape.is_polyline for shape in source.shapes):
        return False
    if role == "routes":
        return not source.tiles and marks > 1 and all(shape.is_point for shape in source.shapes)
    return marks <= {"portals": _MOST_PORTALS, "princess": 1}.get(role, marks)


def suggested_roles(tiled: TiledMap) -> dict[str, str]:
    """Only where every word of a name agrees: Enemy spawn is a portal, and Player start is not."""
    roles = {}
    for name, source in sources(tiled).items():
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name)
        words = {word.removesuffix("s") for word in slug(spaced).split("_") if word} - _FILLERS
        for role, usual in _WORDS.items():
            if words and words <= {word.removesuffix("s") for word in usual} and _suits(role, source):
                roles[name] = role
    return roles
