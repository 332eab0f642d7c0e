"""A whole run's figures, against hand arithmetic and against real picks."""

import json
import random

import numpy as np
import pytest

from spawnwright import Mulberry32, RunState, fill_floor
from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.analysis.dungeon.run.sampled import sample_run, sampled_figures
from spawnwright.analysis.dungeon.run.sources import RunSources
from spawnwright.analysis.problems import find_problems
from spawnwright.analysis.targets import judge_targets
from spawnwright.analysis.tuning import tune
from spawnwright.cli.app import run
from spawnwright.edits.tables import delete_tables, rename_table
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.storage.project.project_file import save_project
from tests.engine.dungeon.random_tables import random_tables
from tests.support import project_of

RAT = {"id": "rat", "stats": {"xp": 2}}
ORC = {"id": "orc", "stats": {"xp": "10 * n"}}
RATS = {"id": "rats", "members": [{"archetype": "rat", "count": 0, "max_count": 2}]}


def cave(*entries, orc=ORC, targets=(), **table):
    tables = [{"id": "cave", "floors": 2, "entries": list(entries), **table}]
    return project_of(RAT, orc, packs=[RATS], pack_share=0, tables=tables, targets=list(targets))


def test_totals_and_their_spread_are_those_worked_by_hand():
    project = cave({"archetype": "rat"}, {"archetype": "orc"}, population={"rooms": 3, "min": 0, "max": 2})
    figures = run_figures(project, "cave")
    xp = figures.totals("xp")
    # An encounter is 6 ± 4, then 11 ± 9. A floor has 3 of them on average, with variance 2.
    assert figures.runs == 0
    assert figures.heads.tolist() == [[1.5, 1.5], [1.5, 1.5]]
    assert xp.on_floor.mean.tolist() == [18, 33]
    assert xp.on_floor.deviation**2 == pytest.approx([3 * 16 + 2 * 36, 3 * 81 + 2 * 121])
    assert xp.so_far.mean.tolist() == [18, 51]
    assert xp.so_far.deviation**2 == pytest.approx([120, 605])
    missed = ((1 + 1 / 2 + 1 / 4) / 3) ** 3
    assert figures.met_by[:, 1] == pytest.approx([1 - missed, 1 - missed**2])


def test_a_pack_may_bring_nobody_and_the_spread_stops_at_zero():
    figures = run_figures(cave({"pack": "rats"}, {"weight": 1}), "cave")
    xp = figures.totals("xp").on_floor
    # 0, 2 or 4 xp with chances 2/3, 1/6 and 1/6.
    assert (xp.mean[0], xp.deviation[0] ** 2) == pytest.approx((1, 20 / 6 - 1))
    assert xp.spread[0].tolist() == [0, 0]
    assert figures.meetings() == [(0, pytest.approx(5 / 9), 1, 1, 2)]


def test_a_whole_bag_has_no_spread_and_a_unique_comes_once():
    entries = ({"archetype": "rat", "weight": 3}, {"archetype": "orc"})
    bag = run_figures(cave(*entries, draw="bag", population={"min": 4}), "cave", runs=20)
    assert (bag.runs, bag.heads.tolist()) == (20, [[3, 1], [3, 1]])
    assert bag.totals("xp").so_far.text(1) == "42 ± 0"
    unique = run_figures(cave(*entries, orc=ORC | {"max_per_run": 1}), "cave", runs=2000)
    assert unique.heads[:, 1] == pytest.approx([1 / 4, 3 / 16], abs=0.03)
    assert unique.heads_margin[0, 1] == pytest.approx(1.96 * (3 / 16 / 2000) ** 0.5, rel=0.1)
    assert unique.met_by[-1, 1] == pytest.approx(7 / 16, abs=0.04)


def test_a_sample_too_large_to_wait_for_is_refused():
    project = cave({"archetype": "rat"}, floors=100, draw="bag", population={"rooms": 100, "min": 100})
    with pytest.raises(DesignError, match="past the limit of 5,000,000"):
        run_figures(project, "cave")
    with pytest.raises(DesignError, match="past the limit of 100,000,000"):
        run_figures(project, "cave", runs=1000)


def test_a_cap_that_cannot_come_up_leaves_the_figures_exact():
    assert run_figures(cave({"archetype": "rat"}, orc=ORC | {"max_per_run": 1}), "cave").runs == 0


