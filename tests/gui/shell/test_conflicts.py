"""Opening a file that git left in conflict, and choosing a side at each place."""

from PySide6.QtWidgets import QRadioButton

from spawnwright import load_project
from spawnwright.cli.app import run
from spawnwright.storage.project.conflict_markers import with_markers
from spawnwright.storage.project.project_file import project_bytes
from tests.gui.designer import press
from tests.repository import Repository
from tests.support import project_of


def game(hp, tier, *nights):
    return project_of({"id": "rat", "stats": {"hp": hp}, "tier": tier}, nights=[{"name": name} for name in nights])


def choosing(*names):
    def answer(dialog):
        buttons = {each.accessibleName(): each for each in dialog.findChildren(QRadioButton)}
        for name in names:
            assert not dialog.open_button.isEnabled()
            buttons[name].click()
        press(dialog, "Open")

    return answer


def test_each_side_is_offered_at_each_place_of_a_rebase(designer, tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    repository = Repository(tmp_path / "game", monkeypatch)
    run(["git-setup", str(repository.folder)])
    repository.branch(game(1, 1, "A"), game(5, 2, "A", "Mine"), game(9, 3, "A", "Other"))
    assert repository.git("rebase theirs", check=False).returncode == 1
    marked = repository.path.read_bytes()

    designer.will_answer("Cancel")
    designer.window.files.open(repository.path)
    assert designer.document.path is None
    assert "Your commit: Balance the nights (Test)" in designer.read[0]

    designer.will_answer(
        choosing(
            "archetype rat, stats, hp: Your commit", "archetype rat, tier: The upstream branch", "night 2 (Other): Both"
        )
    )
    designer.window.files.open(repository.path)
    assert designer.document.dirty
    assert repository.path.read_bytes() == marked
    designer.menu("Save")
    assert load_project(repository.path) == game(5, 3, "A", "Other", "Mine")


def test_without_git_the_sides_of_the_markers_are_offered(designer, tmp_path):
    path = tmp_path / "copy.spawn.json"
    marked = with_markers(project_bytes(game(5, 2)), project_bytes(game(9, 3)), "ours", "theirs")
    path.write_bytes(marked.replace(b"\n", b"\r\n"))
    designer.will_answer(choosing("archetype rat, stats, hp: The first side", "archetype rat, tier: The second side"))
    designer.window.files.open(path)
    assert designer.project == game(5, 3)


def test_a_conflict_that_a_pull_leaves_in_the_open_file_is_offered(designer, tmp_path):
    path = tmp_path / "game.spawn.json"
    path.write_bytes(project_bytes(game(5, 2)))
    designer.window.files.open(path)
    designer.will_answer(choosing("archetype rat, stats, hp: The second side"))
    path.write_bytes(with_markers(project_bytes(game(5, 2)), project_bytes(game(9, 2)), "ours", "theirs"))
    designer.wait_until(lambda: designer.project == game(9, 2))
    assert designer.document.dirty
