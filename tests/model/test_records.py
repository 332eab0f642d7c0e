"""What a project may hold, and how a record changes."""

import math
import re

import pytest

from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import MalformedError
from spawnwright.model.record import INHERITED, Record
from spawnwright.model.targets import Band
from tests.support import project_of


def night_of(*steps):
    return {"nights": [{"groups": [{"steps": steps}]}]}


def nested(depth, times):
    return {"repeat": times, "steps": [nested(depth - 1, times)]} if depth else {"spawn": "a"}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"spawn_weight": -1}, "spawn_weight: must be 0 or more, not -1"),
        ({"spawn_weight": math.inf}, "spawn_weight: must be"),
        ({"spawn_weight": math.nan}, "spawn_weight: must be"),
        ({"spawn_weight": True}, "spawn_weight: must be a number"),
        ({"spawn_min_floor": 0}, "spawn_min_floor: must be 1 or more"),
        ({"spawn_max_floor": 2.5}, "spawn_max_floor: must be a whole number"),
        ({"spawn_shape": "bell"}, "spawn_shape: must be 'flat'"),
        ({"more_ranges": [{}, {"weight": -2}]}, "more_ranges[1].weight: must be 0 or more"),
        ({"tags": "beast"}, "tags: must be a list"),
        ({"tags": ["a,b"]}, "tags[0]: 'a,b' holds a comma"),
        ({"colour": "reddish"}, "colour: must be a colour"),
        ({"stats": {"hp": math.inf}}, "stats.hp: must be a finite number"),
        ({"stats": {"hp": [1]}}, "stats.hp: must be a number or a formula"),
        ({"loot": [math.nan]}, "loot: must hold only plain JSON"),
    ],
)
def test_a_malformed_value_is_refused_where_it_is_read_or_typed(fields, words):
    with pytest.raises(MalformedError, match=re.escape(f"archetypes[1] (orc).{words}")):
        project_of({"id": "rat"}, {"id": "orc", **fields})
    with pytest.raises(MalformedError, match=re.escape(words)):
        Archetype(id="orc").changed(**fields)


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ({"archetypes": [{"id": "a"}, {"id": "b"}, {"id": " a"}]}, "duplicate id 'a', at [0] and [2]"),
        ({"archetypes": [{"name": "A"}]}, "archetypes[0].id: is missing"),
        ({"archetypes": [{"id": " "}]}, "id: must not be empty"),
        ({"players": [{"id": "p"}, {"id": "p"}]}, "players: duplicate id 'p'"),
        (night_of({"spawn": "a", "pause": 1}), "steps[0]: a step needs exactly one"),
        (night_of({"spawn": "a", "count": -1}), "nights[0].groups[0].steps[0].count: must be 0 or more"),
        ({"map": {"terrain": ["...", ".."]}}, "row 1 has 2 tiles"),
        ({"map": {"terrain": ["..."]}}, "outside the 3×1 map"),
        ({"map": {"terrain": ["#."], "portals": [[0, 0]], "princess": [1, 0]}}, "portal 1 at (0, 0) would be on rock"),
        ({"targets": [{"min": 0.5}]}, "targets[0]: a target needs"),
        ({"floors": 501}, "floors: must be 500 or less"),
        ({"floors": 0}, "floors: must be 1 or more"),
        ({"seed": 2**32}, "seed: must be 4,294,967,295 or less"),
        ({"out_of_depth": {"max_deeper": 201}}, "max_deeper: must be 200 or less"),
        ({"archetypes": [{"id": "a", "abilities": {"crosses_walls": 6}}]}, "crosses_walls: must be 5 or less"),
        ({"packs": [{"id": "p", "members": [{"archetype": "a", "count": 1001}]}]}, ".count: must be 1,000 or less"),
        ({"packs": [{"id": "p", "members": [{"archetype": "a", "max_count": 1001}]}]}, "must be 1,000 or less"),
        ({"wanderers": {"limit": 1001}}, "limit: must be 1,000 or less"),
        ({"wanderers": {"group_min": 21}}, "group_min: must be 20 or less"),
        ({"wanderers": {"group_max": 21}}, "group_max: must be 20 or less"),
        ({"targets": [{"turns": 10**6 + 1}]}, "turns: must be 1,000,000 or less"),
        ({"siege": {"pit_speed": 0}}, "pit_speed: must be above 0"),
        ({"map": {"terrain": ["\ud800"]}}, "row 0 holds '\\ud800'"),
        ({"tags": [{"name": "a", "colour": "\ud800"}]}, "must be a colour"),
        ({"archetypes": [{"id": str(number)} for number in range(20_001)]}, "limit of 20,000"),
        ({"nights": [{}] * 1001}, "limit of 1,000"),
        ({"map": {"terrain": ["." * 101]}}, "1 to 100 tiles wide"),
        ({"default_stats": {"hp": "n+" * 101}}, "limit of 200 characters"),
        (night_of(nested(9, 1)), "nested past the limit of 8"),
        # Counted, never played out, or these would not end.
        (night_of(nested(8, 10**9)), "past the limit of 20,000"),
        (night_of({"repeat": 10**9, "steps": [{"pause": 0}]}), "past the limit of 100,000"),
        (night_of({"repeat": 10**9}), "past the limit of 100,000"),
    ],
)
def test_a_malformed_or_oversized_section_is_refused(sections, words):
    with pytest.raises(MalformedError, match=re.escape(words)):
        project_of(**sections)


def test_no_field_declares_a_bound_twice_since_one_would_silently_win():
    for kind in (kind for base in (Record, Band) for kind in base.__subclasses__()):
        kind.model_rebuild()
        for name, field in kind.model_fields.items():
            bounds = [key for key in ("ge", "le") for each in field.metadata if hasattr(each, key)]
            assert len(bounds) == len(set(bounds)), f"{kind.__name__}.{name}"


def test_the_default_rules_of_the_siege():
    project = project_of()
    expected = {"starting_gold": 50, "hearts": 3, "grab_time": 1, "princess_range": 6}
    assert {name: getattr(project.siege, name) for name in expected} == expected
    assert (project.floors, set("".join(project.map.terrain))) == (10, {"."})


def test_an_absent_max_floor_and_a_null_one_stay_apart():
    absent = Archetype(id="a", tier=1)
    unlimited = absent.changed(spawn_max_floor=None)
    assert unlimited.changed(name="A").to_data() == {"id": "a", "name": "A", "tier": 1, "spawn_max_floor": None}
    assert unlimited.changed(spawn_max_floor=INHERITED).to_data() == absent.to_data() == {"id": "a", "tier": 1}


def test_a_change_shares_what_it_leaves_alone(starter):
    renamed = starter.changed(name="Other")
    assert renamed.archetypes is starter.archetypes and renamed.nights is starter.nights
    assert starter.changed(name=starter.name) is starter


def test_an_emptied_list_is_kept_where_absence_means_the_standard_one():
    assert project_of().changed(room_bonuses=()).to_data()["room_bonuses"] == ()
