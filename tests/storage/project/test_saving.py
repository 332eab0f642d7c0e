"""What a save writes, and what it does to the file that was there."""

import difflib
import errno
import itertools
import json
import os
import random
import signal
import stat
import time

import pytest
from hypothesis import given

from spawnwright import FileError, Project, load_project
from spawnwright.edits import records
from spawnwright.edits.roster import archetypes
from spawnwright.storage.files import write_file
from spawnwright.storage.project.backups import backups_of
from spawnwright.storage.project.project_file import parse_project, project_bytes, save_project
from tests import strategies
from tests.support import project_of, with_one_level

OLD, NEW = project_of(name="old"), project_of(name="new")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, symlinks and fork")


@pytest.fixture
def path(tmp_path):
    save_project(OLD, tmp_path / "game.spawn.json")
    return tmp_path / "game.spawn.json"


@given(strategies.project_data())
def test_a_save_holds_what_was_given_and_saving_again_gives_the_same_bytes(data):
    saved = project_bytes(Project.from_data(data))
    assert json.loads(saved) == with_one_level(data)
    assert project_bytes(parse_project(saved, "game.spawn.json")) == saved


STEPS = ("nights", 1, "groups", 0, "steps")


@pytest.mark.parametrize(
    "edit",
    [
        lambda project: archetypes.set_field(project, ["tank"], ("spawn_weight",), 0.125),
        lambda project: archetypes.add_range(project, "tank"),
        lambda project: archetypes.add_archetype(project),
        lambda project: records.update(project, (*STEPS, 3), count=99),
        lambda project: records.insert(project, STEPS, 2, {"pause": 2}),
        lambda project: records.remove(project, STEPS, [0]),
        lambda project: records.update(project, ("wanderers",), group_chance=0.125),
        lambda project: records.update(project, ("players", 0), shot_chance=0.125),
    ],
)
def test_one_edit_is_a_diff_of_a_line_or_two(starter, edit):
    before, after = (project_bytes(project).decode().splitlines() for project in (starter, edit(starter)))
    marks = [line[0] for line in list(difflib.unified_diff(before, after))[2:]]
    assert 1 <= max(marks.count("+"), marks.count("-")) <= 2


@posix_only
def test_permissions_are_kept_and_a_symlink_is_followed(path):
    path.chmod(0o640)
    link = path.with_name("link.spawn.json")
    link.symlink_to(path.name)
    save_project(NEW, link)
    assert (link.is_symlink(), load_project(path), stat.S_IMODE(path.stat().st_mode)) == (True, NEW, 0o640)


def test_a_read_only_file_is_left_alone(path):
    path.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        save_project(NEW, path)
    assert load_project(path) == OLD


def test_a_full_disk_leaves_the_old_file_whole_and_no_draft(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="the disk is full"):
        save_project(NEW, path)
    assert (load_project(path), list(path.parent.iterdir())) == (OLD, [path])


def test_backups_keep_the_last_ten_versions_outside_the_projects_folder(path):
    for version in range(14):
        save_project(project_of(name=str(version)), path)
    assert [load_project(backup).name for backup in backups_of(path)] == [str(version) for version in range(3, 13)]
    assert list(path.parent.iterdir()) == [path]


def test_saving_the_same_again_does_not_push_older_backups_out(path):
    for _ in range(12):
        save_project(NEW, path)
    assert list(map(load_project, backups_of(path))) == [OLD, NEW]


def test_a_backup_that_fails_does_not_stop_the_save(path, monkeypatch):
    monkeypatch.setenv("SPAWNWRIGHT_STATE", str(path))
    save_project(NEW, path)
    assert load_project(path) == NEW


def save_until_killed(versions, path, ready):
    try:
        for version in itertools.islice(itertools.cycle(versions), 1000):
            save_project(version, path)
            os.write(ready, b".")
    finally:
        os._exit(1)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_save_that_is_killed_always_leaves_a_whole_file(path):
    versions = [project_of(notes=letter * 200_000) for letter in "ab"]
    whole, rng = set(map(project_bytes, versions)), random.Random(1)
    for _ in range(100):
        waiting, ready = os.pipe()
        if (child := os.fork()) == 0:
            save_until_killed(versions, path, ready)
        os.close(ready)
        os.read(waiting, 1)
        time.sleep(rng.uniform(0, 0.01))
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
        os.close(waiting)
        assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL
        assert path.read_bytes() in whole
    save_project(NEW, path)
    assert list(path.parent.iterdir()) == [path]


def test_the_next_save_clears_a_draft_that_a_kill_left(path):
    path.with_name(".spawnwright-0123456789ab.tmp").write_text('{"format_v')
    save_project(NEW, path)
    assert list(path.parent.iterdir()) == [path]


def test_a_save_leaves_alone_a_draft_that_is_being_written(path):
    def pieces():
        yield b"first "
        save_project(NEW, path)
        yield b"second"

    write_file(other := path.with_name("other.txt"), pieces())
    assert other.read_bytes() == b"first second"
