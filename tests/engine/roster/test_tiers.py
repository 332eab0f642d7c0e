"""Tier defaults, the difficulty scale and the look-ups that rest on them."""

import pytest

import spawnwright
from spawnwright import floor_to_difficulty_range, tier_to_difficulty_level
from spawnwright.engine.roster.tiers import resolved
from tests.support import project_of


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"tier": 1}, (25, 1, 3)),
        ({"tier": 2}, (55, 3, 6)),
        ({"tier": 3}, (85, 5, None)),
        ({"tier": 7}, (50, 1, None)),
        ({}, (50, 1, None)),
        ({"tier": 1, "spawn_max_floor": None}, (25, 1, None)),
        ({"tier": 2, "difficulty_level": 140, "spawn_min_floor": 1}, (140, 1, 6)),
        ({"tier": 3, "spawn_max_floor": 7}, (85, 5, 7)),
    ],
)
def test_absent_fields_come_from_the_tier(fields, expected):
    project = project_of({"id": "a", **fields})
    names = ("difficulty_level", "spawn_min_floor", "spawn_max_floor")
    assert resolved(project, project.archetypes[0]) == dict(zip(names, expected, strict=True))


@pytest.mark.parametrize(("tier", "levels"), [(1, [10, 20, 30]), (2, [40, 50, 60]), (3, [70, 80, 90])])
def test_tier_presets(tier, levels):
    assert [tier_to_difficulty_level(tier, position) for position in ("early", "mid", "late")] == levels


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [((1,), (1, 25)), ((5,), (31, 61)), ((10,), (76, 100)), ((13,), (85, 100)), ((99,), (85, 100)), ((5, 0), (46, 46))],
)
def test_a_floors_difficulty_range(arguments, expected):
    assert floor_to_difficulty_range(*arguments) == expected


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("get_enemies_by_tag", ("beast",), "a"),
        ("get_enemies_in_difficulty_range", (25, 50), "ac"),
        ("get_enemies_in_difficulty_range", (26, 49), ""),
        ("get_enemies_for_floor_range", (3, 5), "ab"),
        ("get_enemies_for_floor_range", (4, 4), ""),
        ("get_enemies_for_floor_range", (9, 9), "ab"),
        ("get_enemies_for_floor_range", (10, 99), "b"),
    ],
)
def test_lookups(name, arguments, expected):
    project = project_of(
        {"id": "a", "tier": 1, "tags": ["beast"], "more_ranges": [{"min_floor": 9, "max_floor": 9}]},
        {"id": "b", "tier": 3},
        {"id": "c", "spawn_weight": 0},
    )
    assert [archetype.id for archetype in getattr(spawnwright, name)(project, *arguments)] == list(expected)
