"""The three-way merge, on edits whose outcome is worked out by hand, and on any projects."""

import copy

import pytest
from hypothesis import given, settings

from spawnwright import Project
from spawnwright.analysis.teamwork.changes import changes_between
from spawnwright.analysis.teamwork.conflict import Referee
from spawnwright.analysis.teamwork.merge import merge_projects
from tests.strategies import projects


def night(*steps):
    return {"groups": [{"steps": [{"spawn": name, "count": count} for name, count in steps]}]}


BASE = {
    "format_version": 2,
    "studio": {"build": 1, "owner": "design"},
    "archetypes": [
        {"id": "rat", "stats": {"hp": 2}, "tags": ["beast"]},
        {"id": "orc", "stats": {"hp": 9, "gold": 4}, "role": "Brute"},
        {"id": "imp", "spawn_weight": 3},
    ],
    "room_bonuses": [],
    "towers": [{"id": "bow"}],
    "tables": [{"id": "lair", "entries": [{"archetype": "rat"}, {"archetype": "orc"}]}],
    "nights": [night(("rat", 3)), night(("rat", 5), ("orc", 1)), night(("orc", 4))],
    "campaign": {"nights": 9, "rules": [{"steps": [{"spawn": "rat"}]}]},
    "map": {
        "terrain": ["....."] * 4,
        "portals": [[0, 0], [0, 2]],
        "routes": [None, [[0, 2], [4, 2]]],
        "princess": [4, 2],
    },
    "players": [{"id": "ann", "builds": [{"action": "wall", "x": 1, "y": 1}, {"action": "pit", "x": 2, "y": 3}]}],
    "targets": [{"player": "ann", "night": 3, "min": 0.5}],
}
UNWRITTEN = {"bonus": None, "hp_factor": None}
STEPS = "nights.1.groups.0.steps"


def at(data, path):
    for key in filter(None, path.split(".")):
        data = data[int(key) if isinstance(data, list) else key]
    return data


def put(path, **values):
    return lambda data: at(data, path).update(values)


def add(path, value, index=99):
    return lambda data: at(data, path).insert(index, value)


def drop(path, index):
    return lambda data: at(data, path).pop(index)


def move(path, old, new):
    return lambda data: at(data, path).insert(new, at(data, path).pop(old))


def paint(x, y, ground):
    def edit(data):
        rows = data["map"]["terrain"]
        rows[y] = rows[y][:x] + ground + rows[y][x + 1 :]

    return edit


def write_night(number, bonus):
    def edit(data):
        data["nights"] += [UNWRITTEN] * (number - len(data["nights"]))
        data["nights"][number - 1] = {"bonus": bonus}

    return edit


def both(*edits):
    return lambda data: [edit(data) for edit in edits]


def edited(*edits):
    data = copy.deepcopy(BASE)
    both(*edits)(data)
    return Project.from_data(data)


# The second of each pair also applies after the first, which gives the expected merge.
APART = {
    "fields": (put("archetypes.1.stats", hp=12), put("archetypes.1.stats", gold=7)),
    "own keys": (put("studio", build=True), put("studio", owner="art")),
    "tags": (add("archetypes.0.tags", "small"), drop("archetypes.0.tags", 0)),
    "moved archetype": (put("archetypes.0", role="Pest"), move("archetypes", 0, 2)),
    "renamed archetype": (put("archetypes.2", spawn_weight=4), put("archetypes.2", id="elf")),
    "tower": (put("towers.0", cost=40), put("towers.0", range=5)),
    "rule": (put("campaign.rules.0", every=2), put("campaign.rules.0.steps.0", count="n")),
    "entries": (put("tables.0.entries.1", weight=5), add("tables.0.entries", {"archetype": "imp"}, 0)),
    "inserted night": (put("nights.2", bonus=8), add("nights", night(("imp", 2)), 1)),
    "insertions apart": (add("nights", night(("imp", 9))), add("nights", night(("imp", 2)), 0)),
    "moved night": (put(f"{STEPS}.0", count=6), move("nights", 1, 0)),
    "insertion beside an edit": (put("nights.1", bonus=3), both(put(f"{STEPS}.0", count=6), add("nights", {}, 1))),
    "nights by rule": (write_night(6, 5), write_night(8, 7)),
    "steps": (put(f"{STEPS}.1", count=2), add(STEPS, {"pause": 2}, 1)),
    "builds": (put("players.0.builds.1", x=3), drop("players.0.builds", 0)),
    "targets": (put("targets.0", min=0.7), add("targets", {"turns": 50, "max": 0.4}, 0)),
    "one row": (paint(1, 1, "#"), paint(2, 1, "+")),
    "grown map": (paint(1, 1, "#"), add("map.terrain", ".....")),
    "route": (add("map.routes.1", [2, 3], 1), both(drop("map.portals", 0), drop("map.routes", 0))),
}


