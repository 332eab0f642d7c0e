"""Rosters in the shapes in which games keep them, imported from the command line."""

import json
from pathlib import Path

import pytest

from spawnwright.cli.app import run

KEPT = Path(__file__).parent / "kept"
EXPECTED = json.loads((KEPT / "expected.json").read_text("utf-8"))


def part_of(found, expected):
    if isinstance(expected, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    return found


@pytest.mark.parametrize("name", [name for name, case in EXPECTED.items() if "archetypes" in case])
def test_a_kept_roster_comes_in_as_expected(tmp_path, capsys, name):
    case = EXPECTED[name]
    project = str(tmp_path / "game.spawn.json")
    assert run(["import", str(KEPT / name), "--into", project, "--json", *case.get("flags", [])]) == 0
    assert json.loads(capsys.readouterr().out)["notes"][0] == "Read the table as a roster."
    found = {each["id"]: each for each in json.loads(Path(project).read_bytes())["archetypes"]}
    assert found.keys() == case["archetypes"].keys()
    assert part_of(found, case["archetypes"]) == case["archetypes"]
    for floor, odds in case.get("odds", {}).items():
        capsys.readouterr()
        assert run(["odds", project, "--floor", floor, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["odds"] == pytest.approx(odds)


def test_a_games_own_text_reaches_the_export(tmp_path):
    project = str(tmp_path / "game.spawn.json")
    assert run(["import", str(KEPT / "dice-and-colours.csv"), "--into", project]) == 0
    assert run(["export", project, "-o", str(tmp_path / "out.json")]) == 0
    _, ogre = json.loads((tmp_path / "out.json").read_bytes())["archetypes"]
    assert (ogre["faction"], ogre["hp_dice"]) == ("giants", "4d8+2")


@pytest.mark.parametrize(("name", "words"), [("korean.csv", "--encoding"), ("no-header.csv", "no header row")])
def test_without_its_flags_a_table_is_refused_with_advice(tmp_path, capsys, name, words):
    assert run(["import", str(KEPT / name), "--into", str(tmp_path / "game.spawn.json")]) == 2
    assert words in capsys.readouterr().err
