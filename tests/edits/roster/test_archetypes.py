import pytest
from hypothesis import given

from spawnwright import Project, floor_odds
from spawnwright.edits.roster import archetypes as edits
from spawnwright.engine.roster.tiers import resolved
from tests import strategies
from tests.support import project_of

PROJECT = project_of(
    {"id": "rat", "tier": 1, "spawn_shape": "peak", "tags": ["a", "b"]},
    {"id": "orc", "name": "Orc", "stats": {"xp": 4}, "more_ranges": [{"min_floor": 5, "max_floor": 6}]},
)


def test_new_archetypes_and_copies_get_free_ids():
    project = edits.add_archetype(edits.duplicate_archetypes(PROJECT, ["orc", "rat"]), "rat")
    assert [each.label for each in project.archetypes] == ["rat", "rat_2", "Orc", "Orc copy", "rat_3"]


def test_a_field_is_set_on_many_at_once():
    both = ["rat", "orc"]
    project = edits.set_field(PROJECT, both, ("stats", "hp"), "2*n")
    project = edits.set_field(project, both, ("stats", "xp"), None)
    project = edits.retag(edits.set_field(project, both, ("abilities", "flies"), True), both, ["c"], ["a"])
    assert [(each.stats, each.abilities.flies, each.tags) for each in project.archetypes] == [
        ({"hp": "2*n"}, True, ("b", "c")),
        ({"hp": "2*n"}, True, ("c",)),
    ]


@pytest.mark.parametrize(
    ("first", "last", "written"),
    [
        (1, 3, {}),
        (2, 3, {"spawn_min_floor": 2}),
        (1, 5, {"spawn_max_floor": 5}),
        (1, None, {"spawn_max_floor": None, "spawn_shape": "flat"}),
    ],
)
def test_an_end_of_a_range_that_does_not_move_stays_inherited(first, last, written):
    moved = edits.set_range(PROJECT, "rat", 0, first, last)
    assert moved.archetypes[0].to_data() == PROJECT.archetypes[0].to_data() | written


def test_further_ranges_are_moved_and_added():
    project = edits.add_range(edits.set_range(PROJECT, "orc", 1, 4, 7), "orc")
    assert [(each.min_floor, each.max_floor) for each in project.archetypes[1].more_ranges] == [(4, 7), (8, 9)]


@given(strategies.floor_project_data())
def test_tiers_can_be_dropped_once_their_values_are_written_out(data):
    before = Project.from_data(data)
    after = edits.drop_tiers(edits.write_out_inherited(before))
    assert all("tier" not in each.to_data() for each in after.archetypes)
    assert [resolved(after, each) for each in after.archetypes] == [
        resolved(before, each) for each in before.archetypes
    ]


def test_the_odds_follow_an_edit_and_the_old_project_keeps_its_own():
    heavier = edits.set_field(PROJECT, ["orc"], ("spawn_weight",), 3)
    assert [floor_odds(project, 2).odds["orc"] for project in (PROJECT, heavier, PROJECT)] == [0.5, 0.75, 0.5]
