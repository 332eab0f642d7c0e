"""Importing a table and exporting the roster from the command line."""

import csv
import json
from collections import defaultdict
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.cli.app import run
from spawnwright.storage.project.project_file import save_project
from tests.support import project_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.csv").write_text("Kind,weight,Rarity,Row\nrat,9,2,1\n")


def test_crawls_table_gives_crawls_odds(crawl, capsys):
    maps = "monster=id min=spawn_min_floor max=spawn_max_floor rarity=spawn_weight distribution=spawn_shape"
    options = ["--into", "new.spawn.json", "--merge-ranges", *(f"--map={pair}" for pair in maps.split())]
    assert run(["import", str(crawl / "crawl-dungeon.csv"), *options]) == 0
    assert load_project("new.spawn.json").floors >= 27
    expected = defaultdict(dict)
    for row in csv.DictReader((crawl / "crawl-dungeon-odds.csv").read_text().splitlines()):
        expected[row["floor"]][row["id"]] = float(row["probability"])
    assert sum(map(len, expected.values())) == 840
    for floor, odds in expected.items():
        capsys.readouterr()
        assert run(["odds", "new.spawn.json", "--floor", floor, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["odds"] == pytest.approx(odds, abs=1e-6)


def test_map_overrules_the_guess(capsys):
    save_project(project_of({"id": "rat"}, floors=3), "game.spawn.json")
    line = "import table.csv --into game.spawn.json --map kind=id --map C=weight --map Row=none --json"
    assert run(line.split()) == 0
    assert json.loads(capsys.readouterr().out) == {
        "added": [],
        "changes": [{"id": "rat", "field": "spawn_weight", "before": "1", "after": "2"}],
        "notes": [
            "Read the table as a roster.",
            "Read column A (Kind) as id, column C (Rarity) as spawn_weight.",
            "Ignored column B (weight), column D (Row).",
        ],
    }
    assert load_project("game.spawn.json").changed(imports=()) == project_of({"id": "rat", "spawn_weight": 2}, floors=3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("missing.csv", "no such file"),
        ("table.csv --map Kind=none", "No column holds ids or names"),
        ("table.csv --as poem", "no kind of table 'poem'"),
        ("table.csv --encoding klingon", "no encoding 'klingon'"),
        ("table.csv --sheet Foes", "no sheet 'Foes'"),
        ("table.csv --repeats last --merge-ranges", "cannot be used together with"),
        ("table.csv --map Kind", "COLUMN=FIELD"),
        ("table.csv --map Type=id", "no column 'Type'"),
        ("table.csv --map Kind=spawn_wieght", "Did you mean 'spawn_weight'?"),
        ("table.csv --map Row=id --map Kind=tier", "Row 2, column A (Kind)"),
    ],
)
def test_a_bad_import_is_status_2_and_writes_nothing(capsys, arguments, words):
    assert run(f"import {arguments} --into new.spawn.json".split()) == 2
    assert words in capsys.readouterr().err
    assert not Path("new.spawn.json").exists()


@pytest.mark.parametrize("name", ["roster.csv", "roster.XLSX"])
def test_a_roster_is_written_despite_design_errors_and_imports_as_no_change(name):
    before = '{"format_version": 1, "archetypes": [{"id": "rat", "spawn_min_floor": 5, "spawn_max_floor": 2}]}'
    Path("game.spawn.json").write_text(before)
    assert run(["export", "game.spawn.json", "-o", name]) == 0
    assert run(["import", name, "--into", "game.spawn.json"]) == 0
    assert Path("game.spawn.json").read_text() == before


def test_a_teammate_imports_a_file_again_with_the_choices_that_the_project_keeps(capsys):
    Path("guns.csv").write_text("Who,Oomph,Range\nbow,3,64\n")
    flags = "--as towers --map A=tower --map oomph=damage --per-tile 32"
    assert run(f"import guns.csv --into game.spawn.json {flags}".split()) == 0
    Path("theirs").mkdir()
    Path("theirs/guns.csv").write_text("Range,Oomph,Who\n96,5,bow\n")
    assert run(["import", "theirs/guns.csv", "--into", "game.spawn.json"]) == 0
    assert "--map Who=tower --map Oomph=damage --as towers --per-tile 32" in capsys.readouterr().out
    (bow,) = load_project("game.spawn.json").towers
    assert (bow.damage, bow.range) == (5, 3)
    assert run(["import", "guns.csv", "--into", "game.spawn.json", "--guess-again"]) == 2
