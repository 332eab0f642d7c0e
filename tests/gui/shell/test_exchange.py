from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QTableView, QWidget

from spawnwright.edits.beginnings import new_roguelike, new_tower_defence
from spawnwright.gui.pages.archetypes.rows import FIELDS
from spawnwright.gui.plots.plot import Plot
from spawnwright.gui.shell.page_kinds import PAGES
from spawnwright.gui.widgets.controls import action_name
from tests.formats import FROZEN_STARTER
from tests.gui.designer import SHIFT, press, texts
from tests.support import project_of


@pytest.fixture
def table(designer):
    designer.window.files.show(project_of({"id": "rat"}, {"id": "bat"}))
    return designer.window.pages.current.table


def drop_file(designer, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    designer.drop(designer.window, mime, QPoint(50, 500))


def test_a_dropped_table_is_mapped_previewed_and_imported_as_one_step(designer, table, tmp_path):
    (path := tmp_path / "foes.csv").write_text(
        "Name;Min Floor;weight;Menace;XP\nRat;2;1,5;10;3\nCave Troll;4;0,5;70;40\n"
    )

    def correct(dialog):
        designer.find("Field for Menace", dialog).setCurrentText("Difficulty")
        assert dialog.summary.text() == "Adds 1 archetype and changes 1."
        assert texts(dialog.changes)[-1][0] == "cave_troll"
        press(dialog, "Import")

    designer.will_answer(correct)
    drop_file(designer, path)
    designer.wait_until(lambda: designer.document.dirty)
    troll = designer.archetype("cave_troll")
    assert (troll.spawn_min_floor, troll.spawn_weight, troll.difficulty_level, troll.stats) == (4, 0.5, 70, {"xp": 40})
    designer.keys("Ctrl+Z")
    assert not designer.document.dirty


def test_a_repeated_id_blocks_the_import_until_it_is_settled(designer, table, tmp_path):
    (path := tmp_path / "foes.csv").write_text("id,min floor,max floor\nrat,1,2\nrat,5,6\n")

    def settle(dialog):
        assert dialog.plan is None
        designer.find("Repeated ids", dialog).setCurrentText("Merge")
        press(dialog, "Import")

    designer.will_answer(path, settle)
    designer.keys("Ctrl+I")
    assert designer.archetype("rat").more_ranges[0].min_floor == 5


def test_a_first_roster_brings_its_floors(designer, tmp_path):
    (path := tmp_path / "foes.csv").write_text("id,min floor,max floor\nrat,1,2\nlich,20,27\n")
    designer.will_answer(path, "Import")
    designer.keys("Ctrl+N", "Ctrl+I")
    assert designer.project.floors == 27


def test_a_dropped_project_opens(designer, table):
    drop_file(designer, FROZEN_STARTER)
    designer.wait_until(lambda: designer.document.path == FROZEN_STARTER)
    assert len(designer.project.archetypes) == 36


def test_cells_are_pasted_from_the_cursor_and_copied_out(designer, table):
    designer.click_cell(table, 0, FIELDS.index("spawn_max_floor"))
    QApplication.clipboard().setText("4\t2,5\nunlimited\t7\n")
    designer.keys("Ctrl+V")
    assert [(each.spawn_max_floor, each.spawn_weight) for each in designer.project.archetypes] == [(4, 2.5), (None, 7)]
    designer.click_cell(table, 1, 0, SHIFT)
    designer.keys("Ctrl+C")
    copied, pasted = designer.project.archetypes, QApplication.clipboard().text()
    designer.window.files.show(project_of())
    designer.will_answer("Import")
    table.setFocus()
    designer.keys("Ctrl+V")
    assert len(pasted.splitlines()) == 3
    assert designer.project.archetypes == copied


def test_an_engines_package_goes_in_the_chosen_folder(designer, tmp_path):
    for title in ("Godot addon", "Unity package", "Godot demo game"):
        (folder := tmp_path / title).mkdir()
        designer.will_answer(folder)
        designer.menu(f"Write {title}")
    assert (tmp_path / "Godot addon/addons/spawnwright/spawner.gd").exists()
    assert (tmp_path / "Unity package/Packages/com.spawnwright.runtime/package.json").exists()
    assert (tmp_path / "Godot demo game/spawns/index.json").exists()


@pytest.mark.parametrize(("start", "offered"), [(new_roguelike, "floor"), (new_tower_defence, "night")])
def test_only_what_the_game_has_is_offered_as_markdown(designer, start, offered):
    designer.window.files.show(start())
    names = [action_name(each) for each in designer.window.actions() if each.isVisible()]
    assert [name for name in names if "Markdown" in name] == [f"Save {offered} as Markdown"]


def test_the_roster_markdown_and_runtimes_are_written(designer, tmp_path):
    for command, name in (
        ("Export roster", "roster.xlsx"),
        ("Save night as Markdown", "night.md"),
        ("Save floor as Markdown", "floor.md"),
        ("Write JavaScript module", "spawns.json"),
    ):
        designer.will_answer(tmp_path / name)
        designer.menu(command)
    designer.menu("Write Python module")
    designer.menu("Write C# scripts")
    designer.menu("Write GDScript file")
    for name in ("spawnwright_runtime.py", "Spawnwright.cs", "SpawnwrightJson.cs", "spawnwright.gd"):
        assert (tmp_path / name).exists()
    assert "24 normal" in (tmp_path / "night.md").read_text()
    assert "Cellar Rat" in (tmp_path / "floor.md").read_text()
    assert {"roster.xlsx", "spawns.json", "spawnwright.mjs", "spawnwright.d.mts"} < {
        each.name for each in tmp_path.iterdir()
    }


@pytest.mark.parametrize("name", ["Archetypes", "Floors", "Nights", "Wanderers", "Balance"])
def test_every_plot_saves_as_png_and_svg(designer, tmp_path, name):
    plots = designer.page(name).findChildren(Plot)
    designer.wait_for_worker()
    assert plots
    for index, plot in enumerate(plots):
        designer.find(plot.accessibleName())
        for ending in ("png", "svg"):
            designer.will_answer(tmp_path / f"{index}.{ending}")
            plot.actions()[0].trigger()
        assert QImage(str(tmp_path / f"{index}.png")).size() == plot.viewport().size() * 2
        assert any(each.text for each in ElementTree.parse(tmp_path / f"{index}.svg").findall(".//{*}text"))


def test_markup_in_a_name_stays_text_in_every_label_and_tooltip(designer):
    name = "<b>x</b>"
    night = {"name": name, "plan": {name: 2}, "groups": [{"name": name, "steps": [{"spawn": name}]}]}
    archetype = {"id": name, "name": name, "role": name, "notes": name, "tags": [name], "stats": {name: 1}}
    designer.window.files.show(project_of(archetype, nights=[night], players=[{"id": name}]))
    designer.document.select([name])
    for page in PAGES:
        designer.page(page)
        designer.wait_for_problems()
    labels = designer.window.findChildren(QLabel)
    assert [each.text() for each in labels if each.textFormat() != Qt.TextFormat.PlainText] == []
    tips = [each.toolTip() for each in designer.window.findChildren(QWidget)]
    for model in (view.model() for view in designer.window.findChildren(QTableView)):
        cells = (model.index(row, at) for row in range(model.rowCount()) for at in range(model.columnCount()))
        tips += [cell.data(Qt.ItemDataRole.ToolTipRole) or "" for cell in cells]
    shown = QTextDocument()
    assert not [tip for tip in tips if name in tip]
    shown.setHtml(next(tip for tip in tips if "&lt;b" in tip))
    assert name in shown.toPlainText()