@pytest.mark.parametrize("case", APART)
def test_edits_that_are_apart_merge_from_either_side(case):
    first, second = APART[case]
    for ours, theirs in ((first, second), (second, first)):
        merged = merge_projects(edited(), edited(ours), edited(theirs))
        assert merged.conflicts == []
        assert merged.project.game.to_data() == edited(first, second).game.to_data()


CLASHES = {
    "archetype orc, stats, hp": (put("archetypes.1.stats", hp=12), put("archetypes.1.stats", hp=13)),
    "studio, build": (put("studio", build=True), put("studio", build=2)),
    "archetype imp": (put("archetypes.2", id="elf", role="Pest"), put("archetypes.2", spawn_weight=4)),
    "tower bow": (put("towers.0", id="gun"), put("towers.0", id="ray")),
    "archetype bat": (add("archetypes", {"id": "bat"}), add("archetypes", {"id": "bat", "tier": 1}, 0)),
    "archetypes": (move("archetypes", 0, 1), move("archetypes", 2, 1)),
    "night 4, group 1": (add("nights", night(("imp", 1))), add("nights", night(("imp", 2)))),
    "night 2": (add("nights", night(("imp", 1)), 1), add("nights", night(("imp", 2)), 1)),
    "campaign, nights": (put("campaign", nights=5), put("campaign", nights=12)),
    "night 2, group 1, step 2 (orc)": (drop(STEPS, 1), put(f"{STEPS}.1", count=2)),
    "target 'ann wins night 3'": (put("targets.0", night=1), put("targets.0", night=2)),
    "map, terrain, tile (1, 1)": (paint(1, 1, "#"), paint(1, 1, "=")),
    "map, terrain": (paint(1, 3, "#"), drop("map.terrain", 3)),
}


@pytest.mark.parametrize("where", CLASHES)
def test_a_clash_is_named_and_ours_stays_while_the_rest_merges(where):
    elsewhere = put("", name="Siege")
    for ours, theirs in (CLASHES[where], CLASHES[where][::-1]):
        merged = merge_projects(edited(), edited(ours), edited(theirs, elsewhere))
        assert [conflict.spot.text for conflict in merged.conflicts] == [where]
        assert merged.project == edited(ours, elsewhere)
        chosen = Referee(choices={merged.conflicts[0].key: "theirs"})
        project = merge_projects(edited(), edited(ours, elsewhere), edited(theirs), chosen).project
        assert {change.where for change in changes_between(project, edited(theirs, elsewhere))} <= {
            "archetype bat, position"  # their record takes the place of ours
        }


def test_a_rename_against_an_edit_tells_what_each_side_did():
    renamed, weighed = CLASHES["archetype imp"]
    (conflict,) = merge_projects(edited(), edited(renamed), edited(weighed)).conflicts
    assert conflict.lines(Referee().names) == [
        "archetype imp: ours renamed it to elf, and theirs changed it.",
        "  base: id imp, weight 3",
        "  ours: id: imp to elf; role: none to Pest",
        "  theirs: weight: 3 to 4",
    ]


def test_a_merge_that_would_be_malformed_keeps_ours():
    moved = put("map", portals=[[1, 0], [0, 2]])
    project, (conflict,) = merge_projects(edited(), edited(moved), edited(paint(1, 0, "#")))
    assert "portal 1 at (1, 0) would be on rock" in conflict.cause
    assert project == edited(moved)
    painted = edited(paint(1, 0, "#"))
    assert merge_projects(edited(), edited(moved), painted, Referee(otherwise="theirs")).project == painted


