"""The diff command, and the merge driver under real git with the manual's two lines."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.analysis.teamwork import effects, siege_effects
from spawnwright.cli.app import run
from spawnwright.storage.project_file import save_project
from tests.support import missing_tool, project_of

MANUAL = (Path(__file__).parents[2] / "docs" / "teamwork.md").read_text("utf-8")
GAME = "game.spawn.json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def diff(capsys):
    def compare(old, new, *options):
        save_project(old, "old")
        save_project(new, "new")
        assert run(["diff", "old", "new", *options]) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in options else printed

    return compare


def test_odds_risk_and_targets_that_moved(diff):
    def version(weight, chance):
        return project_of(
            {"id": "rat", "spawn_weight": weight},
            {"id": "bat"},
            floors=1,
            wanderers={"base_chance": chance, "slope": 0},
            targets=[{"archetype": "rat", "floor": 1, "max": 0.6}],
        )

    answer = diff(version(1, 0.01), version(3, 0.02), "--json")
    assert answer["changes"][0] == {"where": "archetype rat, weight", "kind": "changed", "before": 1, "after": 3}
    moved = {each["where"]: (each["before"], each["after"]) for each in answer["effects"]}
    assert moved["odds of rat on floor 1"] == pytest.approx((0.5, 0.75))
    assert moved["a wanderer within 10 turns"] == pytest.approx((1 - 0.99**10, 1 - 0.98**10))
    assert moved["target 'rat on floor 1', at most 60%"] == ("met", "missed")


def siege_of(hp, **sections):
    nights = [{"groups": [{"steps": [{"spawn": "rat", "count": 3}]}]}]
    return project_of({"id": "rat", "stats": {"hp": hp}}, nights=nights, players=[{"id": "ann"}], **sections)


def test_a_night_that_can_no_longer_be_won(diff):
    found = diff(siege_of(1), siege_of(1000), "--json")["effects"]
    assert [each["kind"] for each in found] == ["win_rate", "headroom"]
    assert found[0] == {"where": "ann wins night 1", "kind": "win_rate", "before": 1, "after": 0}


def test_nothing_is_measured_for_what_did_not_change(diff, monkeypatch):
    monkeypatch.delattr(siege_effects, "simulate")
    assert diff(siege_of(1), siege_of(1, pack_share=0.5), "--json")["effects"] == []
    monkeypatch.delattr(effects, "add_odds")
    monkeypatch.delattr(effects, "add_siege")
    assert "No measured figure moved." in diff(siege_of(1), siege_of(1, notes="Hard", studio=2))
    assert diff(siege_of(1), siege_of(1)) == "No changes.\n"


def test_users_text_stays_text(diff):
    versions = project_of(), project_of(notes="a | <b>\n[red]*c*")
    assert r"| notes | none | a \| \<b\> \[red\]\*c\* |" in diff(*versions, "--markdown")
    assert "[red]*c*" in diff(*versions)


def test_a_damaged_side_leaves_ours_alone(capsys):
    saved = save_project(project_of({"id": "rat"}), "ours")
    Path("theirs").write_text("<<<<<<< HEAD")
    assert run(["merge", "ours", "ours", "theirs"]) == 2
    assert "Cannot open theirs" in capsys.readouterr().err
    assert Path("ours").read_bytes() == saved


@pytest.fixture
def git_merge(monkeypatch):
    if not shutil.which("git"):
        missing_tool("git is not installed")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def shell(line, check=True):
        return subprocess.run(["sh", "-ec", line], check=check, capture_output=True, text=True)

    def commit(project):
        if project:
            save_project(project, GAME)
        shell("git add -A; git commit -m Edit")

    def merge(base, ours, theirs):
        shell("git init -b main; git config user.name Test; git config user.email test@example.invalid")
        shell(re.search(r"```sh\n(echo .*\ngit config .*)\n```", MANUAL)[1])
        commit(base)
        shell("git checkout -b theirs")
        commit(theirs)
        shell("git checkout main")
        commit(ours)
        return shell("git merge --no-edit theirs", check=False)

    return merge


def game(*added, rat=None, bonuses=(1, 2), rows=("...", "...")):
    return project_of(
        {"id": "rat", **(rat or {})},
        *({"id": name} for name in added),
        nights=[{"bonus": bonus} for bonus in bonuses],
        map={"terrain": rows, "portals": [[0, 0]], "princess": [2, 1]},
    )


def test_git_merges_additions_fields_nights_and_neighbouring_rows(git_merge):
    ours = game("bat", rat={"tier": 1}, bonuses=(5, 2), rows=("..#", "..."))
    theirs = game("orc", rat={"role": "Pest"}, bonuses=(1, 7), rows=("...", "#.."))
    assert git_merge(game(), ours, theirs).returncode == 0
    assert load_project(GAME) == game(
        "bat", "orc", rat={"tier": 1, "role": "Pest"}, bonuses=(5, 7), rows=("..#", "#..")
    )


def test_git_stops_at_a_true_conflict(git_merge):
    done = git_merge(game(), game(rat={"tier": 1}), game("orc", rat={"tier": 2}))
    assert done.returncode == 1
    assert "archetype rat, tier: both changed it.\n  base: none\n  ours: 1\n  theirs: 2" in done.stdout
    assert load_project(GAME) == game("orc", rat={"tier": 1})


def test_git_merges_a_file_that_both_sides_made(git_merge):
    assert git_merge(None, game("bat"), game("orc")).returncode == 0
    assert load_project(GAME) == game("bat", "orc")
