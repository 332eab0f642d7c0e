import json

import pytest
from PIL import Image
from PySide6.QtCore import Qt

from spawnwright.analysis.problems.pictures import picture_problems
from spawnwright.engine.pictures import icon_codes
from spawnwright.gui.forms.picture_picker import icons_matching
from spawnwright.gui.pictures import picture
from spawnwright.storage.project.project_file import load_project, save_project
from tests.gui.designer import press
from tests.support import project_of

RED = "#ff0000"


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game" / "art").mkdir(parents=True)
    Image.new("RGB", (8, 8), RED).save(tmp_path / "game" / "art" / "rat.png")
    return tmp_path / "game"


def middle(icon):
    return icon.pixmap(32, 32).toImage().pixelColor(16, 16).name()


def open_picker(designer, *answers):
    designer.document.select([designer.project.archetypes[0].id])
    designer.will_answer(*answers)
    designer.find("Picture").choose.trigger()


def codes(designer):
    designer.wait_for_worker()
    return {problem.code for problem in designer.window.problems.problems}


def test_an_icon_is_found_by_typing_and_undone(designer):
    def search(dialog):
        dialog.search.setText("Skull cross")
        press(dialog, "Use icon")

    open_picker(designer, search)
    assert designer.project.archetypes[0].icon == "skull-crossbones"
    designer.document.undo()
    assert designer.project.archetypes[0].icon == ""


def test_game_icons_come_first_and_all_exist():
    assert icons_matching("")[0] == "skull"
    assert sorted(icons_matching("")) == sorted(icon_codes())
    assert "bow-arrow" in icons_matching("tower")[:3]


def test_an_image_is_shown_and_survives_save_as_and_undo(designer, game, tmp_path):
    save_project(project_of({"id": "rat"}, towers=[{"id": "t", "icon": "art\\rat.png"}]), game / "a.spawn.json")
    designer.window.files.open(game / "a.spawn.json")
    designer.by_default = lambda picker: None  # it may be seen again as the file dialog closes
    open_picker(designer, lambda dialog: press(dialog, "Image file…"), game / "art" / "rat.png")
    assert designer.archetype("rat").icon == "art/rat.png"
    assert middle(designer.window.pages.current.table.model().index(0, 0).data(Qt.ItemDataRole.DecorationRole)) == RED
    designer.fill("Name", "Rat")

    designer.will_answer(tmp_path / "b.spawn.json")
    designer.menu("Save as")
    saved = load_project(tmp_path / "b.spawn.json")
    assert saved.archetypes[0].icon == saved.towers[0].icon == "game/art/rat.png"
    assert not designer.document.dirty
    designer.document.undo()
    assert designer.archetype("rat").name == ""
    assert middle(picture(designer.archetype("rat"))) == RED
    assert "picture-file" not in codes(designer)
    designer.fill("Picture", "art/rat.png")
    assert "picture-file" in codes(designer)


def test_a_missing_image_is_looked_for_again_on_coming_back(designer, game, qapp):
    save_project(project_of({"id": "bat", "icon": "bat.png"}), game / "a.spawn.json")
    designer.window.files.open(game / "a.spawn.json")
    assert "picture-file" in codes(designer)
    (game / "art" / "rat.png").rename(game / "bat.png")
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert "picture-file" not in codes(designer)


def test_the_first_save_makes_a_path_relative(designer, game):
    designer.window.files.show(project_of({"id": "rat", "icon": str(game / "art" / "rat.png")}))
    designer.will_answer(game / "a.spawn.json")
    designer.menu("Save as")
    assert json.loads((game / "a.spawn.json").read_text())["archetypes"][0]["icon"] == "art/rat.png"


@pytest.mark.parametrize(
    ("icon", "cause"),
    [
        ("skul", "There is no icon 'skul'. Did you mean 'skull'?"),
        ("art/bat.png", "there is no file"),
        ("art/", "there is no file"),
        ("cut.png", "it is damaged"),
        ("text.png", "it is damaged"),
        ("text.svg", "it is damaged"),
        ("huge.png", "past the limit"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_a_warning(game, icon, cause):
    (game / "cut.png").write_bytes((game / "art" / "rat.png").read_bytes()[:45])
    (game / "text.png").write_text("version https://git-lfs.github.com/spec/v1")
    (game / "text.svg").write_text("<svg")
    Image.new("1", (4097, 4096)).save(game / "huge.png")
    project = project_of({"id": "fine", "icon": "art/rat.png"}, towers=[{"id": "t", "icon": icon}])
    (problem,) = picture_problems(project, game)
    assert (problem.severity, problem.place) == ("warning", ("towers", 0, "icon"))
    assert cause in problem.message
