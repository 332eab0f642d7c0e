import random

import pytest

from spawnwright.analysis.differences import changed_places
from spawnwright.edits.nights.nights import add_night, delete_night, insert_night, move_night, update_night
from spawnwright.edits.nights.rules import duplicate_night, turn_into_rule, write_out
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.roster.stats import night_bonus, night_hp_factor
from spawnwright.model.errors import MalformedError
from spawnwright.storage.markdown import night_markdown
from spawnwright.storage.order_text import order_text, parse_order
from tests.support import project_of


def campaign_of(*rules, nights=(), **more):
    campaign = {"nights": 6, "bonus": "2*n", "hp_factor": "n", "rules": rules}
    return project_of({"id": "a"}, {"id": "b"}, campaign=campaign, nights=nights, **more)


def timetable(project, number):
    """Without the places of the steps, which writing a night out changes."""
    schedule = night_schedule(project, number)
    return [spawn._replace(step=()) for spawn in schedule.spawns], schedule.lanes


def all_that_plays(project):
    numbers = range(1, project.night_count + 1)
    return [(timetable(project, n), night_bonus(project, n), night_hp_factor(project, n)) for n in numbers]


def random_group(rng):
    counts = [2, "n / 2", "4 - n"]
    steps = [
        {"spawn": "a", "count": rng.choice(counts), "stats": {"hp": "3*n"}},
        {"draw": rng.choice(counts)},
        {"repeat": rng.choice(counts), "steps": [{"pause": 1}, {"spawn": "b", "count": rng.choice(counts)}]},
    ]
    timing = {"start": rng.choice([None, 2]), "portal": rng.choice([None, 1, "all"])}
    return {"steps": rng.sample(steps, rng.randint(0, 3)), "moon": "full", **timing}


@pytest.mark.parametrize("seed", range(30))
def test_writing_a_night_out_changes_no_night(seed):
    rng = random.Random(seed)
    rules = [random_group(rng) | {"from_night": rng.randint(1, 3), "every": rng.randint(1, 2)} for _ in range(3)]
    project = campaign_of(*rules, nights=[{"groups": [random_group(rng)]}])
    index = rng.randrange(6)
    written = write_out(project, index)
    assert written.nights[index].skip_rules
    assert all_that_plays(written) == all_that_plays(project)


def test_nights_are_rearranged_among_unwritten_ones_and_targets_follow():
    target = {"kind": "win_rate", "player": "p", "night": 5, "min": 0, "max": 1}
    project = update_night(campaign_of(targets=[target]), 2, name="X")

    def shape(edited):
        return "".join(edited.night(n).name or "-" for n in range(1, edited.night_count + 1)), edited.targets[0].night

    assert shape(insert_night(project, 1)) == ("---X---", 6)
    assert shape(delete_night(project, 0)) == ("-X---", 4)
    assert shape(delete_night(project, 5)) == ("--X--", 5)
    assert shape(move_night(project, 2, 4)) == ("----X-", 4)
    assert shape(duplicate_night(project, 2)) == ("--XX---", 6)
    assert shape(add_night(project)) == ("--X----", 5)
    assert delete_night(project, 2).nights == ()
    assert update_night(project, 2, name="").nights == ()


def test_the_copy_of_a_night_by_rule_has_its_enemies():
    project = duplicate_night(campaign_of({"steps": [{"spawn": "a", "count": "n"}]}), 2)
    assert [night_schedule(project, n).totals["a"] for n in range(1, 8)] == [1, 2, 3, 3, 5, 6, 7]


def test_a_studios_key_is_not_taken_for_a_field_of_the_rule():
    project = turn_into_rule(campaign_of(nights=[{}, {"groups": [{"every": "moon"}]}]), 1, 0)
    (rule,) = project.campaign.rules
    assert (rule.from_night, rule.every, rule.unknown_keys) == (2, 1, {"every": "moon"})
    assert project.nights[1].groups == ()


def test_the_change_is_the_night_that_was_written_and_not_those_before_it():
    project = campaign_of()
    named = update_night(project, 4, name="X")
    assert list(changed_places(project, named)) == list(changed_places(named, project)) == [("nights", 4, "name")]


def test_formulas_and_stats_survive_as_text():
    text = '{max(1, n // 2)} a with {hp = 2 ** n if n == 3 else 1; "a=b" = 1.5} → {n}x (draw {n - 1} from floor 2)'
    spawn, repeat = steps = parse_order(campaign_of(), text).steps
    assert spawn.count == "max(1, n // 2)"
    assert spawn.stats == {"hp": "2 ** n if n == 3 else 1", "a=b": 1.5}
    assert (repeat.repeat, repeat.steps[0].draw) == ("n", "n - 1")
    assert order_text(steps) == text


@pytest.mark.parametrize("text", ["{n +} a", "{} a", "1 a with {hp}", "1 a with {hp = }", "{n a", "{-1} a"])
def test_a_broken_formula_stops_the_paste(text):
    with pytest.raises(MalformedError, match="Step 1"):
        parse_order(campaign_of(), text)


def test_markdown_marks_rules_and_gives_each_set_of_stats_a_row():
    steps = [{"spawn": "a", "count": "n"}, {"spawn": "a", "stats": {"hp": 50}}]
    text = night_markdown(campaign_of({"name": "Swarm", "steps": steps}), 2)
    assert "**Swarm** (by rule, from 0 s, every 1 s): {n} a → 1 a with {hp = 50}" in text
    assert "| of which | 2 | 14 |" in text
    assert "| of which | 1 | 100 |" in text
