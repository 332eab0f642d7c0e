"""Renames and deletions carry through every use."""

import json

import pytest

from spawnwright import Project, floor_odds
from spawnwright.edits.nights.nights import delete_night, insert_night, move_night
from spawnwright.edits.roster.archetypes import delete_archetypes, redirect_uses, rename_archetype, uses_of
from spawnwright.edits.roster.tags import delete_tag, rename_tag
from spawnwright.edits.siege.players import delete_player, rename_player
from spawnwright.model.errors import MalformedError
from tests.support import project_of

STEPS = [
    {"spawn": "rat"},
    {"repeat": 2, "steps": [{"spawn": "rat"}, {"spawn": "orc"}, {"spawn": "rat"}]},
    {"draw": 1, "required_tags": ["furry"]},
    {"repeat": 2, "steps": [{"draw": 1, "excluded_tags": ["furry", "big"]}]},
]
PROJECT = project_of(
    {"id": "rat", "tags": ["furry"]},
    {"id": "orc", "tags": ["furry", "big"]},
    {"id": "imp"},
    tags=[{"name": "furry", "description": "Has fur."}, {"name": "big", "description": "Is large."}],
    room_bonuses=[{"room": "lair", "tags": ["furry"]}],
    packs=[{"id": "band", "members": [{"archetype": "rat"}, {"archetype": "orc"}, {"archetype": "rat"}]}],
    wanderers={"required_tags": ["furry"]},
    nights=[{"name": "A", "plan": {"rat": 5, "orc": 2}, "groups": [{"steps": STEPS}]}, {"name": "B"}, {"name": "C"}],
    players=[{"id": "ann", "priority_tags": ["big", "furry"]}, {"id": "bob"}],
    targets=[
        {"archetype": "rat", "floor": 1},
        {"tag": "furry", "floor": 1},
        {"player": "ann", "night": 1},
        {"player": "bob", "night": 2},
        {"player": "ann", "night": 3},
    ],
)


def text(project):
    return json.dumps(project.to_data())


@pytest.mark.parametrize(
    ("rename", "subject", "old"),
    [(rename_archetype, "rat", "rat"), (rename_tag, "furry", "furry"), (rename_player, 0, "ann")],
)
def test_a_rename_is_a_search_and_replace(rename, subject, old):
    assert rename(PROJECT, subject, " new ") == Project.from_data(
        json.loads(text(PROJECT).replace(f'"{old}"', '"new"'))
    )
    assert rename(PROJECT, subject, old) is PROJECT


@pytest.mark.parametrize(
    ("rename", "subject", "new"),
    [
        (rename_archetype, "rat", "orc"),
        (rename_archetype, "rat", ""),
        (rename_tag, "big", "a,b"),
        (rename_player, 0, "bob"),
    ],
)
def test_a_taken_or_malformed_name_is_refused(rename, subject, new):
    with pytest.raises(MalformedError):
        rename(PROJECT, subject, new)


def test_a_rename_shares_what_it_leaves_alone():
    renamed = rename_archetype(PROJECT, "rat", "mouse")
    assert renamed.archetypes[1] is PROJECT.archetypes[1] and renamed.nights[1] is PROJECT.nights[1]
    assert renamed.players is PROJECT.players


def test_deleting_an_archetype_takes_its_uses_and_nothing_else():
    assert len(uses_of(PROJECT, ["rat"])) == 7
    left = delete_archetypes(PROJECT, ["rat"])
    assert '"rat"' not in text(left)
    assert (text(left).count('"orc"'), len(left.targets), len(left.nights[0].groups[0].steps)) == (4, 4, 3)
    assert '"orc"' not in text(delete_archetypes(PROJECT, ["orc", "rat"]))


def test_redirecting_adds_plans_together():
    assert redirect_uses(PROJECT, "rat", "orc").nights[0].plan == {"orc": 7}


def test_deleting_a_tag_takes_its_uses_and_nothing_else():
    left = delete_tag(PROJECT, "furry")
    assert ('"furry"' in text(left), text(left).count('"big"'), len(left.targets)) == (False, 4, 4)


def test_renaming_onto_a_tag_merges_the_two():
    merged = rename_tag(PROJECT, "furry", "big")
    assert [archetype.tags for archetype in merged.archetypes] == [("big",), ("big",), ()]
    assert [(tag.name, tag.description) for tag in merged.tags] == [("big", "Is large.")]
    assert '"furry"' not in text(merged)


def test_renaming_a_tag_keeps_its_standard_room_bonus():
    renamed = rename_tag(
        project_of({"id": "a", "tags": ["undead"]}, {"id": "b", "spawn_weight": 2.5}), "undead", "risen"
    )
    assert floor_odds(renamed, 1, room="graveyard").odds == {"a": 0.5, "b": 0.5}


def test_deleting_a_player_takes_the_players_targets():
    left = delete_player(PROJECT, 0)
    assert ('"ann"' in text(left), text(left).count('"bob"'), len(left.targets)) == (False, 2, 3)


@pytest.mark.parametrize(
    ("project", "names", "targeted"),
    [
        (insert_night(PROJECT, 1), ["A", "", "B", "C"], "ABC"),
        (delete_night(PROJECT, 1), ["A", "C"], "AC"),
        (move_night(PROJECT, 0, 2), ["B", "C", "A"], "ABC"),
    ],
)
def test_targets_follow_their_nights(project, names, targeted):
    assert [night.name for night in project.nights] == names
    assert "".join(project.nights[target.night - 1].name for target in project.targets[2:]) == targeted
