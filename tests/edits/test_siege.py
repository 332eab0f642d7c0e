"""Edits of the map and of build lists."""

import pytest

from spawnwright.edits import siege as edits
from spawnwright.model.errors import MalformedError
from tests.support import project_of

PROJECT = project_of(
    map={"terrain": ["....#.", ".#..#."], "portals": [[0, 0], [0, 1], [2, 1]], "princess": [3, 0]},
    players=[{"id": "p", "builds": [{"action": "wall", "x": 3, "y": 1}]}],
    nights=[{"groups": [{"portal": 1}, {"portal": 2}, {"portal": 3}, {}]}],
)


@pytest.mark.parametrize(
    ("edit", "arguments", "words"),
    [
        (edits.paint_rock, ((1, 0), True), "cut portal 1 off"),
        (edits.paint_rock, ((3, 0), True), "on rock"),
        (edits.move_princess, ((5, 0),), "cut portal 1 off"),
        (edits.move_princess, ((0, 0),), "cannot share"),
        (edits.add_portal, ((5, 0),), "cut portal 4 off"),
        (edits.add_portal, ((0, 0),), "already a portal"),
        (edits.resize_map, (3, 2), "outside"),
        (edits.resize_map, (101, 2), "1 to 100"),
        (edits.add_build, (0, "wall", (1, 0)), "cut a portal off"),
        (edits.add_build, (0, "turret", (2, 0)), "cut a portal off"),
        (edits.add_build, (0, "pit", (3, 1)), "taken by a wall"),
        (edits.add_build, (0, "pit", (9, 9)), "outside the map"),
        (edits.add_build, (0, "sell", (1, 0)), "no piece to sell"),
    ],
)
def test_what_is_refused(edit, arguments, words):
    with pytest.raises(MalformedError, match=words):
        edit(PROJECT, *arguments)


def test_terrain_is_painted_erased_and_resized():
    project = edits.erase_tile(edits.paint_rock(PROJECT, (3, 1), True), (1, 1))
    assert edits.resize_map(project, 5, 3).map.terrain == ("....#", "...##", ".....")


def test_a_sold_tile_can_be_built_on_again():
    project = edits.add_build(edits.add_build(PROJECT, 0, "sell", (3, 1)), 0, "turret", (3, 1))
    project = edits.add_build(project, 0, "pit", (1, 0))
    assert [entry.action for entry in project.players[0].builds] == ["wall", "sell", "turret", "pit"]
    assert [entry.action for entry in edits.erase_builds(project, 0, (3, 1)).players[0].builds] == ["pit"]


def test_groups_keep_their_portals_when_another_is_erased():
    project = edits.erase_tile(PROJECT, (0, 1))
    assert project.map.portals == ((0, 0), (2, 1))
    assert [group.portal for group in project.nights[0].groups] == [1, None, 2, None]
