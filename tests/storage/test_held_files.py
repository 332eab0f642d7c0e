"""Files that another program holds open, as on Windows."""

import errno
import sys
import threading
from pathlib import Path

import pytest

from spawnwright import FileError
from spawnwright.storage import held_files
from spawnwright.storage.files import read_file, read_start, write_file


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.spawn.json"
    path.write_bytes(b"old")
    return path


@pytest.fixture
def hold(monkeypatch):
    """Makes a method of Path refuse as Windows does, until so many seconds have been slept. Gives the pauses."""
    pauses = []
    monkeypatch.setattr(held_files, "OPEN_FILES_ARE_HELD", True)
    monkeypatch.setattr(held_files.time, "sleep", pauses.append)

    def refuse(name, seconds):
        method = getattr(Path, name)

        def held(*arguments, **options):
            if sum(pauses) < seconds:
                raise PermissionError(errno.EACCES, "Access is denied")
            return method(*arguments, **options)

        monkeypatch.setattr(Path, name, held)
        return pauses

    return refuse


def test_a_save_waits_for_a_file_that_is_held_for_a_second(saved, hold):
    hold("replace", seconds=1)
    write_file(saved, iter([b"n", b"ew"]))
    assert saved.read_bytes() == b"new"


def test_a_read_waits_too(saved, hold):
    hold("open", seconds=1)
    assert read_file(saved) == b"old"


def test_a_file_that_stays_held_is_refused_soon_and_left_whole(saved, hold):
    pauses = hold("replace", seconds=60)
    with pytest.raises(FileError, match="locked by another program"):
        write_file(saved, b"new")
    assert sum(pauses) == pytest.approx(1.5)
    assert saved.read_bytes() == b"old"
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("use", [read_file, lambda path: read_start(path, 10), lambda path: write_file(path, b"new")])
def test_a_folder_is_called_a_folder_at_once(tmp_path, hold, use):
    pauses = hold("open", seconds=60)
    with pytest.raises(FileError, match="it is a folder"):
        use(tmp_path)
    assert not pauses


@pytest.mark.skipif(sys.platform != "win32", reason="only on Windows does an open file stop a save")
def test_a_save_outlasts_a_real_reader(saved):
    with saved.open("rb") as reader:
        letting_go = threading.Timer(0.2, reader.close)
        letting_go.start()
        write_file(saved, b"new")
        assert reader.closed
        letting_go.join()
    assert saved.read_bytes() == b"new"
