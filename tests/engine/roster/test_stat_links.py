"""Stats that read other stats."""

import pytest

import spawnwright as sw
from spawnwright.edits.roster.archetypes import add_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.model.errors import MalformedError
from tests.support import project_of

ORC = {"id": "orc", "stats": {"threat": "hp * attack", "hp": "base + 2 * (n - 1)", "base": 10, "attack": 3}}


def stats(project, floor):
    return sw.stats_at(project, project.archetypes[0], floor)


def test_stats_are_read_in_any_order():
    assert stats(project_of(ORC), 3) | {"hp": 14, "threat": 42} == stats(project_of(ORC), 3)


def test_they_are_read_before_the_hp_factor_and_the_mode_but_after_a_steps_own():
    steps = [{"spawn": "orc"}, {"spawn": "orc", "stats": {"base": "attack * 10"}}]
    project = project_of(ORC, nights=[{"hp_factor": 2, "groups": [{"steps": steps}]}])
    hard = sw.Project.from_file_data(project.game.to_data() | {"modes": [{"id": "hard", "stats": {"hp": 1.5}}]})
    spawns = sw.NightQueue(hard, 1).spawns
    assert [(each.stats["hp"], each.stats["threat"]) for each in spawns] == [(30, 30), (90, 90)]


def test_a_long_chain_in_which_each_reads_the_two_before_is_quick():
    chain = {"s0": 1, "s1": 1} | {f"s{at}": f"max(s{at - 1}, s{at - 2}) + 1" for at in range(2, 200)}
    assert stats(project_of({"id": "orc", "stats": chain}), 1)["s199"] == 199


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"hp": "a + 1", "a": "b", "b": "hp"}, "the stats form a cycle: a → b → hp → a"),
        ({"hp": "hp * 2"}, "the stats form a cycle: hp → hp"),
        ({"hp": "armour"}, "'armour' is not known"),
        ({"hp": "a", "a": "1 / (n - 1)"}, "it reads a, which fails: it divides by zero"),
    ],
)
def test_what_has_no_value_says_why(written, cause):
    with pytest.raises(sw.SpawnwrightError, match=f"hp of orc.*{cause}"):
        stats(project_of({"id": "orc", "stats": written}), 1)


def test_a_rename_reaches_the_formulas_that_read_it_and_the_danger():
    project = project_of(ORC, {"id": "imp", "stats": {"xp": "attack + max(attack, n)"}}, default_stats={"attack": 1})
    renamed = rename_stat(project.changed(danger={"stat": "attack"}), "attack", "power")
    assert renamed.archetypes[0].stats["threat"] == "hp * power"
    assert renamed.archetypes[1].stats == {"xp": "power + max(power, n)"}
    assert renamed.danger.stat == "power"
    with pytest.raises(
        MalformedError, match="The formula for threat reads attack, so the new name may have only letters"
    ):
        rename_stat(project, "attack", "hit power")


def test_a_new_monster_gets_no_formula_that_it_cannot_work_out():
    others = [{"id": name, "stats": {name: 1, "xp": f"2 * {name}", "attack": 4}} for name in ("fire", "ice")]
    project = add_archetype(project_of(*others, {"id": "potion", "item": True}, {"id": "gem", "item": True}))
    assert project.archetypes[-1].stats == {"attack": 4}
