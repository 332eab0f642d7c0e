"""Comparing and merging games of several levels and modes."""

import random

import pytest

from spawnwright.analysis.teamwork.changes import changes_between, shown_at
from spawnwright.analysis.teamwork.conflict import Referee
from spawnwright.analysis.teamwork.disputes import settled
from spawnwright.analysis.teamwork.merge import merge_projects
from spawnwright.analysis.teamwork.target_modes import with_first_mode_named
from spawnwright.edits import levels
from spawnwright.edits.nights.nights import insert_night
from spawnwright.edits.records import insert
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.edits.roster.tags import rename_tag
from spawnwright.edits.siege.players import delete_player, rename_player
from spawnwright.edits.siege.towers import delete_tower, rename_tower
from spawnwright.edits.tables import rename_table
from tests.whole_game import night, whole_game

BASE = whole_game()


def within(level, edit, mode="normal"):
    return lambda project: edit(project.showing(level, mode))


def put(level, place, value):
    return within(level, lambda project: project.with_value(place, value))


def add(level, place, value, mode="normal"):
    return within(level, lambda project: insert(project, place, None, value), mode)


def both(first, second):
    return lambda project: second(first(project))


def new_uses(project):
    """Of every kind of name, in the second level."""
    steps = [{"spawn": "rat", "stats": {"armour": 5}}, {"draw": 2, "table": "cave", "required_tags": ["beast"]}]
    project = add("pass", ("nights",), {"groups": [{"steps": steps}]})(project)
    project = add("pass", ("players", 0, "builds"), {"action": "tower", "tower": "arrow", "x": 1, "y": 0})(project)
    return add("pass", ("targets",), {"player": "ann", "night": 1, "max": 0.9}, "hard")(project)


NEW_TARGET = add("pass", ("targets",), {"player": "bob", "night": 3, "min": 0.1})
# The second of each pair also applies after the first, which gives the expected merge.
APART = {
    "the same night of two levels": (put("meadow", ("nights", 0, "bonus"), 5), put("pass", ("nights", 0, "bonus"), 9)),
    "their gold": (put("meadow", ("siege", "starting_gold"), 5), put("pass", ("siege", "starting_gold"), 9)),
    "a target and an inserted night": (NEW_TARGET, within("pass", lambda each: insert_night(each, 0))),
    "a night inserted in another level": (NEW_TARGET, within("meadow", lambda each: insert_night(each, 0))),
    "archetype": (new_uses, lambda each: rename_archetype(each, "rat", "mouse")),
    "tower": (new_uses, lambda each: rename_tower(each, 0, "bow")),
    "tag": (new_uses, lambda each: rename_tag(each, "beast", "animal")),
    "stat": (new_uses, lambda each: rename_stat(each, "armour", "shell")),
    "table": (new_uses, lambda each: rename_table(each, "cave", "den")),
    "player": (new_uses, lambda each: rename_player(each, 0, "amy")),
    "level": (new_uses, within("pass", lambda each: levels.update_level(each, id="gap", name="The gap"))),
    "edited level": (
        new_uses,
        both(put("pass", ("nights", 0, "bonus"), 9), lambda each: levels.update_level(each, id="gap")),
    ),
    "mode": (new_uses, within("pass", lambda each: levels.update_mode(each, id="brutal"), "hard")),
    "first mode": (NEW_TARGET, lambda each: levels.update_mode(each.showing(None, None), id="usual")),
    "moved level": (new_uses, within("pass", lambda each: levels.move_level(each, 0))),
    "moved mode": (NEW_TARGET, within("pass", lambda each: levels.move_mode(each, 0), "hard")),
    "deleted level": (new_uses, within("meadow", levels.delete_level)),
    "copied level": (within("pass", levels.duplicate_level), lambda each: rename_tower(each, 2, "bomb")),
    "two fields of a mode": (
        within("pass", lambda each: levels.update_mode(each, count=2), "hard"),
        within("pass", lambda each: levels.set_mode_factor(each, "gold", 0.5), "hard"),
    ),
}


