"""Edits of the portals' routes."""

from collections.abc import Sequence

from spawnwright.edits.siege.terrain import with_map
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, ROAD, ROCK, Map, Point, Route


def all_routes(siege_map: Map) -> list[Route | None]:
    """One for each portal."""
    return [siege_map.route(index) for index in range(len(siege_map.portals))]


def routes_field(siege_map: Map, routes: Sequence[Route | None]) -> dict[str, tuple[Route | None, ...]]:
    """The change that gives a map these routes. A map that never had one stays without the key."""
    if any(routes):
        return {"routes": tuple(routes)}
    return {"routes": ()} if siege_map.routes else {}


def nearest_tile(siege_map: Map, point: Point) -> Tile:
    x, y = point
    return max(0, min(round(x), siege_map.width - 1)), max(0, min(round(y), siege_map.height - 1))


def set_route(project: Project, portal: int, route: Route | None) -> Project:
    """When the route's start moves, the portal goes to the tile nearest to it."""
    old = project.map
    routes = all_routes(old)
    portals = list(old.portals)
    before = routes[portal]
    if route and before and route[0] != before[0]:
        portals[portal] = nearest_tile(old, route[0])
    routes[portal] = route
    return with_map(project, old.changed(portals=tuple(portals), **routes_field(old, routes)))


def move_point(project: Project, portal: int, index: int, point: Point) -> Project:
    route = project.map.route(portal) or ()
    return set_route(project, portal, (*route[:index], point, *route[index + 1 :]))


def insert_point(project: Project, portal: int, index: int, point: Point) -> Project:
    route = project.map.route(portal) or ()
    return set_route(project, portal, (*route[:index], point, *route[index:]))


def extend_route(project: Project, portal: int, point: Point) -> Project:
    """Add a last point, or the last but one if the route ends at the princess, as a portal's first route does."""
    princess = project.map.princess
    route = project.map.route(portal) or (project.map.portals[portal], princess)
    if route[-1] != princess:
        return set_route(project, portal, (*route, point))
    return set_route(project, portal, route if point == princess else (*route[:-1], point, princess))


def remove_point(project: Project, portal: int, index: int) -> Project:
    """A route goes with the last but one of its points."""
    route = project.map.route(portal) or ()
    rest = (*route[:index], *route[index + 1 :])
    return set_route(project, portal, rest if len(rest) > 1 else None)


def _corners(path: Sequence[Tile]) -> Route:
    """The ends of a path, and the tiles on which it turns."""
    turns = [
        tile
        for (x, y), tile, (next_x, next_y) in zip(path, path[1:], path[2:], strict=False)
        if x != next_x and y != next_y
    ]
    return (path[0], *turns, path[-1])


def _way_over(siege_map: Map, portal: int, grounds: str) -> list[Tile]:
    """The shortest way from a portal to the princess over these grounds alone; empty if there is none."""
    ends = (siege_map.portals[portal], siege_map.princess)
    if siege_map.portals[portal] == siege_map.princess:
        return []
    terrain = tuple(
        "".join(OPEN if ground in grounds or (x, y) in ends else ROCK for x, ground in enumerate(row))
        for y, row in enumerate(siege_map.terrain)
    )
    (path,) = Board.of(Map(terrain=terrain, portals=(siege_map.portals[portal],), princess=siege_map.princess)).paths()
    return path


def trace_road(project: Project, portal: int) -> Project:
    """Give a portal the route that follows the road to the princess."""
    path = _way_over(project.map, portal, ROAD)
    if not path:
        raise MalformedError(
            f"No road leads from portal {portal + 1} to the goal. "
            "Paint a road whose tiles touch side to side, not only at the corners."
        )
    return set_route(project, portal, _corners(path))


def start_route(project: Project, portal: int) -> Project:
    """Give a portal a route: along the road, or else the way that its walkers take, or else a straight line."""
    siege_map = project.map
    path = _way_over(siege_map, portal, ROAD) or _way_over(siege_map, portal, ROAD + OPEN)
    return set_route(project, portal, _corners(path or [siege_map.portals[portal], siege_map.princess]))
