"""Importing a Tiled map in the window."""

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtTest import QTest

from tests.gui.designer import press
from tests.tiled_maps import BEND_AS_ROAD, layer, objects, tmx


def written(tmp_path, text):
    path = tmp_path / "level.tmx"
    path.write_text(text, encoding="utf-8")
    return path


def click_tile(dialog, tile):
    QTest.mouseClick(dialog.preview, Qt.MouseButton.LeftButton, pos=dialog.preview.point_of(tile))


def test_roles_and_answers_make_a_board_in_one_undo_step(designer, tmp_path):
    before = designer.project

    def answer(dialog):
        designer.find("Role of Path", dialog).setCurrentText("Road")
        assert "6 road tiles, 6 plots" in dialog.summary.text()
        assert "Where do enemies come from?" in dialog.question.text()
        click_tile(dialog, (3, 2))
        assert "Where is the goal?" in dialog.question.text()
        click_tile(dialog, (1, 0))
        press(dialog, "Import")

    designer.will_answer(written(tmp_path, tmx(layer("Path"))), answer)
    designer.menu("Import Tiled map")
    board = designer.project.map
    assert (board.terrain, board.portals, board.princess) == (BEND_AS_ROAD, ((3, 2),), (1, 0))
    assert (board.guessed_portals, board.guessed_princess) == ((), None)
    assert designer.project.players == before.players
    designer.activate()
    designer.keys("Ctrl+Z")
    assert designer.project == before


def test_a_map_is_imported_again_with_its_roles_and_clicked_tiles(designer, tmp_path):
    def answer(dialog):
        designer.find("Role of Path", dialog).setCurrentText("Road")
        click_tile(dialog, (3, 2))
        click_tile(dialog, (1, 0))
        press(dialog, "Import")

    path = written(tmp_path, tmx(layer("Path")))
    designer.will_answer(path, answer, path, "Import")
    designer.menu("Import Tiled map")
    designer.document.edit("Clear the board", lambda project: project.changed(map={}))
    designer.menu("Import Tiled map")
    board = designer.project.map
    assert (board.terrain, board.portals, board.princess) == (BEND_AS_ROAD, ((3, 2),), (1, 0))


def test_a_dropped_map_whose_line_runs_off_can_be_put_right(designer, tmp_path):
    far = objects('<object x="5" y="10"><polyline points="0,0 900,0"/></object>')

    def answer(dialog):
        assert "off the map" in dialog.preview.notice
        designer.find("Role of Things", dialog).setCurrentText("None")
        press(dialog, "Import")

    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(written(tmp_path, tmx(far))))])
    designer.will_answer(answer)
    designer.drop(designer.window, mime, QPoint(5, 5))
    designer.wait_until(lambda: designer.project.map.terrain == ("....",) * 3)
    assert designer.project.map.guessed_princess == designer.project.map.princess


def test_a_refusal_or_cancel_changes_nothing(designer, tmp_path):
    before = designer.project
    designer.will_answer(written(tmp_path, tmx("", orientation="isometric")), "OK")
    designer.menu("Import Tiled map")
    assert "it is isometric" in designer.read[-1]
    designer.will_answer(written(tmp_path, tmx(layer("Path"))), "Cancel")
    designer.menu("Import Tiled map")
    assert designer.project is before


def test_plain_names_bring_their_roles(designer, tmp_path):
    points = {"EnemySpawn": (35, 50), "Base": (15, 10), "Player start": (5, 50)}
    markers = "".join(f'<object name="{name}" x="{x}" y="{y}"><point/></object>' for name, (x, y) in points.items())
    designer.will_answer(written(tmp_path, tmx(layer("Home", [1] * 12) + layer("Roads") + objects(markers))), "Import")
    designer.menu("Import Tiled map")
    board = designer.project.map
    assert (board.terrain, board.portals, board.princess) == (BEND_AS_ROAD, ((3, 2),), (1, 0))
    assert (board.guessed_portals, board.guessed_princess) == ((), None)


def test_a_line_named_like_a_layer_stays_a_route(designer, tmp_path):
    line = objects('<object name="Path" x="5" y="10"><polyline points="0,0 30,0"/></object>')
    designer.will_answer(written(tmp_path, tmx(layer("Path") + line)), "Import")
    designer.menu("Import Tiled map")
    assert designer.project.map.routes == (((0, 0), (3, 0)),)
