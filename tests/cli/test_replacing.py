"""A command's output replaces only its own kind of file."""

from pathlib import Path

import pytest

from spawnwright.cli.app import run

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
        ("export", "ROSTER.CSV", "id\nwolf\n"),
        ("tune", "other.json", '{"format_version": 1}'),
        ("tune", "game.spawn.json", PROJECT),
    ],
)
def test_its_own_kind_or_an_empty_file_is_replaced(command, name, content):
    Path(name).write_text(content)
    assert run([command, "game.spawn.json", "-o", name]) == 0
    assert "rat" in Path(name).read_text("utf-8")
