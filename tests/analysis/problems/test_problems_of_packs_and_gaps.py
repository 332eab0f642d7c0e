"""Problems that count packs, and those of a named table's floors and entries."""

import random

import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.edits.fixes import apply_fix
from spawnwright.engine.dungeon.packs import pack_fits
from spawnwright.model.project import empty_project
from spawnwright.model.references import room_names
from spawnwright.storage.project.project_file import load_project, save_project
from tests.support import project_of

RAT = {"id": "rat"}
UNLISTED = {"id": "pup", "spawn_weight": 0}


def pack(name, *members, **fields):
    return {"id": name, "members": [{"archetype": each} for each in members], **fields}


def found(project):
    return [(problem.code, problem.where) for problem in design_problems(project)]


def message(project, where):
    return next(problem.message for problem in design_problems(project) if problem.where == where)


def test_a_floor_filled_by_packs_is_not_empty():
    project = project_of(UNLISTED, floors=3, packs=[pack("litter", "pup", max_floor=2)], pack_share=1)
    assert found(project) == [("empty-floor", "floor 3")]
    assert "the 60% of encounters" in message(project.changed(pack_share=0.4), "floors 1–2")


def test_variety_counts_packs():
    gone = [{"id": name, "spawn_max_floor": 1} for name in "ab"]
    packs = [pack(name, "rat", min_floor=2) for name in "pq"]
    assert found(project_of(RAT, *gone, floors=2)) == [("variety-drop", "floor 2")]
    assert found(project_of(RAT, *gone, floors=2, packs=packs, pack_share=2 / 3)) == []


def test_a_member_of_weight_0_is_explained_and_the_pack_gets_floors():
    project = project_of(RAT, UNLISTED, {"id": "wolf", "spawn_min_floor": 4}, packs=[pack("den", "wolf", "pup")])
    assert "only in the pack 'den'" in message(project, "archetype pup")
    assert "'pup' has weight 0" in message(project, "pack den")
    fix = design_problems(project)[-1].fix
    fixed = apply_fix(project, fix.edit, fix.arguments)
    assert (fix.label, found(fixed)) == ("Give it floors 4–10", [("lone-pack", "floors 4–10")])


def test_no_fix_brings_anyone_outside_their_range():
    chance = random.Random(1)
    offered = set()
    for _ in range(80):
        ranges = {name: sorted(chance.choices(range(1, 11), k=2)) for name in ("dragon", "kobold")}
        roster = [
            {"id": name, "spawn_min_floor": first, "spawn_max_floor": last, "spawn_weight": chance.choice((0, 1))}
            for name, (first, last) in ranges.items()
        ]
        own = chance.choice(({}, {"min_floor": chance.randint(1, 10), "max_floor": chance.randint(1, 10)}))
        project = project_of(RAT, *roster, packs=[pack("lair", chance.choice(("dragon", "dragonn")), "kobold", **own)])
        comes_already = pack_fits(project, project.packs[0], 1, 10).any()
        for fix in [problem.fix for problem in design_problems(project) if problem.fix and not comes_already]:
            fixed = apply_fix(project, fix.edit, fix.arguments)
            offered.add(fix.label.split()[0])
            first, last = ranges["dragon"]
            floors = pack_fits(fixed, fixed.packs[0], 1, 10).nonzero()[0] + 1
            assert all(first <= floor <= last for floor in floors), fix
    assert offered == {"Give", "Swap", "Use"}


def test_a_first_floor_past_the_tiers_last_is_not_swapped_with_it():
    (problem, *_) = design_problems(project_of(RAT, {"id": "dragon", "tier": 1, "spawn_min_floor": 7}))
    assert (problem.code, problem.fix) == ("min-above-max", None)


def test_an_enemy_created_for_a_night_stays_out_of_the_dungeon():
    project = project_of(RAT, nights=[{"groups": [{"steps": [{"spawn": "wyvern"}]}]}])
    fix = design_problems(project)[0].fix
    assert apply_fix(project, fix.edit, fix.arguments).archetypes[1].spawn_weight == 0


