"""`spawnwright runtime`."""

import pytest

from spawnwright.cli.app import run
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.export.runtime import RUNTIMES
from spawnwright.storage.project.project_file import load_project, save_project


@pytest.mark.parametrize("words", RUNTIMES)
def test_a_runtime_is_written_to_a_new_folder_and_over_itself(tmp_path, words):
    folder = tmp_path / "Assets" / "Spawns"
    for _ in range(2):
        assert run(["runtime", *words.split(), "-o", str(folder)]) == 0
    for name, source in RUNTIMES[words].files.items():
        assert (folder / name).read_bytes().startswith((RESOURCES / source).read_bytes().removesuffix(b"\n}\n"))


@pytest.mark.parametrize("words", RUNTIMES)
@pytest.mark.parametrize("edit", [b"MINE%s", b"%sMINE"])
def test_an_edited_copy_is_replaced_only_by_force(tmp_path, state_folder, capsys, words, edit):
    command = ["runtime", *words.split(), "-o", str(tmp_path)]
    run(command)
    path = tmp_path / list(RUNTIMES[words].files)[-1]
    path.write_bytes(edited := edit % path.read_bytes())
    assert run(command) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_bytes() == edited
    assert run([*command, "--force"]) == 0
    assert b"MINE" not in path.read_bytes()
    assert [backup.read_bytes() for backup in state_folder.glob("backups/*/*")] == [edited]


def test_the_demo_leaves_a_real_game_alone(tmp_path, capsys):
    (tmp_path / "project.godot").write_text("config_version=5")
    assert run(["runtime", "gdscript", "--demo", "-o", str(tmp_path)]) == 2
    assert "project.godot: someone may have edited it" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["project.godot"]


def test_the_demos_project_exports_to_it_on_save_and_is_never_replaced(tmp_path):
    command = ["runtime", "gdscript", "--demo", "-o", str(tmp_path)]
    run(command)
    project = load_project(path := tmp_path / "crossroads.spawn.json")
    assert (tmp_path / project.export_on_save / "index.json").is_file()
    save_project(project.changed(name="Mine"), path)
    assert run([*command, "--force"]) == 0
    assert load_project(path).name == "Mine"


@pytest.mark.parametrize("words", ["js --addon", "gdscript --package", "gdscript --addon --demo"])
def test_a_flag_that_does_not_fit_lists_those_that_do(tmp_path, capsys, words):
    assert run(["runtime", *words.split(), "-o", str(tmp_path / "out")]) == 2
    assert f"There is no '{words}'. Choose one of 'csharp --package'" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_teammates_older_copy_is_updated_unasked(tmp_path, monkeypatch):
    older = tmp_path / "older"
    older.mkdir()
    (older / "spawnwright.gd").write_text("extends Older\n")
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("spawnwright.storage.export.runtime.RESOURCES", older)
        elsewhere.setenv("SPAWNWRIGHT_STATE", str(older))
        run(["runtime", "gdscript", "-o", str(tmp_path)])
    path = tmp_path / "spawnwright.gd"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))  # as git checks it out on Windows
    assert run(["runtime", "gdscript", "-o", str(tmp_path)]) == 0
    assert b"Older" not in path.read_bytes()


def test_an_unknown_language_lists_the_known(tmp_path, capsys):
    assert run(["runtime", "lua", "-o", str(tmp_path / "out")]) == 2
    assert "'lua' is not one of js, python" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_file_is_not_taken_for_the_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert run(["runtime", "js", "-o", str(tmp_path / "notes")]) == 2
    assert "Cannot make the folder" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"
