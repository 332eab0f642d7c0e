"""A command's output replaces only its own kind of file, and edits only when forced."""

from pathlib import Path

import pytest

from spawnwright.cli.app import run
from tests.repository import Repository
from tests.storage.sheets.sheets import xlsx

PROJECT = '{"format_version": 1, "archetypes": [{"id": "rat"}]}'
EXPORT = '{"format_version": 1, "kind": "spawnwright-export"}'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.spawn.json").write_text(PROJECT)


@pytest.mark.parametrize(
    ("command", "name", "content", "reason"),
    [
        ("export", "other.json", PROJECT, "a project file, not an export"),
        ("export", "merging.spawn.json", "<<<<<<< HEAD", "a project file, not an export"),
        ("export", "package.json", '{"name": "game"}', "not an export"),
        ("export", "misnamed.csv", PROJECT, "a project file, not a spreadsheet"),
        ("export", "misnamed.xlsx", EXPORT, "an export, not a spreadsheet"),
        ("tune", "roster.csv", "id\nrat\n", "a spreadsheet, not a project file"),
        ("tune", "misnamed.spawn.json", EXPORT, "an export, not a project file"),
        ("tune", "manifest.json", '{"format_version": "1.20"}', "not a project file"),
    ],
)
def test_another_kind_of_file_is_left_alone(capsys, command, name, content, reason):
    Path(name).write_text(content)
    assert run([command, "game.spawn.json", "-o", name]) == 2
    assert f"Cannot replace {name}: it is {reason}." in capsys.readouterr().err
    assert Path(name).read_text() == content


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("export", "spawns.json", EXPORT),
        ("export", "empty.json", ""),
        ("tune", "game.spawn.json", PROJECT),
    ],
)
def test_its_own_kind_or_an_empty_file_is_replaced(command, name, content):
    Path(name).write_text(content)
    assert run([command, "game.spawn.json", "-o", name]) == 0
    assert "rat" in Path(name).read_text("utf-8")


@pytest.mark.parametrize("written_before", [False, True])
@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("export", "mine.xlsx", xlsx([["id", "hp"], ["wolf", "=2*3"]])),
        ("export", "ROSTER.CSV", b"id\nwolf\n"),
        ("tune", "other.json", b'{"format_version": 1}'),
    ],
    ids=["workbook", "roster", "project"],
)
def test_a_designers_work_is_replaced_only_by_force(capsys, state_folder, command, name, content, written_before):
    line = [command, "game.spawn.json", "-o", name]
    if written_before:
        assert run(line) == 0
    Path(name).write_bytes(content)
    assert run(line) == 2
    assert "--force" in capsys.readouterr().err
    assert Path(name).read_bytes() == content
    assert run([*line, "--force"]) == 0
    assert Path(name).read_bytes() != content
    assert [backup.read_bytes() for backup in state_folder.glob("backups/*/*")] == [content]


@pytest.mark.parametrize(("command", "name"), [("export", "a.xlsx"), ("export", "a.csv"), ("tune", "a.spawn.json")])
def test_untouched_output_is_replaced_unasked(command, name):
    assert run([command, "game.spawn.json", "-o", name]) == 0
    before = Path(name).read_bytes()
    Path("game.spawn.json").write_text(PROJECT.replace("rat", "bat"))
    assert run([command, "game.spawn.json", "-o", name]) == 0
    assert Path(name).read_bytes() != before


def test_an_edited_export_needs_force_and_is_then_kept_and_named(capsys, state_folder):
    line = ["export", "game.spawn.json", "-o", "spawns.json"]
    assert run(line) == run(line) == 0
    Path("spawns.json").write_text(edited := Path("spawns.json").read_text().replace('"rat"', '"rot"'))
    assert run(line) == 2
    assert Path("spawns.json").read_text() == edited
    assert run([*line, "--force"]) == 0
    (backup,) = state_folder.glob("backups/*/*")
    assert backup.read_text() == edited
    assert str(backup) in capsys.readouterr().out


EXPORTING = ["export", "game.spawn.json", "-o", "spawns.json"]


def retype(old, new):
    Path("spawns.json").write_text(Path("spawns.json").read_text().replace(old, new))


@pytest.fixture
def team(tmp_path, monkeypatch):
    """The branch `mate` has a newer export."""
    repository = Repository(tmp_path, monkeypatch)
    Path(".gitignore").write_text("*/\n")
    assert run(EXPORTING) == 0
    repository.commit(None)
    repository.git("checkout -b mate")
    retype('"name": ""', '"name": "Theirs"')
    repository.commit(None)
    repository.git("checkout main")
    return repository


@pytest.mark.parametrize("own", ["", '"pack_share": 0.5', '"name": "Ours"'], ids=["clean", "merged", "in conflict"])
def test_a_teammates_export_that_git_brought_stops_no_build(team, own):
    if own:
        Path("game.spawn.json").write_text(PROJECT.replace("{", f"{{{own}, ", 1))
        assert run(EXPORTING) == 0
    team.git("pull --autostash . mate", check=False)
    assert "Theirs" in Path("spawns.json").read_text()
    assert run(EXPORTING) == 0
    assert "Theirs" not in Path("spawns.json").read_text()


def test_a_hand_edit_of_a_tracked_export_is_safe_until_git_has_it(team):
    retype('"rat"', '"rot"')
    assert run(EXPORTING) == 2
    team.commit(None)
    assert run(EXPORTING) == 0


@pytest.mark.parametrize("crlf", ["false", "true"])
def test_a_hand_edit_is_safe_after_the_last_export_was_committed(team, crlf):
    team.git(f"config core.autocrlf {crlf}")
    Path("game.spawn.json").write_text(PROJECT.replace("{", '{"name": "Renamed", ', 1))
    assert run(EXPORTING) == 0
    team.commit(None)
    retype('"rat"', '"rot"')
    assert run(EXPORTING) == 2


def test_an_export_from_elsewhere_is_replaced_and_kept(state_folder):
    Path("spawns.json").write_text(EXPORT)
    assert run(EXPORTING) == 0
    assert [path.read_text() for path in state_folder.glob("backups/*/*")] == [EXPORT]
