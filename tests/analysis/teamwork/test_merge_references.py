"""Whatever refers to a night, a portal or a name still means the same one after a merge of the editor's own edits."""

import random
from functools import partial, reduce
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.edits.nights.nights import delete_night, insert_night, move_night, update_night
from spawnwright.edits.records import insert, put, update
from spawnwright.edits.roster.archetypes import rename_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.edits.roster.tags import rename_tag
from spawnwright.edits.siege.players import rename_player
from spawnwright.edits.siege.towers import rename_tower
from spawnwright.edits.tables import rename_pack, rename_table
from spawnwright.model.nights import Night
from spawnwright.model.targets import WinRateTarget
from tests.support import project_of

CONTENT = Path(__file__).parents[3] / "content"


def night(name, spawn="rat", count=1):
    return Night.from_data({"name": name, "groups": [{"steps": [{"spawn": spawn, "count": count}]}]})


def cleanly(base, one, other):
    """The merge, which must be the same from either side."""
    merged = merge_projects(base, one, other)
    assert merged.conflicts == []
    assert merge_projects(base, other, one) == merged
    return merged.project


def places(base, one, other):
    found = [
        [each.spot.text for each in merge_projects(base, *sides).conflicts] for sides in ((one, other), (other, one))
    ]
    assert found[0] == found[1]
    return found[0]


@pytest.fixture(scope="module")
def crossroads():
    return load_project(CONTENT / "crossroads.spawn.json")


def test_both_sides_insert_a_night(crossroads):
    merged = cleanly(crossroads, insert_night(crossroads, 3, night("A")), insert_night(crossroads, 17, night("B")))
    assert merged.night_count == 32
    assert (merged.night(4).name, merged.night(19).name) == ("A", "B")
    assert [each.night for each in merged.targets] == [
        each.night + (each.night > 3) + (each.night > 17) for each in crossroads.targets
    ]


@pytest.mark.parametrize("sample", ["crossroads", "long-siege", "starter"])
def test_an_inserted_night_is_one_change(sample):
    old = load_project(CONTENT / f"{sample}.spawn.json")
    changes = changes_between(old, insert_night(old, 2, night("A")))
    assert [change.cells[0].removeprefix("level crossroads, ") for change in changes] == ["night 3 (A) (added)"]


@pytest.mark.parametrize("rearrange", [partial(insert_night, index=0), partial(move_night, old=0, new=3)])
def test_an_edited_band_stays_with_its_night(rearrange):
    targets = [{"player": "ann", "night": number, "min": 0.5} for number in range(1, 6)]
    base = project_of(nights=[night(name) for name in "ABCDE"], targets=targets)
    for index, name in enumerate("ABCDE"):
        merged = cleanly(base, rearrange(base), update(base, ("targets", index), min=0.9))
        assert [merged.night(each.night).name for each in merged.targets if each.min == 0.9] == [name]
        assert len(merged.targets) == 5


@pytest.mark.parametrize("new", [None, night("New"), night("", "bat", 4)])
def test_a_note_does_not_land_on_the_night_that_replaced_its_own(new):
    base = project_of(nights=[night("", count=count) for count in (3, 5, 8)])
    replaced = insert_night(delete_night(base, 1), 1, new)
    assert places(base, replaced, update_night(base, 1, locked=True, notes="Keep")) == ["night 2"]


def test_a_samples_night_replaced_by_a_copy_of_another_is_a_conflict_with_its_notes(crossroads):
    for index in range(0, 30, 4):
        replaced = insert_night(delete_night(crossroads, index), index, crossroads.night(2))
        assert places(crossroads, replaced, update_night(crossroads, index, locked=True, notes="Keep")), index


def test_a_night_written_in_a_lengthened_campaign_is_no_insertion():
    base = project_of(campaign={"nights": 10})
    longer = update_night(put(base, ("campaign", "nights"), 15), 2, name="A")
    assert cleanly(base, longer, update_night(base, 6, name="B")) == update_night(longer, 6, name="B")


@pytest.mark.parametrize(
    ("place", "where"),
    [
        (("players", 0, "builds", 0), "player ann, build 1, from night"),
        (("campaign", "rules", 0), "campaign, rule 1, from night"),
    ],
)
def test_a_start_on_a_night_that_the_other_side_renumbered_is_a_conflict(place, where):
    players = [{"id": "ann", "builds": [{"action": "wall", "x": 1, "y": 1}]}]
    base = project_of(nights=[night(name) for name in "ABC"], players=players, campaign={"rules": [{}]})
    inserted = insert_night(base, 1, night("New"))
    later = update(base, place, from_night=3)
    assert places(base, inserted, later) == [where]
    assert merge_projects(base, inserted, later).project.at(place).from_night == 4
    assert merge_projects(base, later, inserted).project.at(place).from_night == 3


def test_a_group_follows_its_portal_when_both_sides_remove_another():
    def version(rows, portal):
        return project_of(map={"portals": [[0, y] for y in rows]}, nights=[{"groups": [{"portal": portal}]}])

    assert cleanly(version([1, 2, 3], 3), version([2, 3], 2), version([1, 3], 2)) == version([3], 1)


