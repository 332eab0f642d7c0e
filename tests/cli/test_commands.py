"""Each command's answer and exit status. An exception that would be a traceback fails the test."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from spawnwright import load_project
from spawnwright.cli.app import run
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.project.project_file import save_project
from tests.formats import FROZEN_STARTER
from tests.support import project_of

GAME = project_of(
    {"id": "rat", "tags": ["beast"], "difficulty_level": 10},
    {"id": "[orc]", "tags": ["big"], "spawn_weight": 3, "spawn_conditions": {"min_player_level": 2}},
    wanderers={"depth_step": 0.01},
    # Her one shot a second cannot kill a rat of 2,000 hp.
    nights=[{"hp_factor": 1000, "groups": [{"steps": [{"spawn": "rat", "count": count}]}]} for count in (2, 3)],
    players=[{"id": "ann"}],
)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_project(GAME, "game.spawn.json")
    save_project(project_of(wanderers={"cap": 0, "base_chance": 0}), "bare.spawn.json")
    save_project(project_of(nights=GAME.nights), "unfinished.spawn.json")
    shutil.copy(FROZEN_STARTER, "starter.spawn.json")
    Path("broken.spawn.json").write_text('{"format_version": 1,}')

    def command(line):
        status = run(line.split())
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, json=lambda: json.loads(out))

    return command


def test_new_writes_the_starter_and_never_over_a_file(cli):
    assert [cli(line).status for line in ("new a.spawn.json", "new a.spawn.json --empty", "new b --empty")] == [0, 2, 0]
    assert load_project("a.spawn.json") == load_project(STARTER)
    assert list(load_project("b").to_data()) == ["format_version", "room_bonuses", "players"]


def test_check_looks_for_pictures_beside_the_project(cli):
    Path("game").mkdir()
    Path("game/rat.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    icons = {"rat": "rat.svg", "bat": "bat.png", "imp": "no-such-icon"}
    save_project(project_of(*({"id": name, "icon": icon} for name, icon in icons.items())), "game/a.spawn.json")
    done = cli("check game/a.spawn.json --json")
    found = [problem["code"] for problem in done.json()["problems"]]
    assert (done.status, found) == (0, ["picture-file", "unknown-icon"])


def test_check_reports_the_starters_plan_differences_with_both_numbers(cli):
    done = cli("check starter.spawn.json --json")
    problems = done.json()["problems"]
    assert done.status == 0
    assert all(problem.keys() >= {"severity", "code", "where", "message"} for problem in problems)
    plans = {problem["where"]: problem["message"] for problem in problems if problem["code"] == "plan-differs"}
    numbers = {"night 2": (41, 44), "night 3": (70, 60), "night 4": (86, 76), "night 5": (138, 136)}
    assert plans.keys() == numbers.keys()
    for night, (order, plan) in numbers.items():
        assert f"spawns {order}, but its plan has {plan}" in plans[night]


@pytest.mark.parametrize(("name", "statuses"), [("sound", [0, 0]), ("bare", [0, 1]), ("unfinished", [1, 1])])
def test_check_fails_on_errors_and_when_strict_on_warnings(cli, name, statuses):
    # With three hearts night 1 cannot be lost, and starting gold would lie idle. The target says that it is meant.
    meant = [{"player": "ann", "night": 1, "max": 0.1}]
    save_project(GAME.changed(siege={"hearts": 2, "starting_gold": 0}, targets=meant), "sound.spawn.json")
    assert [cli(f"check {name}.spawn.json {option}").status for option in ("", "--strict")] == statuses


@pytest.mark.parametrize(
    ("options", "fallback", "odds"),
    [
        ("", None, {"rat": 0.25, "[orc]": 0.75}),
        ("--room lair", None, {"rat": 0.4, "[orc]": 0.6}),
        ("--require big", None, {"[orc]": 1}),
        ("--exclude big --exclude big", None, {"rat": 1}),
        ("--player-level 1", None, {"rat": 1}),
        ("--difficulty 1 10", None, {"rat": 1}),
        ("--difficulty 90 99", "unlocked", {"rat": 0.25, "[orc]": 0.75}),
    ],
)
def test_odds(cli, options, fallback, odds):
    answer = cli(f"odds game.spawn.json --floor 2 --json {options}").json()
    assert (answer["fallback"], answer["odds"]) == (fallback, pytest.approx(odds))


def test_wanderers(cli):
    answer = cli("wanderers game.spawn.json --turns 100 --json").json()
    figures = [answer[key] for key in ("chance", "at_least_one", "mean_wait")]
    assert figures == pytest.approx([0.015, 0.635966, 87.499], rel=1e-5)
    assert cli("wanderers game.spawn.json --turns 100 --floor 3 --json").json()["chance"] == pytest.approx(0.035)
    assert cli("wanderers bare.spawn.json --turns 0 --json").json()["mean_wait"] is None


@pytest.mark.parametrize(
    ("options", "expected"), [("", [(1, 1, 2), (2, 0, 3)]), ("--night 2 --player ann", [(2, 0, 3)])]
)
def test_simulate(cli, options, expected):
    nights = cli(f"simulate game.spawn.json --runs 3 --json {options}").json()["nights"]
    assert [(night["number"], night["win_rate"], night["mean_leaks"]) for night in nights] == expected


def test_export_writes_the_same_to_a_file_and_to_standard_output(cli):
    assert cli("export starter.spawn.json -o out.json").status == 0
    data = cli("export starter.spawn.json -o -").json()
    assert data == json.loads(Path("out.json").read_bytes())
    assert [len(night["queue"]) for night in data["nights"]] == [24, 41, 70, 86, 138]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--help", "simulate"),
        ("check bare.spawn.json", "0 errors, 1 warning"),
        ("odds game.spawn.json --floor 1", "[orc]"),
        ("odds game.spawn.json --floor 1 --difficulty 90 99", "'unlocked' fallback"),
        ("wanderers game.spawn.json --turns 100", "63.6%"),
        ("wanderers bare.spawn.json --turns 100", "never"),
        ("simulate game.spawn.json --runs 2", "100%"),
    ],
)
def test_readable_output(cli, line, words):
    done = cli(line)
    assert (done.status, done.err) == (0, "")
    assert words in done.out


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("odds bare.spawn.json --floor 1 --json", 1, "Nothing can spawn"),
        ("simulate bare.spawn.json", 1, "no nights"),
        ("simulate game.spawn.json --night 3", 1, "no night 3"),
        ("simulate game.spawn.json --player anne", 1, "Did you mean 'ann'"),
        ("simulate unfinished.spawn.json", 1, "no archetype 'rat'"),
        ("export unfinished.spawn.json -o out.json", 1, "no archetype 'rat'"),
        ("check none.spawn.json", 2, "no such file"),
        ("check broken.spawn.json --json", 2, "line 1 has a trailing comma"),
        ("export game.spawn.json -o game.spawn.json", 2, "project file"),
        ("export game.spawn.json -o none/out.json", 2, "no such file or folder"),
        ("export game.spawn.json -o .", 2, "folder"),
        ("new none/a.spawn.json", 2, "no such file or folder"),
        ("odds", 2, "--floor"),
        ("odds --floor 0", 2, "--floor"),
        ("odds --floor 1 --difficulty 9 1", 2, "--difficulty"),
        ("wanderers --turns 99999999999", 2, "--turns"),
        ("simulate --runs 0", 2, "--runs"),
        ("chek", 2, "chek"),
    ],
)
def test_a_failure_gives_its_status_and_cause_and_writes_nothing(cli, line, status, words):
    done = cli(line)
    assert (done.status, done.out, Path("out.json").exists()) == (status, "", False)
    assert words in done.err


def test_tune_does_not_write_a_file_named_dash(cli):
    assert run(["tune", "game.spawn.json", "-o", "-"]) == 2
    assert not Path("-").exists()


@pytest.mark.parametrize(
    ("step", "stats", "siege"),
    [
        ({"draw": 1, "required_tags": ["none"]}, {}, {}),
        ({"spawn": "rat"}, {"hp": "1/(2-n)"}, {}),
        ({"spawn": "rat"}, {}, {"princess_damage": "1/(2-n)"}),
        ({"spawn": "rat"}, {}, {"active_portals": "1/(2-n)"}),
    ],
)
def test_simulate_names_the_night_that_cannot_be_played(tmp_path, capsys, step, stats, siege):
    project = project_of({"id": "rat", "stats": stats}, nights=[{}, {"groups": [{"steps": [step]}]}], siege=siege)
    save_project(project, path := tmp_path / "game.spawn.json")
    assert run(["simulate", str(path)]) == 1
    assert capsys.readouterr().err.startswith("Night 2: ")


def test_sizes_that_multiply_are_refused(cli, capsys):
    # 1,001 archetypes on 500 floors, in the plain, wanderer and four standard rooms' tables: 3,003,000 entries.
    save_project(project_of(*({"id": f"a{n}"} for n in range(1001)), floors=500), "wide.spawn.json")
    assert run(["export", "wide.spawn.json", "-o", "wide.json"]) == 2
    assert "limit of 3,000,000 entries" in capsys.readouterr().err
    nights = [{"groups": [{"steps": [{"spawn": "a", "count": 20_000}]}]}] * 26
    Path("long.spawn.json").write_text(json.dumps({"format_version": 1, "nights": nights}))
    assert run(["check", "long.spawn.json"]) == 2
    assert (
        "nights: the nights have 520,000 spawns in all, which is past the limit of 500,000" in capsys.readouterr().err
    )
