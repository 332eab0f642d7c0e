"""The rules of tables, one at a time, against hand arithmetic."""

import gc
import json
import weakref
from collections import Counter

import pytest

import spawnwright as sw
from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.targets import judge_targets
from spawnwright.cli.app import run as run_command
from spawnwright.edits import tables
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.engine.dungeon import wanderer_odds, wheels
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.storage.order_text import order_text, parse_order
from tests.engine.dungeon.chi_square import assert_fits
from tests.support import project_of

RAT = {"id": "rat", "stats": {"xp": 1}}
ORC = {"id": "orc", "stats": {"xp": 5}}
KING = {"id": "king", "max_per_run": 1}
RATS = {"id": "rats", "members": [{"archetype": "rat", "count": 2, "max_count": 4}]}


def with_table(*entries, sections=None, others=(), **rules):
    table = {"id": "cave", "entries": entries, **rules}
    return project_of(RAT, ORC, KING, **{"packs": [RATS], "tables": [table, *others], **(sections or {})})


def odds(project, floor=1):
    return sw.encounter_odds(project, floor, table="cave")


def ids(met):
    return [each.id for each in met.members]


class Hall:
    def walkable_tiles(self):
        return [(x, 0) for x in range(20)]

    def room_at(self, tile):
        return None

    def has_monster(self, tile):
        return False


@pytest.mark.parametrize(
    ("mark", "floor", "orc"),
    [("allowed", 1, 0.1), ("not_early", 1, 0), ("not_early", 2, 0.5), ("never", 2, 0.4), ("never", 3, 0.4)],
)
def test_marks_apply_whenever_the_roll_fires(mark, floor, orc):
    roll = {"chance": 0.2, "max_deeper": 1, "deepest": 3}
    project = with_table(
        {"archetype": "rat"}, {"archetype": "orc", "min_floor": 2, "out_of_depth": mark}, out_of_depth=roll
    )
    assert odds(project, floor).odds.get("orc", 0) == pytest.approx(orc)


def test_best_of_ranks_a_pack_by_its_mean_heads():
    entries = [{"archetype": "rat"}, {"pack": "rats"}, {"archetype": "orc"}, {}]
    found = odds(with_table(*entries, best_of={"stat": "xp", "draws": [0, 1]}))
    assert found.nothing == pytest.approx(1 / 16)
    assert found.odds == pytest.approx({"rat": 3 / 16, "orc": 7 / 16})
    assert found.packs == pytest.approx({"rats": 5 / 16})
    assert found.heads == pytest.approx({"rat": 3 / 16 + 3 * 5 / 16, "orc": 7 / 16})


def test_best_of_takes_sums_that_differ_only_by_rounding_as_equals():
    # 3 × 0.1 is 0.30000000000000004, which would win three picks in four.
    trio = {"id": "trio", "members": [{"archetype": "rat", "count": 3}]}
    cave = {
        "id": "cave",
        "entries": [{"pack": "trio"}, {"archetype": "orc"}],
        "best_of": {"stat": "xp", "draws": [0, 1]},
    }
    project = project_of(RAT | {"stats": {"xp": 0.1}}, ORC | {"stats": {"xp": 0.3}}, packs=[trio], tables=[cave])
    assert odds(project).odds == pytest.approx({"orc": 0.5})


def test_single_picks_count_towards_a_cap():
    project = project_of(RAT, KING | {"max_per_run": 2})
    rng = sw.Mulberry32(1)
    run = sw.RunState()
    picks = [sw.choose_archetype_for_floor(project, 1, rng, run=run).archetype.id for _ in range(50)]
    assert Counter(picks) == {"king": 2, "rat": 48}


def test_a_population_whose_max_falls_below_its_min_keeps_the_min():
    project = with_table({"archetype": "rat"}, population={"rooms": 20, "min": 4, "max": "n"})
    rooms = sw.fill_floor(project, 1, sw.Mulberry32(1), table="cave")
    assert [len(room) for room in rooms] == [4] * 20


@pytest.mark.parametrize("table", ["cave", None])
def test_a_spent_unique_leaves_the_others_in_proportion(table):
    inner = {"id": "inner", "entries": [{"archetype": "king"}, {"archetype": "orc"}]}
    project = with_table({"pack": "rats"}, {"archetype": "rat"}, {"table": "inner", "weight": 2}, others=[inner])
    rng, run = sw.Mulberry32(1), sw.RunState(met={"king": 1})
    met = [sw.choose_encounter(project, 1, rng, table=table, run=run) for _ in range(4000)]
    seen = Counter("rats" if each.pack else ids(each)[0] for each in met)
    assert_fits(seen, dict.fromkeys(["rats", "rat", "orc"], 1 / 3))


