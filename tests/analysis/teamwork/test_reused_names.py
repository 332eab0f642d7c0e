"""An id that changes hands, or a room or a role that is retyped, never misleads the other side's edits."""

import random

import pytest

from spawnwright.analysis.teamwork.conflict import Referee
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.edits.records import insert, put
from spawnwright.edits.roster.archetypes import rename_archetype
from spawnwright.edits.tables import rename_pack
from spawnwright.model.archetype import Archetype
from tests.support import project_of

RAT = {"id": "rat", "tier": 1, "stats": {"hp": 2, "speed": 3}}
OGRE = {"id": "ogre", "tier": 3, "stats": {"hp": 40, "speed": 1}}
BAT = {"id": "rat", "tier": 2, "stats": {"hp": 2, "speed": 9}}
BASE = project_of(RAT, OGRE)
NOTED = put(BASE, ("archetypes", 0, "notes"), "small")
USED = BASE.changed(packs=[{"id": "nest", "members": [{"archetype": "rat"}]}])


def swap(project, rename, one, other):
    return rename(rename(rename(project, one, "spare"), other, one), "spare", other)


SWAPPED = swap(BASE, rename_archetype, "rat", "ogre")
REUSED = insert(rename_archetype(BASE, "rat", "mouse"), ("archetypes",), None, Archetype.from_data(BAT))


def settled(base, one, other, where, winner):
    """The merge, from either side, when the one conflict goes the way of `winner`."""
    results = []
    for ours, theirs in ((one, other), (other, one)):
        merged = merge_projects(base, ours, theirs, Referee(otherwise="ours" if ours is winner else "theirs"))
        assert [each.spot.text for each in merged.conflicts] == [where]
        results.append(merged.project)
    return results


def notes(project):
    return {each.id: (each.tier, each.notes) for each in project.archetypes}


@pytest.mark.parametrize(
    ("changed", "its_way", "other_way"),
    [
        (SWAPPED, {"ogre": (1, "small"), "rat": (3, "")}, {"rat": (1, "small"), "ogre": (3, "")}),
        (
            REUSED,
            {"mouse": (1, "small"), "ogre": (3, ""), "rat": (2, "")},
            {"rat": (1, "small"), "ogre": (3, ""), "mouse": (2, "")},
        ),
        (project_of(OGRE, BAT), {"ogre": (3, ""), "rat": (2, "")}, {"ogre": (3, ""), "rat": (1, "small")}),
    ],
    ids=["swapped", "renamed and reused", "removed and reused"],
)
def test_an_edit_never_lands_on_the_record_that_took_the_id(changed, its_way, other_way):
    for winner, expected in ((changed, its_way), (NOTED, other_way)):
        assert list(map(notes, settled(BASE, changed, NOTED, "archetype rat", winner))) == [expected] * 2


@pytest.mark.parametrize(("changed", "heir"), [(SWAPPED, "ogre"), (REUSED, "mouse")])
def test_a_new_use_follows_the_record(changed, heir):
    for merged in settled(BASE, changed, USED, "archetype rat", changed):
        assert merged.packs[0].members[0].archetype == heir


def test_an_id_taken_over_from_a_removed_record_is_a_conflict():
    changed = project_of(OGRE | {"id": "rat"})
    for merged in settled(BASE, changed, NOTED, "archetype rat", changed):
        assert notes(merged) == {"rat": (3, "")}


def test_swapped_packs_are_a_conflict():
    base = BASE.changed(packs=[{"id": name, "members": [{"archetype": name}]} for name in ("rat", "ogre")])
    changed = swap(base, rename_pack, "rat", "ogre")
    for merged in settled(base, changed, put(base, ("packs", 0, "weight"), 7), "pack rat", changed):
        assert [(pack.id, pack.members[0].archetype) for pack in merged.packs if pack.weight == 7] == [("ogre", "rat")]


def test_a_swap_that_the_other_side_does_not_touch_is_clean():
    assert merge_projects(BASE, SWAPPED, BASE.changed(floors=4)) == (SWAPPED.changed(floors=4), [])


def guard(name, room="vault", role="Keeper"):
    return {"id": name, "role": role, "spawn_conditions": {"required_room_tag": room}}


def guarded(*more, room="vault", role="Keeper"):
    return project_of(guard("imp", room, role), *more, room_bonuses=[{"room": room, "roles": [role], "bonus": 1}])


@pytest.mark.parametrize(("retyped", "where"), [({"room": "safe"}, "room vault"), ({"role": "Warden"}, "role Keeper")])
def test_a_retyped_room_or_role_against_a_new_use_is_a_conflict(retyped, where):
    changed = guarded(**retyped)
    expected = guarded(guard("orc", **retyped), **retyped)
    assert settled(guarded(), changed, guarded(guard("orc")), where, changed) == [expected] * 2
    assert merge_projects(guarded(), changed, guarded(RAT)) == (guarded(RAT, **retyped), [])


def test_a_role_that_only_a_default_rule_still_names_counts_as_retyped():
    base = project_of({"id": "orc", "role": "Brute"})
    changed = project_of({"id": "orc", "role": "Tank"})
    ruled = base.changed(room_bonuses=[*base.room_bonuses, {"room": "pit", "roles": ["Brute"], "bonus": 2}])
    for merged in settled(base, changed, ruled, "role Brute", changed):
        assert merged.room_bonuses[-1].roles == ("Tank",)


@pytest.mark.parametrize("seed", range(30))
def test_notes_stay_with_their_records_however_the_ids_are_shuffled(seed):
    rng = random.Random(seed)
    names = ["a", "b", "c", "d", "e"]
    base = project_of(*({"id": name, "stats": {"hp": at + 1, "xp": at, "speed": 1}} for at, name in enumerate(names)))
    shuffled = noted = base
    for _ in range(3):
        shuffled = swap(shuffled, rename_archetype, *rng.sample(names, 2))
    for at in rng.sample(range(5), 3):
        noted = put(noted, ("archetypes", at, "notes"), f"xp {at}")
    for winner in ("ours", "theirs"):
        merged = merge_projects(base, shuffled, noted, Referee(otherwise=winner)).project
        assert {each.stats["xp"]: each.notes for each in merged.archetypes} == {
            each.stats["xp"]: each.notes for each in noted.archetypes
        }
