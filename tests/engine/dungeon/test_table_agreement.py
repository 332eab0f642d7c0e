"""Exact odds against real picks, and against shipped games' own tables."""

import csv
import json
import os
import random
from collections import Counter, defaultdict

import pytest

from spawnwright import Mulberry32, Project, RunState, choose_encounter, encounter_odds, load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.engine.dungeon.floors import OddsGrid, Query, odds_grid
from spawnwright.engine.dungeon.tables.parts import pick_parts
from tests.engine.dungeon.chi_square import assert_fits
from tests.engine.dungeon.naive_picker import NOTHING, NaivePicker
from tests.engine.dungeon.random_tables import FILTERS, random_tables
from tests.support import project_of

PICKS = int(os.environ.get("SPAWNWRIGHT_PICKS", "600"))
TABLES = (None, "t1", "t2", "t3")


def outcome(met):
    if met.pack:
        return "pack", met.pack.id
    return ("archetype", met.members[0].id) if met.members else NOTHING


def exact(project, floor, table, filters):
    found = encounter_odds(project, floor, table=table, **filters)
    picked = 1 if table else 1 - sum(found.packs.values())
    odds = {("archetype", name): picked * p for name, p in found.odds.items()}
    return odds | {("pack", name): p for name, p in found.packs.items()} | {NOTHING: found.nothing}


@pytest.mark.parametrize("seed", range(25))
def test_real_picks_agree_with_the_exact_odds(seed):
    dice = random.Random(seed)
    data = random_tables(dice)
    project = Project.from_data(data)
    rng = Mulberry32(seed)
    for table in TABLES:
        floor = dice.randint(1, 6)
        filters = dice.choice(FILTERS)
        odds = exact(project, floor, table, filters)
        assert sum(odds.values()) == pytest.approx(1)
        naive = NaivePicker(data, random.Random(seed), **filters)
        assert_fits(Counter(naive.encounter(table, floor) for _ in range(PICKS)), odds)
        met = (choose_encounter(project, floor, rng, table=table, run=RunState(), **filters) for _ in range(PICKS))
        assert_fits(Counter(map(outcome, met)), odds)


@pytest.mark.parametrize("seed", range(12))
def test_the_grid_each_floor_and_its_parts_give_the_same_odds(seed):
    project = Project.from_data(random_tables(random.Random(seed)))
    for table in TABLES:
        query = Query("den", table=table)
        grid = odds_grid(project, query)
        for floor in range(1, 7):
            assert OddsGrid(project, query, floor, floor).heads[0] == pytest.approx(grid.heads[floor - 1])
            parts = pick_parts(project, floor, query)
            summed = [
                sum(part.share * part.kept.get(("archetype", each.id), 0) for part in parts)
                for each in project.archetypes
            ]
            assert summed == pytest.approx(grid.odds[floor - 1])


@pytest.mark.parametrize("seed", range(12))
def test_a_run_keeps_its_caps_and_resumes_from_plain_data(seed):
    project = Project.from_data(random_tables(random.Random(seed)))
    asked = [(1 + pick // 20, TABLES[pick % 4]) for pick in range(120)]
    rng, run = Mulberry32(seed), RunState()
    straight = [choose_encounter(project, floor, rng, table=table, run=run) for floor, table in asked]
    heads = Counter(each.id for met in straight for each in met.members)
    assert all(heads[each.id] <= each.max_per_run for each in project.archetypes if each.max_per_run)

    rng, run = Mulberry32(seed), RunState()
    for (floor, table), met in zip(asked, straight, strict=True):
        run = RunState.from_data(json.loads(json.dumps(run.to_data())))
        assert choose_encounter(project, floor, rng, table=table, run=run) == met


def rows_by(path, *keys):
    """The last column by the one before it, under the given keys."""
    grouped = defaultdict(dict)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            *_, name, number = row.values()
            grouped[tuple(row[key] for key in keys)][name] = float(number)
    return grouped


@pytest.mark.parametrize(
    ("table", "figure", "name"),
    [("levels", "packs", "odds"), ("levels", "heads", "heads"), ("periodic", "packs", "wanderer-odds")],
)
def test_brogue(shared_data, table, figure, name):
    project = load_project(shared_data("brogue.spawn.json"))
    expected = rows_by(shared_data(f"brogue-{name}.csv"), "depth")
    assert len(expected) == 26
    for (depth,), figures in expected.items():
        assert getattr(encounter_odds(project, int(depth), table=table), figure) == pytest.approx(figures, abs=1e-6)


def test_crawls_branches(shared_data):
    project = load_project(shared_data("crawl-branches.spawn.json"))
    expected = rows_by(shared_data("crawl-branches-odds.csv"), "branch", "depth")
    assert len(expected) == sum(table.floors for table in project.tables)
    for (branch, depth), odds in expected.items():
        found = encounter_odds(project, int(depth), table=branch)
        assert found.odds == pytest.approx(odds, abs=1e-6)
        assert found.heads == found.odds


@pytest.mark.parametrize("game", ["brogue", "crawl-branches"])
def test_those_games_have_no_errors(shared_data, game):
    problems = design_problems(load_project(shared_data(f"{game}.spawn.json")))
    assert [problem for problem in problems if problem.severity == "error"] == []


def test_shattereds_bags_with_their_variants(shared_data):
    bags = rows_by(shared_data("shattered-bags.csv"), "depth")
    variants = {"shaman": {"red": 40, "blue": 40, "purple": 20}, "rat": {"rat": 49, "albino": 1}}
    entries = [
        {"table" if name in variants else "archetype": name, "min_floor": depth, "max_floor": depth, "weight": copies}
        for (depth,), bag in bags.items()
        for name, copies in bag.items()
    ]
    tables = [
        {"id": name, "entries": [{"archetype": kind, "weight": weight} for kind, weight in kinds.items()]}
        for name, kinds in variants.items()
    ]
    base_of = {kind: name for name, kinds in variants.items() for kind in kinds}
    ids = sorted({*base_of, *(name for bag in bags.values() for name in bag)} - {"shaman"})
    project = project_of(
        *({"id": name} for name in ids), floors=26, tables=[{"id": "mobs", "draw": "bag", "entries": entries}, *tables]
    )
    rng, run = Mulberry32(1), RunState()
    for (depth,), bag in list(bags.items()) * 3:
        met = [choose_encounter(project, int(depth), rng, table="mobs", run=run) for _ in range(int(sum(bag.values())))]
        assert Counter(base_of.get(each.members[0].id, each.members[0].id) for each in met) == bag
    assert encounter_odds(project, 1, table="mobs").odds["albino"] == pytest.approx(3 / 4 / 50)
    assert encounter_odds(project, 11, table="mobs").odds["purple"] == pytest.approx(1 / 5 * 0.2)