@pytest.mark.parametrize(
    ("where", "takes_away", "uses"),
    [
        ("archetype imp", drop("archetypes", 2), add(STEPS, {"spawn": "imp"})),
        ("table lair", drop("tables", 0), put("", wanderers={"table": "lair"})),
        ("tag beast", put("archetypes.0", tags=["animal"]), put("archetypes.2", tags=["beast"])),
        ("night 2", drop("nights", 1), add("targets", {"player": "ann", "night": 2, "min": 0.9})),
        ("map, portal 1", both(drop("map.portals", 0), drop("map.routes", 0)), put("nights.0.groups.0", portal=1)),
    ],
)
def test_a_use_of_what_the_other_side_took_away_is_a_conflict(where, takes_away, uses):
    for ours, theirs in ((takes_away, uses), (uses, takes_away)):
        conflicts = merge_projects(edited(), edited(ours), edited(theirs)).conflicts
        assert [conflict.spot.text for conflict in conflicts] == [where]


def test_what_ours_uses_is_not_removed():
    uses = add(STEPS, {"spawn": "imp"})
    assert merge_projects(edited(), edited(uses), edited(drop("archetypes", 2))).project == edited(uses)


def test_a_studios_key_in_version_1_does_not_become_a_field():
    base = {"format_version": 1, "archetypes": [{"id": "rat", "icon": 7}]}
    ours = {"format_version": 2, "archetypes": [{"id": "rat", "icon": "ghost", "own_keys": {"icon": 7}}]}
    theirs = {"format_version": 1, "archetypes": [{"id": "rat", "icon": 8}]}
    project, conflicts = merge_projects(*map(Project.from_data, (base, ours, theirs)))
    assert not conflicts
    assert project.to_data()["archetypes"] == ({"id": "rat", "icon": "ghost", "own_keys": {"icon": 8}},)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(projects(), projects())
def test_merging_with_an_unchanged_side_changes_nothing(base, other):
    assert merge_projects(base, other, base) == (other, [])
    assert merge_projects(base, base, other) == (other, [])
    assert merge_projects(base, other, other) == (other, [])
    assert bool(changes_between(base, other)) == (base != other)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(projects(), projects(), projects())
def test_any_merge_opens_and_a_conflict_is_one_from_either_side(base, ours, theirs):
    project, conflicts = merge_projects(base, ours, theirs)
    assert Project.from_file_data(project.game.to_data()) == project
    assert all(line for conflict in conflicts for line in conflict.lines(Referee().names))
    assert bool(conflicts) == bool(merge_projects(base, theirs, ours).conflicts)


@pytest.mark.parametrize(
    ("edit", "rows"),
    [
        (put("archetypes.1.stats", hp="9*n"), [("archetype orc, stats, hp", "9", "9*n")]),
        (put("archetypes.2", id="elf"), [("archetype elf, id", "imp", "elf")]),
        (move("archetypes", 2, 0), [("archetype imp, position", "3", "1")]),
        (put("studio", build=True), [("studio, build", "1", "yes")]),
        (put("targets.0", min=0.07), [("target 'ann wins night 3', at least", "50%", "7%")]),
        (add(STEPS, {"pause": 2}, 0), [("night 2, group 1, step 1 (added)", "—", "pause 2 s")]),
        (drop("tables.0.entries", 0), [("table lair, entry 1 (rat) (removed)", "archetype rat", "—")]),
        (paint(2, 1, "#"), [("map, terrain, 1 tile at (2, 1)", "open ground", "rock")]),
        (write_night(7, 5), [("night 7, bonus", "none", "5 gold"), ("night 7, hp factor", "none", "1×")]),
        (put("archetypes.0", spawn_weight=1), []),
    ],
)
def test_changes_are_told_in_the_designers_words(edit, rows):
    assert [change.cells for change in changes_between(edited(), edited(edit))] == rows
