"""Different names are different archetypes, and two spellings of one accent are one."""

from itertools import permutations

import pytest

from spawnwright.edits.roster.archetypes import rename_archetype
from spawnwright.model.errors import MalformedError
from spawnwright.storage.order_text import parse_order
from tests.support import project_of

COMPOSED = "\u00e9lite"
DECOMPOSED = "e\u0301lite"
PAIRS = [("Slime", "Slime+"), ("Slime", "Slime-"), ("काला", "कील"), ("ปู", "ปี"), ("Bat ♂", "Bat ♀")]
DIFFERENT = [order for pair in [*PAIRS, ("x" * 80 + "a", "x" * 80 + "b")] for order in permutations(pair)]
each_spelling = pytest.mark.parametrize(("first", "second"), list(permutations([COMPOSED, DECOMPOSED])))


def weights(project):
    return [(archetype.name, archetype.spawn_weight) for archetype in project.archetypes]


def spawned(project, text):
    return [step.spawn for step in parse_order(project, text).steps]


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_different_names_stay_apart(imported, first, second):
    project = imported(f"name,weight\n{first},2\n").project
    project = imported(f"name,weight\n{second},3\n", project).project
    assert weights(project) == [(first, 2), (second, 3)]
    assert imported(f"name,weight\n{first},2\n{second},3\n").project == project
    assert weights(imported(f"name,weight\n{second},5\n{first},4\n", project).project) == [(first, 4), (second, 5)]

    ids = [archetype.id for archetype in project.archetypes]
    assert spawned(project, f"2 {first}, 3 {second}") == ids
    assert spawned(project, f"2 {first.upper()}, 3 {second.upper()}") == ids


def test_the_ids_that_names_make(imported):
    plan = imported(f"name\nSlime\nSlime+\nSlime 2\nकाला\n{DECOMPOSED}\nCave  Bat (old)\n")
    assert plan.added == ["slime", "slime_2", "slime_3", "काला", COMPOSED, "cave_bat_old"]


@each_spelling
@pytest.mark.parametrize("column", ["id", "name"])
def test_two_spellings_of_an_accent_are_one(imported, column, first, second):
    project = imported(f"{column},weight,tags,role\n{first},2,{first},{first}\n").project
    plan = imported(f"{column},weight,tags,role\n{second},3,{second},{second}\n", project)
    assert plan.added == []
    assert [change.field for change in plan.changes] == ["spawn_weight"]
    assert spawned(project, f"2 {second}s") == [project.archetypes[0].id]
    with pytest.raises(MalformedError, match="in rows 2–3"):
        imported(f"{column},weight\n{first},2\n{second},3\n")


@each_spelling
def test_an_id_cannot_be_renamed_to_another_spelling_of_a_taken_one(first, second):
    with pytest.raises(MalformedError, match="already called"):
        rename_archetype(project_of({"id": first}, {"id": "rat"}), "rat", second)


@pytest.mark.parametrize(("name", "updated"), [("CAVE-BAT", "cave_bat"), ("sewer rat", "rat"), ("rat", "rat")])
def test_a_name_finds_its_archetype_whatever_the_case_and_spacing(imported, name, updated):
    plan = imported(f"name,weight\n{name},7\n", project_of({"id": "cave_bat"}, {"id": "rat", "name": "Sewer Rat"}))
    assert plan.added == []
    assert {change.id for change in plan.changes} == {updated}


def test_a_name_that_two_share_is_refused(imported):
    with pytest.raises(MalformedError, match="could be any of a, b"):
        imported("name,weight\nTwin,2\n", project_of({"id": "a", "name": "Twin"}, {"id": "b", "name": "Twin"}))


def test_stats_in_another_script_stay_apart(imported):
    assert imported("id,काला,कील\nrat,1,2\n").project.archetypes[0].stats == {"काला": 1, "कील": 2}


def test_an_order_does_not_drop_a_sign_from_a_name():
    project = project_of({"id": "slime", "name": "Slime"}, {"id": "ge", "name": "Goblin (elite)"})
    assert spawned(project, "2 goblin elites, 3 slimes.") == ["ge", "slime"]
    with pytest.raises(MalformedError, match="Did you mean 'slime'"):
        parse_order(project, "2 Slime+")