def test_a_bag_within_a_table_is_emptied_before_it_refills():
    bag = {
        "id": "bag",
        "draw": "bag",
        "entries": [{"archetype": "rat", "weight": 2}, {"archetype": "orc"}, {"archetype": "king"}],
    }
    project = with_table({"table": "bag"}, others=[bag], population={"rooms": 2, "min": "n + 3"})
    rooms = sw.fill_floor(project, 2, sw.Mulberry32(5), table="cave")
    assert [len(room) for room in rooms] == [5, 5]
    met = [ids(each)[0] for room in rooms for each in room]
    assert sorted(met[:4]) == ["king", "orc", "rat", "rat"]
    assert sorted(met[4:7]) == sorted(met[7:]) == ["orc", "rat", "rat"]


def test_a_pick_uses_one_number_and_a_pack_one_more_for_each_member():
    class Listed:
        random = iter([0.49, 0.5, 0.99]).__next__

    project = with_table({"pack": "rats"}, {"archetype": "orc"}, out_of_depth={"chance": 0.5})
    assert [ids(sw.choose_encounter(project, 1, Listed, table="cave")) for _ in range(2)] == [["orc"], ["rat"] * 4]


def test_a_pack_of_weight_0_stays_out_of_its_preferred_room():
    project = project_of(RAT, packs=[{**RATS, "weight": 0, "preferred_room": "den"}])
    assert sw.choose_pack_for_floor(project, 1, sw.Mulberry32(1), room="den") is None


def test_a_campaign_draws_a_unique_once_and_a_pack_whole():
    night = {"groups": [{"steps": [{"draw": 30, "table": "cave"}]}]}
    pair = {"id": "pair", "members": [{"archetype": "orc", "count": 2}]}
    project = with_table({"archetype": "king"}, {"pack": "pair"}, sections={"nights": [night] * 2, "packs": [pair]})
    assert night_schedule(project, 2).totals == {"orc": 60}
    assert night_schedule(project, 1).totals == {"king": 1, "orc": 58}
    steps = project.nights[0].groups[0].steps
    assert order_text(steps) == "draw 30 from floor 1 of cave"
    assert parse_order(project, order_text(steps)).steps == steps


def test_a_timer_makes_each_wait_as_likely():
    settings = project_of(wanderers={"timer": {"min": 125, "max": 175}}).wanderers
    assert wanderer_odds.waits(settings, 200) == pytest.approx([0] * 125 + [1 / 51] * 51 + [0] * 25)
    assert wanderer_odds.mean_wait(settings) == pytest.approx(150)
    assert wanderer_odds.median_wait(settings) == 150


@pytest.mark.parametrize("limit", [5, None])
def test_wanderers_figures_count_packs_and_empty_picks(limit):
    wanderers = {"table": "cave", "timer": {"min": 2, "max": 4}, "limit": limit, "group_chance": 0.3}
    project = with_table({"pack": "rats"}, {"archetype": "orc"}, {"weight": 2}, sections={"wanderers": wanderers})
    rng = sw.Mulberry32(2)
    alive = []
    for _ in range(2000):
        state = sw.WandererState()
        for turn in range(1, 10):
            sw.wanderer_turn(project, Hall(), state, turn, (0, 0), rng)
        alive.append(state.alive)
    arrival = arrival_on(project, 1)
    assert max(alive) == 5 or limit is None
    assert sum(alive) / 2000 == pytest.approx(
        wanderer_odds.expected_alive(project.wanderers, 9, 1, arrival)[9], rel=0.05
    )
    risk = wanderer_odds.risks(project.wanderers, 9, 1, arrival)[9]
    assert_fits(Counter(map(bool, alive)), {True: risk, False: 1 - risk})
    empty = 0.7 / 2 + 0.15 / 4 + 0.15 / 8
    assert wanderer_odds.mean_wait(project.wanderers, 1, arrival) == pytest.approx(3 / (1 - empty))


def chain(length):
    return [{"id": f"t{at}", "entries": [{"table": f"t{at + 1}"} if at + 1 < length else {}]} for at in range(length)]


