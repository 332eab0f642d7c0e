"""The diff command, and the merge driver under real git as the manual sets it up."""

import json
import re
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.analysis.teamwork import effects, siege_effects
from spawnwright.cli.app import run
from spawnwright.model.errors import FileError
from spawnwright.storage.project.conflict_markers import marked_sides
from spawnwright.storage.project.project_file import project_bytes, save_project
from tests.repository import GAME, Repository
from tests.support import project_of

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs" / "teamwork.md").read_text("utf-8")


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
    monkeypatch.delattr(siege_effects, "measure")
    assert diff(siege_of(1), siege_of(1, pack_share=0.5), "--json")["effects"] == []
    monkeypatch.delattr(effects, "add_odds")
    monkeypatch.delattr(effects, "add_siege")
    assert "No odds, win rates or other measured figures changed." in diff(
        siege_of(1), siege_of(1, notes="Hard", studio=2)
    )
    assert diff(siege_of(1), siege_of(1)) == "No changes.\n"


def test_users_text_stays_text(diff):
    versions = project_of(), project_of(notes="a | <b>\n[red]*c*")
    assert r"| notes | none | a \| \<b\> \[red\]\*c\* |" in diff(*versions, "--markdown")
    assert "[red]*c*" in diff(*versions)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("ask @bob", "ask `@bob`"),
        ("https://example.com/a_b now", "`https://example.com/a_b` now"),
        ("www.example.com", "`www.example.com`"),
        ("fixes #12", "fixes `#12`"),
        (":skull:", "`:skull:`"),
        ("`@bob`|x", r"\``@bob`\`\|x"),
        ("\x1b[2Jrat", r"\\x1b\[2Jrat"),
    ],
)
def test_nothing_is_live_in_a_pull_request(diff, text, cell):
    assert f"| name | none | {cell} |" in diff(project_of(), project_of(name=text), "--markdown")


@pytest.mark.parametrize(
    "command",
    ["diff base ours", "merge base ours theirs", "check damaged", "odds ours --floor 1 --table \x1b]0;x\x07"],
)
def test_no_command_prints_an_escape_code(capsys, command):
    for file, name in {"base": "rat", "ours": "\x1b]0;x\x07\x9b\r\u202e", "theirs": "bat"}.items():
        save_project(project_of({"id": "rat", "name": name}), file)
    Path("damaged").write_text(r'{"\u001b]0;x\u0007": 1, "\u001b]0;x\u0007": 2}')
    run(command.split())
    printed = "".join(capsys.readouterr())
    assert r"\x1b]0;x\x07" in printed
    assert printed.replace("\n", "").isprintable()


def test_a_damaged_side_leaves_ours_alone(capsys):
    saved = save_project(project_of({"id": "rat"}), "ours")
    Path("theirs").write_text("<<<<<<< HEAD")
    assert run(["merge", "ours", "ours", "theirs"]) == 2
    assert "Cannot open theirs" in capsys.readouterr().err
    assert Path("ours").read_bytes() == saved


def test_a_script_can_keep_one_side():
    for file, tier in {"base": 1, "ours": 2, "theirs": 3}.items():
        save_project(game(rat={"tier": tier}), file)
    assert run(["merge", "base", "ours", "theirs", "--keep", "theirs"]) == 1
    assert load_project("ours") == game(rat={"tier": 3})


@pytest.fixture
def repository(tmp_path, monkeypatch):
    made = Repository(tmp_path, monkeypatch)
    assert run(re.search(r"```sh\nspawnwright (git-setup)\n```", MANUAL)[1].split()) == 0
    return made


@pytest.fixture
def git_merge(repository):
    def merge(base, ours, theirs):
        repository.branch(base, ours, theirs)
        return repository.git("merge --no-edit theirs", check=False)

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
    assert f"1 conflict in {GAME}" in done.stdout
    assert "tier: both changed it.\n  base: none\n  your branch main: 1\n  the incoming change: 2" in done.stdout
    with pytest.raises(FileError, match="merge-conflict marker"):
        load_project(GAME)
    assert marked_sides(Path(GAME).read_bytes()) == tuple(project_bytes(game("orc", rat={"tier": n})) for n in (1, 2))


def test_a_rebase_calls_the_designers_own_work_your_commit(repository):
    repository.branch(game(), game(rat={"tier": 1}), game(rat={"tier": 2}))
    done = repository.git("rebase theirs", check=False)
    assert "  the upstream branch: 2\n  your commit: 1" in done.stdout
    assert "leftover conflict marker" in repository.git("diff --check", check=False).stdout


@pytest.mark.parametrize(("ours", "theirs", "status"), [(1, 2, 1), (2, 1, 1), (None, 2, 1), (2, 2, 0)])
def test_a_criss_cross_merge_stops_unless_both_settled_it_alike(repository, ours, theirs, status):
    repository.branch(game(), game(rat={"tier": 1}), game(rat={"tier": 2}))
    repository.git("tag first")
    repository.git("merge --no-commit -s ours theirs")
    repository.commit(game("bat", rat={"tier": ours}))
    repository.git("checkout theirs")
    repository.git("merge --no-commit -s ours first")
    repository.commit(game("orc", rat={"tier": theirs}))
    repository.git("checkout main")
    assert repository.git("merge --no-edit theirs", check=False).returncode == status
    data = Path(GAME).read_bytes()
    expected = [project_bytes(game("bat", "orc", rat={"tier": tier})) for tier in (ours, theirs)]
    assert list(marked_sides(data) or (data, data)) == expected


def test_a_driver_that_has_moved_leaves_both_sides_marked(repository, git_merge):
    driver = repository.git("config merge.spawnwright.driver").stdout
    repository.git("config merge.spawnwright.driver", "./moved " + driver[driver.index("merge %O") :].strip())
    assert git_merge(game(), game("bat"), game("orc")).returncode == 1
    assert marked_sides(Path(GAME).read_bytes()) == tuple(project_bytes(game(name)) + b"\n" for name in ("bat", "orc"))


def test_setting_up_keeps_other_attributes_and_may_be_repeated(tmp_path, monkeypatch):
    assert run(["git-setup"]) == 2
    Repository(tmp_path, monkeypatch)
    Path(".gitattributes").write_bytes(b"*.png binary\r\n*.wav binary")
    Path("data").mkdir()
    assert run(["git-setup", "data"]) == run(["git-setup"]) == 0
    assert Path(".gitattributes").read_bytes() == b"*.png binary\r\n*.wav binary\r\n*.spawn.json merge=spawnwright\r\n"


def test_git_merges_a_file_that_both_sides_made(git_merge):
    Path("spawnwright.py").write_text("raise SystemExit('A runtime of the game must not be run.')")
    assert git_merge(None, game("bat"), game("orc")).returncode == 0
    assert load_project(GAME) == game("bat", "orc")
