"""The workbook of a whole project imports back with no change."""

import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from spawnwright import load_project
from spawnwright.edits.records import update
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project, empty_project
from spawnwright.storage.sheets.cells.columns import ImportChange
from spawnwright.storage.sheets.importing import plan_table
from spawnwright.storage.sheets.plan import Options
from spawnwright.storage.sheets.reading.files import read_book
from spawnwright.storage.sheets.workbook.exporting import write_roster, write_spreadsheet
from tests.engine.dungeon.random_tables import random_dungeon, random_tables
from tests.strategies import project_data, record
from tests.whole_dungeon import whole_dungeon

names = st.sampled_from(
    ["007", "=1+1", "-", "none", "Total", "# x", "May 5", "龍", 'a"b', "a = b", "int", "[x]", "2 x"]
)
texts = names | st.text("'\"=\n\r\t ,;a1", max_size=6)
amounts = st.sampled_from([0, 1.125, 0.1 + 0.2, 1000])
stats = amounts | st.sampled_from(["6 + n", "2 if n == 1 else max(3, n)", "n +", "3-5", "-"])
own = {"sound": st.none() | texts | st.lists(amounts, max_size=2), "own_keys": st.just({"name": {"a": []}})}
tower = record(
    {"id": names},
    name=texts,
    damage=stats,
    cost=amounts,
    aim=st.just("last"),
    against=st.dictionaries(names, amounts, max_size=2),
    upgrades_to=st.none() | names | st.lists(names, min_size=2, max_size=3),
    shot=st.sampled_from(["homing", "straight", "lobbed"]),
    shot_speed=st.just(7.5),
    shot_radius=amounts,
    pierce=st.just(2),
    chain=st.just(3),
    chain_range=amounts,
    chain_factor=st.just(0.75),
    keeps_target=st.booleans(),
    damage_spread=st.just(0.25),
    upgrade_only=st.booleans(),
    **own,
)
step = record(
    {"spawn": names}, count=st.sampled_from([0, 3, "n // 2"]), stats=st.dictionaries(names, stats, max_size=1)
)
steps = st.lists(step | record({"draw": st.just("n")}, table=names, **own), max_size=2)
rule = record(name=texts, steps=steps, portal=st.sampled_from([None, "all", 2]), to_night=st.none() | st.just(9), **own)
night = record(
    name=texts, bonus=st.none() | amounts, groups=st.lists(record(name=texts, steps=steps, **own), max_size=2), **own
)
target = st.sampled_from(
    [{"player": "007", "night": 1, "min_headroom": 2}, {"player": "a", "night": 2}, {"floor": 1, "tag": "none", "x": 1}]
)
build = st.sampled_from(
    [{"action": "tower", "tower": "007", "x": 0, "y": 1}, {"action": "wall", "x": 2, "y": 1, "z": 0}]
)
player = record({"id": names}, skill=st.just(0.5), builds=st.lists(build, max_size=2), priority_tags=st.lists(names))
parts = record(
    name=texts,
    towers=st.lists(tower, max_size=3, unique_by=lambda each: each["id"]),
    players=st.lists(player, max_size=2, unique_by=lambda each: each["id"]),
    campaign=record(nights=st.just(20), bonus=stats, rules=st.lists(rule, max_size=2), **own),
    nights=st.lists(night, max_size=3),
    targets=st.lists(target, max_size=2),
    tags=st.lists(record({"name": names}, description=texts), max_size=1),
    tiers=st.lists(record(tier=st.none() | st.just(1)), max_size=1),
    default_stats=st.dictionaries(names, stats, max_size=2),
    wanderers=record(message=texts, limit=st.none(), timer=st.none() | record(min=st.just(5), **own), **own),
    **own,
)
floors = project_data() | st.integers(0, 999).map(lambda seed: random_tables(random.Random(seed)))


def assert_comes_back(project, path):
    write_spreadsheet(project, path)
    book = read_book(path)
    again = plan_table(project, book, Options())
    assert (again.added, again.changes) == ([], [])
    assert again.project is project
    assert plan_table(empty_project(), book, Options()).project.model_dump() == project.model_dump()


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(base=floors, more=parts)
def test_any_project_comes_back_unchanged(tmp_path_factory, base, more):
    assert_comes_back(Project.from_data(base | more), tmp_path_factory.mktemp("book") / "game.xlsx")


def test_the_starter_and_an_empty_project_come_back_unchanged(starter, tmp_path):
    assert_comes_back(starter, tmp_path / "starter.xlsx")
    assert_comes_back(empty_project(), tmp_path / "empty.xlsx")


def test_rolls_and_random_ways_come_back_unchanged(starter, tmp_path):
    rolled = update(starter, ("archetypes", 0, "abilities"), hp_spread=0.25, speed_spread=0.005)
    assert_comes_back(update(rolled, ("siege",), random_ways=True), tmp_path / "game.xlsx")


def test_a_whole_dungeon_comes_back_unchanged(tmp_path):
    assert_comes_back(whole_dungeon().changed(endless=True), tmp_path / "small.xlsx")
    assert_comes_back(
        whole_dungeon().changed(danger={}).with_value(("tables", 0, "entrance"), {}), tmp_path / "bare.xlsx"
    )
    assert_comes_back(Project.from_data(random_dungeon(random.Random(1))), tmp_path / "random.xlsx")
    cells = [cell for row in load_workbook(tmp_path / "small.xlsx").active.values for cell in row]
    assert "base_hp + 2 * (n - 1)" in cells


def test_the_first_sheet_is_the_roster(starter, tmp_path):
    write_spreadsheet(starter, tmp_path / "whole.xlsx")
    write_roster(starter, tmp_path / "roster.xlsx")
    whole, roster = (list(load_workbook(tmp_path / f"{name}.xlsx").active.values) for name in ("whole", "roster"))
    assert whole == roster


def test_one_sheet_fills_only_its_own_part(starter, tmp_path):
    write_spreadsheet(starter, tmp_path / "game.xlsx")
    plan = plan_table(empty_project(), read_book(tmp_path / "game.xlsx"), Options(sheet="tags"))
    assert starter.tags
    assert plan.project == empty_project().changed(tags=starter.tags)


def edited(project, path, sheet, cell, value):
    write_spreadsheet(project, path, force=True)
    workbook = load_workbook(path)
    workbook[sheet][cell] = value
    workbook.save(path)
    return plan_table(project, read_book(path), Options())


def test_one_edited_cell_changes_one_value(tmp_path):
    project = Project.from_data({"format_version": 2, "towers": [{"id": "arrow", "cost": 20}]})
    assert edited(project, tmp_path / "a.xlsx", "Towers", "C2", 25).changes == [
        ImportChange("tower arrow", "cost", "20", "25")
    ]
    with pytest.raises(MalformedError, match=r"Sheet 'Towers': Row 2, column C \(cost\)"):
        edited(project, tmp_path / "a.xlsx", "Towers", "C2", "cheap")


@pytest.mark.parametrize(("book", "saved"), [("version-2", "version-2"), ("starter-2", "samples-2/starter")])
def test_a_workbook_of_version_2_gives_what_its_project_file_gives(book, saved):
    """Both workbooks were written by c7c15d1."""
    here = Path(__file__).parent
    project = load_project(here.parents[1] / "formats" / f"{saved}.spawn.json")
    workbook = read_book(here / "kept" / f"{book}.xlsx")
    assert plan_table(project, workbook, Options()).changes == []
    assert plan_table(empty_project(), workbook, Options()).project.model_dump() == project.model_dump()