@pytest.mark.parametrize(
    ("project", "code", "where", "words"),
    [
        (with_table({}, {"table": "cave"}), "table-cycle", "table cave, entry 2", "cave → cave"),
        (with_table({"table": "t0"}, others=chain(8)), "tables-too-deep", "table cave, entry 1", "limit of 8"),
        (with_table({"table": "lair"}), "missing-table", "table cave, entry 1", "no table 'lair'"),
        (with_table({"pack": "bats"}), "missing-pack", "table cave, entry 1", "no pack 'bats'"),
        (with_table({"archetype": "bat"}), "missing-archetype", "table cave, entry 1", "no archetype 'bat'"),
        (with_table({}, out_of_depth={"chance": "1 / (n - 1)"}), "formula-fails", "table cave, out of depth", "zero"),
    ],
)
def test_a_fault_is_an_error_with_its_place_and_refuses_picks(project, code, where, words):
    (problem,) = (each for each in design_problems(project) if each.severity == "error")
    assert (problem.code, problem.where) == (code, where)
    assert words in problem.message
    with pytest.raises(sw.SpawnwrightError, match=f"(?i){where}: .*{words}"):
        sw.choose_encounter(project, 1, sw.Mulberry32(1), table="cave")


@pytest.mark.parametrize(
    ("project", "codes"),
    [
        (with_table({"table": "t0"}, others=chain(7)), []),
        (with_table({"weight": 1.5}, draw="bag"), ["bag-weight-not-whole"]),
        (with_table({}, draw="bag", out_of_depth={"chance": 0.1}), ["bag-with-rule"]),
        (with_table({}, population={"rooms": "2000 * n"}), ["too-many-encounters"]),
        (with_table({"min_floor": 0, "max_floor": -1}), ["min-above-max"]),
        (with_table(sections={"out_of_depth": {"chance": 0.1, "max_deeper": "n +"}}), ["formula-fails"]),
    ],
)
def test_other_errors(project, codes):
    assert [each.code for each in design_problems(project) if each.severity == "error"] == codes


def test_renames_and_deletes_follow_into_what_refers_to_them():
    sections = {
        "wanderers": {"table": "inner"},
        "nights": [{"groups": [{"steps": [{"draw": 1, "table": "inner"}]}]}],
        "targets": [{"floor": 1, "archetype": "rat", "table": "inner"}],
    }
    entries = [{"archetype": "orc"}, {"pack": "rats"}, {"table": "inner"}]
    project = with_table(*entries, others=[{"id": "inner"}], sections=sections)
    project = tables.rename_table(tables.rename_pack(rename_archetype(project, "orc", "a"), "rats", "b"), "inner", "c")
    assert [entry.yields.id for entry in project.tables[0].entries] == ["a", "b", "c"]
    assert project.wanderers.table == project.targets[0].table == project.nights[0].groups[0].steps[0].table == "c"
    project = tables.delete_tables(tables.delete_packs(delete_archetypes(project, ["a"]), ["b"]), ["c"])
    assert project.tables[0].entries == project.targets == project.nights[0].groups[0].steps == ()
    assert project.wanderers.table is None


def test_an_undo_history_keeps_no_wheels_alive():
    history = [project_of(RAT, seed=seed) for seed in range(40)]
    kept = [weakref.ref(wheels.wheel_for(project, 1, wheels.Query())) for project in history]
    gc.collect()
    assert [wheel() is not None for wheel in kept] == [False] * 24 + [True] * 16


def test_a_share_target_is_judged_in_its_table():
    target = {"archetype": "orc", "table": "cave", "floor": 1, "min": 0.74, "max": 0.76}
    project = with_table({"archetype": "rat"}, {"archetype": "orc"}, sections={"targets": [target]})
    assert judge_targets(project)[0].value == 0.5


def test_the_odds_command_takes_a_table(tmp_path, capsys):
    path = tmp_path / "game.spawn.json"
    path.write_text(json.dumps(with_table({"archetype": "orc"}, {"pack": "rats"}, {"weight": 2}).to_data()))
    assert run_command(["odds", str(path), "--floor", "1", "--table", "cave", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["odds"], found["packs"], found["nothing"]) == ({"orc": 0.25}, {"rats": 0.25}, 0.5)
    assert found["heads"] == {"rat": 0.75, "orc": 0.25}
    assert run_command(["odds", str(path), "--floor", "1", "--table", "caves"]) == 1
    assert "There is no table 'caves'. Did you mean 'cave'?" in capsys.readouterr().err
