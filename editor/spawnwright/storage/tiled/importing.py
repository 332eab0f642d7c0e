"""The board that a Tiled map gives, and what a designer should know about it."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, PLOT, ROAD, ROCK, Map, Point
from spawnwright.model.text import counted, number_text, spans_text
from spawnwright.storage.tiled.objects import tile_under
from spawnwright.storage.tiled.reading import TiledMap
from spawnwright.storage.tiled.roles import Marks, Roles, marks_of

_NEXT_TO = 1.5
"""A portal within this many tiles of a route's start is that route's."""
_FAR_FROM_THE_GOAL = 3
Ground = dict[Tile, str]


def _reached(start: Tile, walkable: Collection[Tile]) -> list[Tile]:
    """Nearest first."""
    order = [start]
    seen = {start}
    for x, y in order:
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if tile in walkable and tile not in seen:
                seen.add(tile)
                order.append(tile)
    return order


def farthest(start: Tile, walkable: Collection[Tile]) -> Tile:
    return _reached(start, walkable)[-1]


def left_end(walkable: Collection[Tile]) -> Tile:
    """Of the two far ends of the largest stretch that can be walked, the one further left."""
    largest: list[Tile] = []
    seen: set[Tile] = set()
    for tile in sorted(walkable):
        if tile not in seen:
            stretch = _reached(tile, walkable)
            seen.update(stretch)
            largest = max(largest, stretch, key=len)
    end = largest[-1]
    return min(end, farthest(end, walkable))


@dataclass(frozen=True)
class MapPlan:
    project: Project
    notes: list[str]
    says_portals: bool
    """Whether the map itself has portals or routes."""
    says_goal: bool


def plan_map(
    project: Project, tiled: TiledMap, roles: Roles, portals: Sequence[Tile] = (), goal: Tile | None = None
) -> MapPlan:
    """`portals` and `goal` are the designer's answers, used where the map does not say."""
    marks = marks_of(tiled, roles)
    notes = [*tiled.notes, *marks.notes]
    ground = _ground(tiled, marks, roles)
    if marks.routes and set(ground.values()) == {PLOT}:
        notes.append("Nothing has the role road, so towers may be built on the routes too.")
    says_portals = bool(marks.portals or marks.routes)
    marked_goal = _marked_goal(tiled, marks, notes)
    goal = marked_goal or goal
    routed = [_nearest_tile(tiled, route[0]) for route in marks.routes]
    walked = _walked_portals(marks) if says_portals else [tile for tile in portals if tile != goal]

    guessed_portals: list[Tile] = []
    guessed_goal = None
    if not routed and not walked:
        walked = guessed_portals = _guess_portals(project.map, tiled, ground, goal)
        places = ", ".join(map(str, walked))
        notes.append(f"The map does not say where enemies come from. Until you set a portal, it is guessed: {places}.")
    if goal is None:
        goal = guessed_goal = _guess_goal(project.map, tiled, ground, walked)
        notes.append(f"The map does not say where the goal is. Until you set it, it is guessed: {goal}.")
    if walked:
        notes += _cleared(ground, [*walked, goal])

    siege_map = project.map.changed(
        terrain=tuple("".join(ground[x, y] for x in range(tiled.width)) for y in range(tiled.height)),
        portals=(*routed, *walked),
        routes=(*marks.routes, *[None] * len(walked)) if routed else (),
        princess=goal,
        guessed_portals=tuple(guessed_portals),
        guessed_princess=guessed_goal,
    )
    imported = project.changed(map=siege_map)
    return MapPlan(imported, [*notes, *_misfits(imported)], says_portals, marked_goal is not None)


def _ground(tiled: TiledMap, marks: Marks, roles: Roles) -> Ground:
    if "plot" in roles.values():
        unmarked = ROCK
    elif marks.routes or ROAD in marks.ground.values():
        unmarked = PLOT
    else:
        unmarked = OPEN
    return {(x, y): marks.ground.get((x, y), unmarked) for y in range(tiled.height) for x in range(tiled.width)}


def _nearest_tile(tiled: TiledMap, point: Point) -> Tile:
    x, y = tile_under(point)
    return min(max(x, 0), tiled.width - 1), min(max(y, 0), tiled.height - 1)


