"""Edits of the portals and the princess. Routes stay with their portals, and so do the groups that name them."""

from collections.abc import Collection, Sequence

from spawnwright.edits.records import update
from spawnwright.edits.siege.routes import all_routes, routes_field
from spawnwright.edits.siege.terrain import paint_ground, with_map
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, Map


def _renumbered(project: Project, kept: Sequence[int]) -> Project:
    """Groups and rules follow the portals with these indices to their new numbers. The others join the rotation."""
    numbers = {index + 1: number for number, index in enumerate(kept, 1)}
    for place, group in list(project.groups()):
        named = group.portal
        if isinstance(named, int) and named <= len(project.map.portals) and numbers.get(named) != named:
            project = update(project, place, portal=numbers.get(named))
    return project


def _with_portals(project: Project, kept: Sequence[int]) -> Project:
    old = project.map
    routes = routes_field(old, [old.route(index) for index in kept])
    siege_map = old.changed(portals=tuple(old.portals[index] for index in kept), **routes)
    return _renumbered(project, kept).changed(map=siege_map)


def remove_portals(project: Project, indices: Collection[int]) -> Project:
    return _with_portals(project, [index for index in range(len(project.map.portals)) if index not in indices])


def reorder_portal(project: Project, old: int, new: int) -> Project:
    order = list(range(len(project.map.portals)))
    order.insert(new, order.pop(old))
    return _with_portals(project, order)


def replace_map(project: Project, siege_map: Map) -> Project:
    """Groups and rules that name a portal past the last of the new map join the rotation."""
    return _renumbered(project, range(len(siege_map.portals))).changed(map=siege_map)


def add_portal(project: Project, tile: Tile) -> Project:
    """Add a portal, the last to open."""
    if tile in project.map.portals:
        raise MalformedError(f"There is already a portal at {tile}.")
    return with_map(project, project.map.changed(portals=(*project.map.portals, tile)))


def move_portal(project: Project, index: int, tile: Tile) -> Project:
    """Its route, if it has one, then starts on the tile."""
    portals = list(project.map.portals)
    if portals[index] == tile:
        return project
    portals[index] = tile
    routes = all_routes(project.map)
    if route := routes[index]:
        routes[index] = (tile, *route[1:])
    return with_map(project, project.map.changed(portals=tuple(portals), **routes_field(project.map, routes)))


def move_princess(project: Project, tile: Tile) -> Project:
    """Routes that end at her follow."""
    old = project.map
    routes = [(*route[:-1], tile) if route and route[-1] == old.princess else route for route in all_routes(old)]
    return with_map(project, old.changed(princess=tile, **routes_field(old, routes)))


def erase(project: Project, tiles: Sequence[Tile]) -> Project:
    """Take the portals off these tiles, and make open ground of the rest."""
    portals = project.map.portals
    if gone := [index for index, tile in enumerate(portals) if tile in tiles]:
        project = remove_portals(project, gone)
    return paint_ground(project, [tile for tile in tiles if tile not in portals], OPEN)