def test_members_whose_ranges_never_meet_are_named():
    members = [{"id": "a", "spawn_max_floor": 2}, {"id": "b", "spawn_min_floor": 3, "spawn_max_floor": 5}]
    assert "(a: 1–2; b: 3–5)" in message(project_of(RAT, *members, packs=[pack("odd", "a", "b")]), "pack odd")


def test_a_lone_pack_and_a_fall_in_packs():
    packs = [pack("p", "rat"), pack("q", "rat", max_floor=2), pack("r", "rat", max_floor=2)]
    project = project_of(RAT, floors=4, packs=packs, pack_share=0.3)
    assert found(project) == [("lone-pack", "floors 3–4"), ("pack-drop", "floor 3")]
    assert "'p' is the only pack here, so it is 30%" in message(project, "floors 3–4")
    assert found(project_of(RAT, packs=packs[:1], pack_share=0.3)) == []


def with_tables(*entries, more=(), roll=None, **sections):
    table = {"id": "lair", "floors": 3, "entries": entries, "out_of_depth": roll or {}}
    return project_of(UNLISTED, tables=[table, *more], **sections)


PUP = {"archetype": "pup"}
DEEP = {**PUP, "min_floor": 5}
ROLL = {"chance": 0.1, "max_deeper": 2}


@pytest.mark.parametrize(
    ("project", "problems"),
    [
        (with_tables(PUP), []),
        (with_tables({**PUP, "max_floor": 1}, {}), [("empty-floor", "table lair, floors 2–3")]),
        (with_tables(PUP, DEEP, {**PUP, "weight": 0}), [("never-appears", "table lair, entry 2")]),
        (with_tables(PUP, DEEP, roll=ROLL), []),
        (with_tables(PUP, {**DEEP, "out_of_depth": "never"}, roll=ROLL), [("never-appears", "table lair, entry 2")]),
        (with_tables(PUP, DEEP, wanderers={"table": "lair"}), []),
        (with_tables(PUP, {"table": "pit"}, roll=ROLL, more=[{"id": "pit", "entries": [DEEP]}]), []),
        (with_tables(PUP, wanderers={"timer": {}}), [("no-wanderers", "wanderers")]),
        (with_tables({**PUP, "max_floor": 3}, wanderers={"table": "lair"}), [("no-wanderers", "wanderers")]),
    ],
)
def test_a_project_of_named_tables_hears_only_of_their_own_gaps(project, problems):
    assert found(project) == problems


def test_an_empty_project_has_no_room_bonuses_but_a_file_without_the_section_has(tmp_path):
    save_project(empty_project(), path := tmp_path / "game.spawn.json")
    assert room_names(load_project(path)) == []
    assert room_names(project_of()) == ["event", "graveyard", "lair", "sanctum"]


GHOST = {"id": "ghost", "wanderer_only": True}
HALLS = [{"id": "halls", "entries": [{"pack": "band"}]}]


def only_in(room):
    return {"id": f"{room}_guard", "spawn_conditions": {"required_room_tag": room}}


@pytest.mark.parametrize(
    ("members", "sections", "why"),
    [
        ([GHOST], {}, "'ghost' is wanderer-only"),
        ([GHOST], {"tables": HALLS}, "'ghost' is wanderer-only"),
        ([GHOST], {"tables": HALLS, "wanderers": {"table": "halls"}}, None),
        ([only_in("lair"), only_in("crypt")], {}, "different rooms (lair_guard: lair; crypt_guard: crypt)"),
        ([only_in("lair"), only_in("crypt")], {"tables": HALLS}, "different rooms"),
        ([only_in("lair")], {}, None),
    ],
)
def test_a_pack_that_its_members_conditions_shut_out_is_named(members, sections, why):
    band = pack("band", "rat", *(member["id"] for member in members))
    problems = design_problems(project_of(RAT, *members, packs=[band], **sections))
    messages = [each.message for each in problems if (each.code, each.where) == ("never-appears", "pack band")]
    assert [why in message for message in messages] == ([True] if why else [])
