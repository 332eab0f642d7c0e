"""Commands on a game of several levels and modes."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from spawnwright import load_project
from spawnwright.cli.app import run
from tests.formats.test_old_formats import FROZEN
from tests.tiled_maps import BEND_AS_ROAD, layer, tmx
from tests.whole_game import GAME, game_data, night


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write("game", GAME)
    Path("waves.csv").write_text("Wave,Enemy,Count\n1,bat,2\n")
    Path("bend.tmx").write_text(tmx(layer("Path")))

    def command(line):
        status = run(line.split())
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, json=lambda: json.loads(out))

    return command


def write(name, data):
    Path(name).write_text(json.dumps(data))


def read(name):
    return json.loads(Path(name).read_bytes())


def pass_alone(hard):
    """Written out by hand as a project without levels or modes."""
    level = GAME["levels"][1]
    data = {key: value for key, value in game_data().items() if key not in ("levels", "modes")}
    data["towers"] = [{"id": "arrow", "cost": 10, "damage": 3}, data["towers"][2]]
    data["players"][0]["builds"] = level["builds"]["ann"]
    data["siege"]["hearts"] = 4 if hard else 15
    data |= {"map": level["map"], "nights": level["nights"], "music": "wind"}
    if hard:
        data["archetypes"][0]["stats"] |= {"hp": 10, "armour": 2}
        data["archetypes"][1]["stats"] |= {"hp": "5 * n"}
        data["nights"] = [night("bat", 5), night("rat", 11), night("bat", 14, hp_factor=2)]
        data["population"] = {"min": 5}
    return data


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("command", ["simulate --json --runs 40", "curve --json --runs 8", "export -o -"])
def test_a_level_gives_exactly_the_results_of_a_project_of_its_own(cli, command, mode):
    write("game", GAME | {"population": {"min": 3}})
    write("alone", {"population": {"min": 3}} | pass_alone(mode == "hard"))
    in_the_game = cli(f"{command} game --level pass --mode {mode}").json()
    alone = cli(f"{command} alone").json()
    if "export" in command:
        alone |= {"level": "pass", "mode": mode}
    assert in_the_game == alone


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_older_file_is_one_level_in_one_mode(path):
    game = load_project(path).game
    assert ([each.id for each in game.all_levels], [each.id for each in game.all_modes]) == (["main"], ["normal"])


def test_a_mode_reaches_a_floors_totals_and_leaves_its_odds(cli):
    write("game", GAME | {"population": {"rooms": 2, "min": 1, "max": 3}})
    normal, hard = (cli(f"populate game --json --mode {mode}").json()["floors"][0] for mode in ("normal", "hard"))
    # Two rooms of 1 to 3, and then of 1 to 5, each a rat of 8 hp or a bat of 4.
    assert (normal["stats"]["hp"], hard["stats"]["hp"]) == pytest.approx((4 * 6, 6 * 6 * 1.25))
    assert cli("odds game --floor 1 --json --mode hard").json() == cli("odds game --floor 1 --json").json()


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("export game -o out.json", 2, "--level (meadow, pass) and --mode (normal, hard)"),
        ("export game -o - --level pass", 2, "Choose with --mode"),
        ("export game -o out/ --level pass", 2, "A folder holds every level and mode"),
        ("export game -o out.xlsx --mode hard", 2, "A spreadsheet holds every level and mode"),
        ("export game -o game/", 2, "a file has that name"),
        ("simulate game --level pas", 1, "There is no level 'pas'"),
        ("odds game --floor 1 --mode brutal", 1, "The modes are: normal, hard"),
        ("import waves.csv --into game", 2, "Choose a level with --level"),
        ("import bend.tmx --into game", 2, "Choose a level with --level"),
        ("import waves.csv --into game --level PASS", 2, "another level is already called"),
    ],
)
def test_an_unclear_choice_is_refused(cli, command, status, message):
    before = sorted(Path().iterdir())
    result = cli(command)
    assert result.status == status
    assert message in result.err
    assert (sorted(Path().iterdir()), read("game")) == (before, GAME)


@pytest.mark.parametrize(
    ("change", "said", "stops_play"),
    [
        ({"towers": ["arrow", "mortar", "mortr"]}, "level pass, towers: There is no tower 'mortr'", True),
        ({"builds": {"anne": []}}, "level pass, build lists: There is no player 'anne'", True),
        ({"targets": [{"player": "ann", "night": 1, "mode": "hrd"}]}, "level pass, target 1: There is no mode", False),
        ({"towers": ["arrow", "arrow"]}, "levels[1] (pass).towers: duplicate id 'arrow'", True),
        ({"id": "meadow"}, "levels: duplicate id 'meadow', at [0] and [1]", True),
    ],
)
def test_a_bad_reference_in_a_level_is_an_error_with_its_place(cli, change, said, stops_play):
    data = game_data()
    data["levels"][1] |= change
    write("game", data)
    for command in ["export game -o out/", *["simulate game --level pass", "curve game --level pass"] * stops_play]:
        result = cli(command)
        assert result.status
        assert said in result.err
    assert not Path("out").exists()


def test_a_folder_gets_each_level_in_each_mode(cli):
    assert cli("export game -o out/spawns/").status == 0
    files = read("out/spawns/index.json")["files"]
    assert [(each["level"], each["mode"]) for each in files] == [
        (level, mode) for level in ("meadow", "pass") for mode in ("normal", "hard")
    ]
    for each in files:
        single = cli(f"export game -o - --level {each['level']} --mode {each['mode']}").json()
        assert read(f"out/spawns/{each['file']}") == single


def test_an_import_changes_only_its_level(cli):
    expected = game_data()
    assert cli("import waves.csv --into game --level pass").status == 0
    expected["levels"][1]["nights"][0] = night("bat", 2)
    assert read("game") == expected
    assert "Added the level 'cove'" in cli("import waves.csv --into game --level cove").out
    expected["levels"].append({"id": "cove", "nights": [night("bat", 2, bonus=None, hp_factor=None)]})
    assert read("game") == expected
    assert cli("import bend.tmx --into game --level bay --map Path=road").status == 0
    *others, bay = read("game")["levels"]
    assert (others, bay["id"], tuple(bay["map"]["terrain"])) == (expected["levels"], "bay", BEND_AS_ROAD)


def test_a_new_project_gets_only_the_level_that_is_named(cli):
    assert cli("import waves.csv --into fresh --level cove").status == 0
    assert [level["id"] for level in read("fresh")["levels"]] == ["cove"]


def test_diff_names_the_level_and_plays_only_what_changed(cli):
    data = game_data()
    data["levels"][1]["nights"][1]["hp_factor"] = 50
    data["levels"][1]["nights"][1]["groups"][0]["steps"][0]["count"] = 30
    write("new", data)
    result = cli("diff game new --json").json()
    assert [each["where"] for each in result["changes"]] == [
        "level pass, night 2, hp factor",
        "level pass, night 2, group 1, step 1 (rat), count",
    ]
    effects = {each["where"]: each["after"] for each in result["effects"]}
    assert effects["level pass, mode normal, ann wins night 2"] == 0
    assert effects["level pass, mode normal, target 'ann wins night 2', at least 50%"] == "missed"
    assert "meadow" not in json.dumps(result)
