"""Edits of the map and of build lists."""

import random

import pytest

from spawnwright.edits.siege import builds, portals, routes, starting_maps, terrain
from spawnwright.model.errors import MalformedError
from tests.support import project_of

PROJECT = project_of(
    map={"terrain": ["....#.", ".#..#."], "portals": [[0, 0], [0, 1], [2, 1]], "princess": [3, 0]},
    players=[{"id": "p", "builds": [{"action": "wall", "x": 3, "y": 1}]}],
    nights=[{"groups": [{"portal": 1}, {"portal": 2}, {"portal": 3}, {}]}],
    campaign={"rules": [{"portal": 3}, {"portal": "all"}]},
)
ROAD = project_of(
    map={"terrain": ["===+.", "+.=..", "..==="], "portals": [[0, 0]], "princess": [4, 2]},
    towers=[{"id": "arrow", "upgrades_to": "ballista"}, {"id": "ballista", "upgrade_only": True}],
    players=[{"id": "p", "builds": [{"action": "tower", "tower": "arrow", "x": 3, "y": 0}]}],
)


def named_portals(project):
    return [group.portal for _, group in project.groups()]


@pytest.mark.parametrize(
    ("project", "edit", "arguments", "words"),
    [
        (PROJECT, terrain.paint_ground, ([(1, 0)], "#"), "cut portal 1 off"),
        (PROJECT, terrain.paint_ground, ([(1, 0)], "+"), "cut portal 1 off"),
        (PROJECT, terrain.paint_ground, ([(3, 0)], "#"), "on rock"),
        (PROJECT, portals.move_princess, ((5, 0),), "cut portal 1 off"),
        (PROJECT, portals.move_princess, ((0, 0),), "cannot share"),
        (PROJECT, portals.add_portal, ((5, 0),), "cut portal 4 off"),
        (PROJECT, portals.add_portal, ((0, 0),), "already a portal"),
        (PROJECT, portals.move_portal, (1, (5, 0)), "cut portal 2 off"),
        (PROJECT, terrain.resize_map, (3, 2), "outside"),
        (PROJECT, terrain.resize_map, (101, 2), "1 to 100"),
        (PROJECT, routes.trace_road, (0,), "No road leads from portal 1"),
        (PROJECT, builds.add_builds, (0, "wall", [(1, 0)]), "cut a portal off"),
        (PROJECT, builds.add_builds, (0, "tower", [(2, 0)], "turret"), "cut a portal off"),
        (PROJECT, builds.add_builds, (0, "pit", [(3, 1)]), "taken by a wall"),
        (PROJECT, builds.add_builds, (0, "pit", [(9, 9)]), "outside the map"),
        (PROJECT, builds.add_builds, (0, "sell", [(1, 0)]), "no piece to sell"),
        (PROJECT, builds.move_builds, (0, (3, 1), (1, 0)), "cut a portal off"),
        (ROAD, builds.add_builds, (0, "tower", [(1, 0)], "turret"), "it is road"),
        (ROAD, builds.add_builds, (0, "wall", [(0, 1)]), "a plot"),
        (ROAD, builds.add_builds, (0, "upgrade", [(0, 1)]), "no tower to upgrade"),
        (ROAD, builds.move_builds, (0, (3, 0), (2, 0)), "it is road"),
    ],
)
def test_what_is_refused(project, edit, arguments, words):
    with pytest.raises(MalformedError, match=words):
        edit(project, *arguments)


def test_terrain_is_painted_erased_and_resized():
    project = portals.erase(terrain.paint_ground(PROJECT, [(3, 1)], "#"), [(1, 1)])
    assert terrain.resize_map(project, 5, 3).map.terrain == ("....#", "...##", ".....")


def test_a_sold_tile_can_be_built_on_again():
    project = PROJECT
    for action, tile in (("sell", (3, 1)), ("tower", (3, 1)), ("pit", (1, 0))):
        project = builds.add_builds(project, 0, action, [tile], "turret" if action == "tower" else None)
    assert [entry.action for entry in project.players[0].builds] == ["wall", "sell", "tower", "pit"]
    assert [entry.action for entry in builds.erase_builds(project, 0, [(3, 1)]).players[0].builds] == ["pit"]


def test_groups_and_rules_keep_their_portals_when_another_is_erased():
    project = portals.erase(PROJECT, [(0, 1)])
    assert project.map.portals == ((0, 0), (2, 1))
    assert named_portals(project) == [1, None, 2, None, 2, "all"]


def test_a_ready_map_frees_the_groups_of_portals_that_it_lacks():
    assert named_portals(starting_maps.road_with_plots(PROJECT)) == [1, None, None, None, None, "all"]


def test_a_route_is_traced_by_the_corners_of_the_road_and_follows_its_ends():
    project = routes.trace_road(ROAD, 0)
    assert project.map.routes == (((0, 0), (2, 0), (2, 2), (4, 2)),)
    project = portals.move_princess(portals.move_portal(project, 0, (1, 0)), (3, 2))
    assert project.map.routes == (((1, 0), (2, 0), (2, 2), (3, 2)),)
    assert routes.move_point(project, 0, 0, (-2, 1)).map.portals == ((0, 1),)


@pytest.mark.parametrize("seed", range(10))
def test_routes_and_groups_stay_with_their_portals(seed):
    chance = random.Random(seed)
    tiles = [(0, y) for y in range(6)]
    ways = {tile: chance.choice([None, (tile, (9, 9))]) for tile in tiles}
    project = project_of(
        map={"portals": tiles, "routes": list(ways.values())},
        campaign={"rules": [{"portal": number} for number in range(1, 7)]},
    )
    for count in range(6, 1, -1):
        project = portals.reorder_portal(project, chance.randrange(count), chance.randrange(count))
        project = portals.remove_portals(project, [chance.randrange(count)])
        left = project.map.portals
        assert routes.all_routes(project.map) == [ways[tile] for tile in left]
        assert named_portals(project) == [left.index(tile) + 1 if tile in left else None for tile in tiles]
