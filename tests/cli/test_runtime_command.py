"""`spawnwright runtime`."""

import pytest

from spawnwright.cli.app import run
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.export.runtime import RUNTIMES


@pytest.mark.parametrize("language", RUNTIMES)
def test_a_runtime_is_written_to_a_new_folder_and_over_itself(tmp_path, language):
    folder = tmp_path / "Assets" / "Spawns"
    for _ in range(2):
        assert run(["runtime", language, "-o", str(folder)]) == 0
    written = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert written.keys() == set(RUNTIMES[language].files)
    assert all(data.startswith((RESOURCES / name).read_bytes()) for name, data in written.items())


@pytest.mark.parametrize("language", RUNTIMES)
@pytest.mark.parametrize("edit", [b"MINE%s", b"%sMINE"])
def test_an_edited_copy_is_replaced_only_by_force(tmp_path, state_folder, capsys, language, edit):
    command = ["runtime", language, "-o", str(tmp_path)]
    run(command)
    path = tmp_path / RUNTIMES[language].files[-1]
    path.write_bytes(edited := edit % path.read_bytes())
    assert run(command) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_bytes() == edited
    assert run([*command, "--force"]) == 0
    assert b"MINE" not in path.read_bytes()
    assert [backup.read_bytes() for backup in state_folder.glob("backups/*/*")] == [edited]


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