@pytest.mark.parametrize("case", APART)
def test_edits_that_are_apart_merge_from_either_side(case):
    first, second = APART[case]
    for ours, theirs in ((first, second), (second, first)):
        merged = merge_projects(BASE, ours(BASE), theirs(BASE))
        assert merged.conflicts == []
        assert with_first_mode_named(merged.project.game) == with_first_mode_named(second(first(BASE)).game)


CLASHES = {
    "level pass, night 1, bonus": (put("pass", ("nights", 0, "bonus"), 5), put("pass", ("nights", 0, "bonus"), 9)),
    "level pass, player ann, build 1, x": tuple(put("pass", ("players", 0, "builds", 0, "x"), x) for x in (1, 2)),
    "level pass, siege rules, hearts": tuple(put("pass", ("siege", "hearts"), hearts) for hearts in (1, 2)),
    "level pass": (within("pass", levels.delete_level), put("pass", ("nights", 0, "bonus"), 9)),
    "mode hard, count": tuple(within("pass", lambda p, n=n: levels.update_mode(p, count=n), "hard") for n in (2, 3)),
}


@pytest.mark.parametrize("where", CLASHES)
def test_a_clash_names_its_level_and_the_rest_merges(where):
    elsewhere = put("meadow", ("nights", 1, "notes"), "ours")
    for ours, theirs in (CLASHES[where], CLASHES[where][::-1]):
        sides = elsewhere(ours(BASE)), theirs(BASE)
        for side, edit in (("ours", ours), ("theirs", theirs)):
            merged = merge_projects(BASE, *sides, Referee(otherwise=side))
            assert [conflict.spot.text for conflict in merged.conflicts] == [where]
            assert merged.project.game == elsewhere(edit(BASE)).game


@pytest.mark.parametrize(
    ("where", "removal", "use"),
    [
        ("archetype bat", lambda each: delete_archetypes(each, ["bat"]), add("meadow", ("nights",), night("bat", 1))),
        (
            "tower ballista",
            lambda each: delete_tower(each, 1),
            within("meadow", lambda each: levels.set_level_towers(each, ["ballista"])),
        ),
        ("player ann", lambda each: delete_player(each, 0), put("pass", ("players", 0, "builds", 0, "x"), 1)),
        (
            "mode hard",
            within("pass", levels.delete_mode, "hard"),
            add("meadow", ("targets",), {"player": "bob", "night": 1}, "hard"),
        ),
    ],
)
def test_a_use_in_any_level_of_what_was_removed_is_a_conflict(where, removal, use):
    kind, name = where.split()
    for keeps in (True, False):
        merged = merge_projects(BASE, use(BASE), removal(BASE), Referee(otherwise="ours" if keeps else "theirs"))
        assert [conflict.spot.text for conflict in merged.conflicts] == [where]
        game = merged.project.game
        assert (name in [each.id for each in getattr(game, f"{kind}s")]) == keeps
        if kind == "player":
            assert [level.builds for level in game.levels] == [
                level.builds if keeps else {} for level in use(BASE).game.levels
            ]
        if kind == "mode" and not keeps:
            assert game == removal(BASE).game


def test_two_new_levels_with_one_id_can_both_stay():
    ours, theirs = (levels.add_level(BASE).changed(nights=[night(name, 1)]) for name in ("rat", "bat"))
    (conflict,) = merge_projects(BASE, ours, theirs).conflicts
    assert (conflict.spot.text, conflict.allows_both) == ("level level_3", True)
    assert conflict.text_of(BASE.game.levels[1]) == "pass: a map of 9×3, 3 nights"
    game = merge_projects(BASE, ours, theirs, Referee(choices={conflict.key: "both"})).project.game
    assert [level.nights for level in game.levels[2:]] == [ours.nights, theirs.nights]


