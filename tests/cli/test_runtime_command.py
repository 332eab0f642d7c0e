"""`spawnwright runtime`."""

import pytest

from spawnwright.cli.app import run
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.runtime import RUNTIMES


@pytest.mark.parametrize("language", RUNTIMES)
def test_a_runtime_is_written_to_a_new_folder_and_over_itself(tmp_path, language):
    folder = tmp_path / "Assets" / "Spawns"
    for _ in range(2):
        assert run(["runtime", language, "-o", str(folder)]) == 0
    written = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert written == {name: (RESOURCES / name).read_bytes() for name in RUNTIMES[language].files}


def test_an_unknown_language_lists_the_known(tmp_path, capsys):
    assert run(["runtime", "lua", "-o", str(tmp_path / "out")]) == 2
    assert "'lua' is not one of js, python" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_file_is_not_taken_for_the_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert run(["runtime", "js", "-o", str(tmp_path / "notes")]) == 2
    assert "Cannot make the folder" in capsys.readouterr().err
    assert (tmp_path / "notes").read_text() == "mine"