@pytest.mark.parametrize("seed", range(3))
def test_exact_figures_agree_with_real_picks(seed):
    data = random_tables(random.Random(seed))
    for archetype in data["archetypes"]:
        archetype.pop("max_per_run", None)
    for table in [data, *data["tables"]]:
        table.pop("draw", None)
        table["population"] = {"rooms": 2, "min": 0, "max": "1 + n // 3"}
    project = Project.from_data(data)
    for table_id in (None, project.tables[0].id):
        exact = run_figures(project, table_id)
        rolled = sampled_figures(
            RunSources(project, table_id), np.ones_like(exact.heads), {}, {}, 800, seed, Progress()
        )
        assert exact.runs == 0
        for ours, theirs in zip(exact.all_heads, rolled.all_heads, strict=True):
            assert np.all(abs(ours.mean - theirs.mean) <= 4.5 * ours.deviation / 800**0.5 + 1e-9)
            assert ours.deviation == pytest.approx(theirs.deviation, rel=0.2)
        assert exact.met_by == pytest.approx(rolled.met_by, abs=0.075)


def test_a_sample_run_is_what_a_game_gets_from_the_seed():
    project = cave({"pack": "rats"}, {"archetype": "orc"}, orc=ORC | {"max_per_run": 2}, population={"rooms": 5})
    rng = Mulberry32(7)
    state = RunState()
    assert list(sample_run(project, "cave", 7)) == [
        fill_floor(project, n, rng, table="cave", run=state) for n in (1, 2)
    ]


def test_a_formula_that_fails_spoils_only_its_stat_and_only_where_it_is_used():
    orc = {"id": "orc", "stats": {"xp": "1 / (n - 1)"}}
    assert run_figures(cave({"archetype": "orc", "min_floor": 2}, orc=orc), "cave").totals("xp").so_far.mean[1] == 1
    figures = run_figures(cave({"archetype": "orc"}, orc=orc), "cave")
    assert "hp" in figures.stats
    with pytest.raises(DesignError, match="xp of orc on floor 1"):
        figures.totals("xp")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "'total xp on floor 2 of cave' should be 30 to 1,500; it is 20."),
        ({"stat": "xpp"}, "There is no stat 'xpp'. Did you mean 'xp'?"),
        ({"floor": 3}, "The table ends at floor 2."),
        ({"table": "cove"}, "There is no table 'cove'."),
    ],
)
def test_a_missed_total_is_a_warning_that_says_why(change, words):
    target = {"stat": "xp", "table": "cave", "floor": 2, "min": 30, "max": 1500} | change
    problems = find_problems(cave({"archetype": "orc"}, targets=[target]))
    assert any(words in problem.message for problem in problems if problem.place[:1] == ("targets",))


def test_a_total_follows_its_table():
    project = cave({"archetype": "orc"}, targets=[{"stat": "xp", "table": "cave", "floor": 2, "min": 20}])
    assert [verdict.met for verdict in judge_targets(rename_table(project, "cave", "den"))] == [True]
    assert delete_tables(project, ["cave"]).targets == ()


def test_tuning_owns_up_to_totals_that_it_leaves_or_breaks():
    targets = [
        {"archetype": "orc", "floor": 1, "min": 0.75, "max": 0.85},
        {"stat": "xp", "floor": 1, "min": 5, "max": 7},
        {"stat": "xp", "floor": 2, "min": 100},
    ]
    proposal = tune(project_of(RAT, ORC, targets=targets))
    assert [outcome.reason[:30] for outcome in proposal.outcomes] == [
        "",
        "It gives way to the other targ",
        "It is out of reach: no allowed",
    ]
    assert "'total xp on floor 1' was met at 6, and would be missed" in proposal.remarks[0]


def test_populate_prints_exact_means_or_intervals(tmp_path, capsys):
    path = tmp_path / "game.spawn.json"
    save_project(cave({"archetype": "rat", "weight": 3}, {"archetype": "orc"}, draw="bag", population={"min": 4}), path)
    assert run(["populate", str(path), "--json"]) == 0
    main = json.loads(capsys.readouterr().out)
    assert (main["exact"], main["floors"][1]["heads"]) == (True, {"rat": 0.5, "orc": 0.5})
    assert (main["floors"][1]["stats"]["xp"], main["floors"][1]["running"]["xp"]) == (11, 17)
    assert run(["populate", str(path), "--table", "cave", "--runs", "5", "--json"]) == 0
    bag = json.loads(capsys.readouterr().out)
    assert (bag["runs"], bag["floors"][0]["intervals"]["stats"]["xp"]) == (5, [16, 16])
    assert run(["populate", str(path), "--table", "cave", "--runs", "5"]) == 0
    assert "Whole run" in capsys.readouterr().out
    assert run(["populate", str(path), "--table", "cove"]) == 1
    assert "Did you mean 'cave'?" in capsys.readouterr().err


def test_a_share_out_of_reach_is_explained_by_its_own_table():
    target = {"archetype": "rat", "table": "cave", "floor": 1, "min": 0.4, "max": 0.6}
    (outcome,) = tune(cave({"archetype": "orc"}, targets=[target])).outcomes
    assert outcome.reason.startswith("It is out of reach. ")