def test_an_edit_never_lands_on_a_level_that_took_the_id_or_the_place():
    def named(level, new):
        return within(level, lambda each: levels.update_level(each, id=new))

    edited = put("pass", ("nights", 0, "notes"), "bats")(BASE)
    swapped = named("spare", "pass")(named("pass", "meadow")(named("meadow", "spare")(BASE)))
    game = merge_projects(BASE, swapped, edited).project.game
    assert [(level.id, level.nights[0].notes) for level in game.levels] == [("pass", ""), ("meadow", "bats")]
    replaced = within("pass", levels.delete_level)(levels.duplicate_level(BASE))
    assert [conflict.spot.text for conflict in merge_projects(BASE, replaced, edited).conflicts] == ["level pass"]


@pytest.mark.parametrize("seed", range(15))
def test_two_designers_on_two_levels_never_conflict(seed):
    rng = random.Random(seed)

    def work(level):
        edits = [
            within(level, lambda each: insert_night(each, 1)),
            within(level, lambda each: each.changed(nights=each.nights[::-1])),
            within(level, lambda each: levels.set_level_towers(each, ["arrow"])),
            within(level, lambda each: levels.update_level(each, notes=level)),
            add(level, ("nights",), night("bat", rng.randint(1, 9))),
            add(level, ("players", 1, "builds"), {"action": "wall", "x": rng.randint(1, 7), "y": 0}),
            add(level, ("targets",), {"player": "bob", "night": 1}, "hard"),
            put(level, ("players", 0, "builds"), ()),
            put(level, ("campaign", "nights"), rng.randint(5, 9)),
        ]
        chosen = rng.sample(edits, 4)
        return both(both(*chosen[:2]), both(*chosen[2:]))

    ours, theirs = work("meadow"), work("pass")
    merged = merge_projects(BASE, ours(BASE), theirs(BASE))
    assert merged.conflicts == []
    assert merged.project.game == theirs(ours(BASE)).game


def test_the_two_sides_of_markers_are_offered_level_by_level():
    other = put("pass", ("players", 0, "builds", 0, "x"), 1)(put("meadow", ("nights", 0, "bonus"), 5)(BASE))
    referee = Referee(otherwise="theirs")
    assert settled(BASE, other, BASE, referee).game == other.game
    assert [each.spot.text for each in referee.conflicts] == [
        "level meadow, night 1, bonus",
        "level pass, player ann, build 1, x",
    ]


@pytest.mark.parametrize(
    ("edit", "where", "shown", "place"),
    [
        (
            put("pass", ("nights", 1, "bonus"), 5),
            "level pass, night 2, bonus",
            ("pass", "normal"),
            ("nights", 1, "bonus"),
        ),
        (
            put("pass", ("players", 0, "builds", 0, "x"), 1),
            "level pass, player ann, build 1, x",
            ("pass", "normal"),
            ("players", 0, "builds", 0, "x"),
        ),
        (
            within("pass", lambda each: each.with_value(("targets", 0, "max"), 0.4), "hard"),
            "level pass, target 'ann wins night 3' in mode hard, at most",
            ("pass", "hard"),
            ("targets", 0, "max"),
        ),
        (
            put("meadow", ("targets", 1, "max"), 0.4),
            "target 'a wanderer within 50 turns', at most",
            ("meadow", "normal"),
            ("targets", 1, "max"),
        ),
        (
            within("pass", lambda each: levels.update_level(each, id="gap")),
            "level gap, id",
            ("gap", "normal"),
            ("levels", 1, "id"),
        ),
        (
            within("pass", lambda each: levels.update_mode(each, count=2), "hard"),
            "mode hard, count",
            ("meadow", "hard"),
            ("modes", 1, "count"),
        ),
        (within("pass", levels.delete_level), "level pass", ("meadow", "normal"), ("levels", 0)),
        (
            within("pass", lambda each: levels.move_mode(each, 0), "hard"),
            "mode hard, position",
            ("meadow", "hard"),
            ("modes", 0),
        ),
        (levels.add_level, "level level_3", ("level_3", "normal"), ("levels", 2)),
    ],
)
def test_a_change_names_its_level_and_leads_there(edit, where, shown, place):
    new = edit(BASE).showing(None, None)
    (change,) = changes_between(BASE, new)
    project, found = shown_at(change, new)
    assert (change.where, project.ids, found) == (where, shown, place)
