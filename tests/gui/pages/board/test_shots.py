"""Shots on the board. The enemies walk east along row 3, and the tower stands in column 4."""

import pytest

from tests.gui.pages.board.test_preview import watch
from tests.support import project_of

COLOUR = "#e600e6"


def shooting(tower, *, speed=1, count=1, row=1):
    """The tower has one shot, which kills nobody."""
    return project_of(
        {"id": "rat", "stats": {"hp": 100, "speed": speed, "size": 0.3}},
        towers=[{"id": "gun", "cost": 0, "range": 9, "cooldown": 99, "damage": 1, "colour": COLOUR} | tower],
        siege={"princess_range": 0},
        map={
            "terrain": ["." * 14] * 7,
            "portals": [[0, 3]],
            "routes": [[[0, 3], [13, 3]]],
            "princess": [13, 3],
        },
        players=[{"id": "ann", "builds": [{"action": "tower", "tower": "gun", "x": 4, "y": row}]}],
        nights=[{"groups": [{"delay": 1, "steps": [{"spawn": "rat", "count": count}]}]}],
    )


def gunfire(designer, project):
    page = watch(designer, project)
    return page, page.view.scene.actors.gunfire


def colour_at(page, tick, place):
    page.transport.slider.setValue(tick)
    return page.view.grab().toImage().pixelColor(page.view.point_of(place)).name()


def test_a_straight_shot_is_drawn_on_its_way_and_misses_a_fast_enemy(designer):
    # From (4, 0) to (0, 3) is 5 tiles, which take 30 ticks. By then the rat is 6 tiles on.
    page, fire = gunfire(designer, shooting({"shot": "straight", "shot_speed": 5}, speed=6, row=0))
    assert colour_at(page, 6, (3.2, 0.6)) == COLOUR
    assert colour_at(page, 24, (3.2, 0.6)) != COLOUR
    assert colour_at(page, 24, (0.8, 2.4)) == COLOUR
    assert not fire.impacts.misses.at(29)
    assert [miss.place for miss in fire.impacts.misses.at(31)] == [3j]


def test_a_lobbed_shot_bursts_where_its_target_was(designer):
    _, fire = gunfire(designer, shooting({"shot": "lobbed", "shot_speed": 5, "splash": 1.5}, row=0))
    assert not fire.impacts.blasts.at(28)
    assert [blast.place for blast in fire.impacts.blasts.at(31)] == [3j]
    assert not fire.impacts.misses.at(31)  # the rat has gone 1 tile, and so is in the splash


def test_a_homing_shot_keeps_its_speed_and_ends_on_its_target(designer):
    page, fire = gunfire(designer, shooting({"shot": "homing", "shot_speed": 3}, speed=2))
    (hit,) = page.recording.trace.hits["tick"].tolist()
    shots = fire.flights.in_the_air(1, 9)
    way = [fire.flights.places(shots, tick)[0] for tick in range(hit + 1)]
    assert [abs(way[tick + 1] - way[tick]) for tick in range(hit - 1)] == pytest.approx([0.1] * (hit - 1), abs=1e-4)
    assert way[-1] == pytest.approx(complex(2 * hit / 30, 3), abs=1e-4)
    assert not len(fire.flights.in_the_air(hit, 9))


def test_a_chain_jumps_from_enemy_to_enemy(designer):
    # In range from (3, 3), when the other two are at (2, 3) and (1, 3).
    _, fire = gunfire(designer, shooting({"range": 5**0.5 + 0.001, "chain": 2}, count=3))
    jumps = [(jump.source.real, jump.place.real) for jump in fire.impacts.chains.at(91)]
    assert sorted(jumps) == [pytest.approx((2, 1), abs=0.01), pytest.approx((3, 2), abs=0.01)]


def test_each_pierced_enemy_is_marked(designer):
    # The tower stands in the way, and fires down the file when the first is 1 tile off.
    tower = {"shot": "straight", "shot_speed": 30, "range": 1, "pierce": 1}
    _, fire = gunfire(designer, shooting(tower, count=3, row=3))
    assert sorted(round(mark.place.real) for mark in fire.impacts.pierced.at(95)) == [2, 3]