def _marked_goal(tiled: TiledMap, marks: Marks, notes: list[str]) -> Tile | None:
    goals = list(dict.fromkeys(marks.goals or [_nearest_tile(tiled, route[-1]) for route in marks.routes]))
    if not goals:
        return None
    first, *others = goals
    if others and marks.goals:
        notes.append(f"{len(goals):,} tiles are marked as the goal. It is put on the first, {first}.")
    elif others:
        notes.append(f"The routes end on {len(goals):,} tiles. The goal is put at the end of the first, {first}.")
    return first


def _walked_portals(marks: Marks) -> list[Tile]:
    starts = [route[0] for route in marks.routes]
    return [tile for tile in dict.fromkeys(marks.portals) if all(math.dist(tile, start) > _NEXT_TO for start in starts)]


def _walkable(ground: Ground) -> set[Tile]:
    return {tile for tile, kind in ground.items() if kind in (OPEN, ROAD)}


def _may_stay(old: Map, tiled: TiledMap, ground: Ground, tiles: Sequence[Tile]) -> bool:
    """Whether this looks like the same map again, so that its landmarks are the best guess."""
    return (old.width, old.height) == (tiled.width, tiled.height) and _walkable(ground).issuperset(tiles)


def _far_from(start: Tile, ground: Ground, taken: Sequence[Tile]) -> Tile:
    tile = farthest(start, _walkable(ground))
    if tile not in taken:
        return tile
    free = [each for each in ground if each not in taken]
    if not free:
        raise MalformedError("It has no room for both a portal and the goal.")
    return max(free, key=lambda each: (ground[each] in (OPEN, ROAD), math.dist(each, start)))


def _guess_portals(old: Map, tiled: TiledMap, ground: Ground, goal: Tile | None) -> list[Tile]:
    earlier = list(dict.fromkeys(old.portals))
    if earlier and goal not in earlier and _may_stay(old, tiled, ground, earlier):
        return earlier
    if goal is not None:
        return [_far_from(goal, ground, [goal])]
    return [left_end(_walkable(ground) or {(0, 0)})]


def _guess_goal(old: Map, tiled: TiledMap, ground: Ground, portals: Sequence[Tile]) -> Tile:
    if old.princess not in portals and _may_stay(old, tiled, ground, [old.princess]):
        return old.princess
    return _far_from(portals[0], ground, portals)


def _cleared(ground: Ground, tiles: Sequence[Tile]) -> list[str]:
    """Make the landmarks' tiles walkable, and say so."""
    blocked = [tile for tile in tiles if ground[tile] in (ROCK, PLOT)]
    ground |= dict.fromkeys(blocked, ROAD if ROAD in ground.values() else OPEN)
    return (
        [f"Cleared {counted(len(blocked), 'tile')} under a portal or the goal, so that enemies can walk there."]
        if blocked
        else []
    )


def _misfits(project: Project) -> Iterator[str]:
    board = Board.of(project.map)
    if project.map.walked_portals and (cut_off := board.cut_off()):
        yield f"There is no way to the goal from portal {spans_text(cut_off)}."
    goal = project.map.princess
    ends = {number: route[-1] for number, route in enumerate(project.map.routes, 1) if route}
    if short := [number for number, end in ends.items() if math.dist(end, goal) > _FAR_FROM_THE_GOAL]:
        yield (
            f"The route of portal {spans_text(short)} ends away from the goal. "
            "An enemy leaks where its route ends, and does not walk on."
        )
    for player in project.players:
        if blocked := sum(board.occupant(entry.tile, entry.action) is not None for entry in player.builds):
            yield (
                f"The build list of '{player.id}' is kept, but this board has no place for "
                f"{blocked:,} of its {counted(len(player.builds), 'step')}."
            )
    count = len(project.map.portals)
    if lost := sum(isinstance(group.portal, int) and group.portal > count for _, group in project.groups()):
        yield (
            f"This board has only {counted(count, 'portal')}, but a portal with a higher number is used by "
            f"{counted(lost, 'group')}."
        )


def board_text(siege_map: Map) -> str:
    """A board in a line."""
    tiles = Counter("".join(siege_map.terrain))
    parts = [f"{siege_map.width}×{siege_map.height} tiles"]
    nouns = {ROAD: "road tile", PLOT: "plot", OPEN: "open tile"}
    parts += [counted(tiles[ground], noun) for ground, noun in nouns.items() if tiles[ground]]
    parts.append(counted(len(siege_map.portals), "portal"))
    lengths = [number_text(round(route_length(route), 2)) for route in siege_map.routes if route]
    if lengths:
        parts.append(f"{counted(len(lengths), 'route')} of {' and '.join(lengths)} tiles")
    return ", ".join(parts)