def rearranged(project, homes, rng, side):
    """After a few of the editor's edits. `homes` names the nights in order, and each target notes its night's name."""
    homes = list(homes)
    for turn in range(rng.randint(1, 3)):
        at = rng.randrange(len(homes))
        mark = f"{side} {turn}"
        action = rng.choice(["insert", "insert", "delete", "move", "band", "target", "lock"])
        if action == "insert":
            project = insert_night(project, at, night(mark, mark))
            homes.insert(at, mark)
        elif action == "delete":
            project = delete_night(project, at)
            del homes[at]
        elif action == "move" and project.night(at + 1).name:
            to = rng.randrange(len(homes))
            project = move_night(project, at, to)
            homes.insert(to, homes.pop(at))
        elif action == "band":
            project = update(project, ("targets", rng.randrange(len(project.targets))), max=rng.random())
        elif action == "target":
            project = insert(project, ("targets",), None, WinRateTarget(player=mark, night=at + 1, home=homes[at]))
        elif action == "lock" and project.night(at + 1).name:
            project = update_night(project, at, locked=True)
    return project


@pytest.mark.parametrize("written", [1, 0.4])
def test_every_target_stays_on_the_night_it_was_set_for(written):
    clean = 0
    for seed in range(80):
        rng = random.Random(seed)
        homes = [f"night {number}" for number in range(1, 11)]
        targets = [{"player": "ann", "night": at + 1, "min": at / 20, "home": home} for at, home in enumerate(homes)]
        base = project_of(campaign={"nights": 10}, targets=targets)
        for index, home in enumerate(homes):
            if rng.random() < written:
                base = update_night(base, index, **night(home, home).given())
        sides = [rearranged(base, homes, rng, side) for side in ("ours", "theirs")]
        merged, conflicts = merge_projects(base, *sides)

        named = {each.name for version in (base, *sides) for each in version.nights}
        numbers = {(each.home, each.night) for each in merged.targets}
        assert len(numbers) == len({home for home, _ in numbers}) == len({number for _, number in numbers}), seed
        for home, number in numbers:
            assert merged.night(number).name == (home if home in named else ""), seed
        if not conflicts:
            clean += 1
            was, ours, theirs, now = ({(t.player, t.home) for t in each.targets} for each in (base, *sides, merged))
            assert now == (ours & theirs) | (ours - was) | (theirs - was), seed
    assert clean > 50


NAMED = {
    "packs": [{"id": "gang", "members": [{"archetype": "rat"}]}],
    "tables": [{"id": "lair", "entries": [{"pack": "gang"}]}],
    "towers": [{"id": "bow", "cost": 9}],
    "players": [{"id": "ann", "skill": 0.5}],
    "campaign": {"nights": 2},
    "room_bonuses": [],
}


def with_new_uses(project):
    data = project.to_data()
    added = {
        "archetypes": {"id": "wolf", "tags": ["beast"], "stats": {"xp": 7}},
        "tables": {"id": "den", "entries": [{"archetype": "rat"}, {"pack": "gang"}, {"table": "lair"}]},
        "players": {"id": "bo", "limits": {"bow": 2}, "priority_tags": ["beast"]},
        "targets": {"player": "ann", "night": 2, "min": 0.5},
    }
    data = reduce(lambda whole, part: whole | {part: (*whole.get(part, ()), added[part])}, added, data)
    return project.from_data(data | {"siege": {"hit": "damage - xp"}})


@pytest.mark.parametrize(
    "rename",
    [
        partial(rename_stat, old="xp", new="worth"),
        partial(rename_tag, old="beast", new="animal"),
        partial(rename_tag, old="beast", new="wild"),
        partial(rename_archetype, old="rat", new="mouse"),
        partial(rename_pack, old="gang", new="mob"),
        partial(rename_table, old="lair", new="cave"),
        partial(rename_tower, index=0, new="archer"),
        partial(rename_player, index=0, new_id="anne"),
    ],
)
def test_a_rename_is_carried_through_the_other_sides_edits(rename):
    rat = {"id": "rat", "tags": ["beast"], "stats": {"xp": 1}}
    base = project_of(rat, {"id": "bat", "tags": ["beast"]}, {"id": "elf", "tags": ["wild"]}, **NAMED)
    assert cleanly(base, rename(base), with_new_uses(base)) == rename(with_new_uses(base))


def test_a_merge_of_tags_that_looks_like_a_removal_is_a_conflict():
    base = project_of({"id": "rat", "tags": ["beast", "wild"]}, **NAMED)
    assert places(base, rename_tag(base, "beast", "wild"), with_new_uses(base)) == ["tag beast"]


def test_two_new_names_for_one_stat_are_a_conflict():
    base = project_of({"id": "rat", "stats": {"xp": 1}})
    ours, theirs = (rename_stat(base, "xp", new) for new in ("worth", "score"))
    assert places(base, ours, theirs) == ["stat xp"]
    assert merge_projects(base, ours, theirs).project == ours


def test_a_rename_against_a_removal_is_a_conflict():
    base = project_of({"id": "rat", "tier": 1})
    assert merge_projects(base, rename_archetype(base, "rat", "mouse"), project_of()).conflicts
