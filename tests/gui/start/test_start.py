"""The start screen, the page list, the folding problems and the palette's reach."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spawnwright.analysis.problems import find_problems
from spawnwright.edits.beginnings import new_roguelike, new_tower_defence
from spawnwright.gui.window import Window
from spawnwright.model.project import empty_project
from spawnwright.storage.bundled import CONTENT
from spawnwright.storage.project.project_file import save_project
from tests.gui.designer import press

ROGUELIKE = ["Archetypes", "Floors", "The run", "Project"]
DEFENCE = ["Archetypes", "Campaign", "Nights", "Towers", "Board", "Balance", "Project"]


@pytest.fixture
def start(designer):
    designer.close()
    designer.window = Window(empty_project(), at_start=True)
    designer.document = designer.window.bench.document
    designer.window.show()
    designer.activate()
    return designer.window.start


def listed(designer):
    pages = designer.window.pages.sidebar.list
    items = map(pages.item, range(pages.count()))
    return [item.text() for item in items if item.text() and not item.isHidden()]


def shown(designer):
    return [name for name in listed(designer) if not name.isupper()]


def go_to(designer, typed):
    def answer(dialog):
        QTest.keyClicks(dialog.line, typed)
        QTest.keyClick(dialog.line, Qt.Key.Key_Return)

    designer.will_answer(answer)
    designer.keys("Ctrl+K")


def test_enter_opens_the_starter_with_every_page_in_its_group(designer, start, starter):
    assert not designer.window.problems_fold.isVisible()
    designer.keys("Return")
    assert designer.project.name == starter.name
    assert not start.isVisible()
    assert " ".join(listed(designer)) == (
        "ROSTER Archetypes Tags DUNGEON Floors The run Wanderers SIEGE Campaign Nights Towers Board Balance Project"
    )


@pytest.mark.parametrize(("keys", "pages"), [("Down", ROGUELIKE), ("Down Right", DEFENCE)])
def test_a_beginning_is_reached_by_arrows_and_shows_few_pages(designer, start, keys, pages):
    if pages is DEFENCE:
        designer.will_answer("Start")
    designer.keys(*keys.split(), "Return")
    assert shown(designer) == pages
    assert ("SIEGE" in listed(designer)) == ("Nights" in pages)


@pytest.mark.parametrize("make", [new_roguelike, new_tower_defence])
def test_a_beginning_has_no_problems(make):
    assert find_problems(make()) == []


def test_a_spreadsheet_starts_a_project(designer, start, tmp_path):
    table = tmp_path / "monsters.csv"
    table.write_text("id,min floor,max floor\nrat,1,3\norc,2,5\n")

    def accept(dialog):
        designer.qtbot.waitUntil(lambda: dialog.plan is not None, timeout=30_000)
        press(dialog, "Import")

    designer.will_answer(table, accept)
    designer.click(designer.find("Import a spreadsheet…", start))
    assert [each.id for each in designer.project.archetypes] == ["rat", "orc"]
    assert not start.isVisible()
    assert shown(designer) == ROGUELIKE


@pytest.mark.parametrize(("portal", "portals"), [(1, 1), (3, 7)])
def test_waves_start_a_game_without_a_princess_or_formulas(designer, start, tmp_path, portal, portals):
    table = tmp_path / "waves.csv"
    table.write_text(f"wave,enemy,count,portal\n1,rat,5,1\n2,orc,3,{portal}\n")

    def accept(dialog):
        designer.qtbot.waitUntil(lambda: dialog.plan is not None, timeout=30_000)
        press(dialog, "Import")

    designer.will_answer(table, accept)
    designer.click(designer.find("Import a spreadsheet…", start))
    project = designer.project
    assert (project.siege.princess_range, project.default_stats["hp"], len(project.map.portals)) == (0, 14, portals)
    assert [group.portal for _, group in project.groups()] == [1, portal]
    assert [tower.id for tower in project.towers] == ["arrow", "cannon"]
    assert "stand-ins" in designer.window.status.text()


def test_a_page_turned_on_stays_with_its_project_which_the_start_screen_lists(designer, tmp_path):
    path = tmp_path / "cave.spawn.json"
    save_project(new_roguelike(), path)
    designer.window.files.open(path)
    designer.keys("Ctrl+4")
    designer.will_answer("Start")
    designer.menu("New tower defence")
    assert shown(designer) == DEFENCE
    designer.keys("Ctrl+Shift+O", "Esc")
    assert designer.window.pages.isVisible()
    designer.keys("Ctrl+Shift+O", "Down", "Down", "Return")
    assert designer.document.path == path
    assert "Wanderers" in shown(designer)
    assert not designer.document.dirty

    menu = designer.window.pages.sidebar.more.menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.isChecked()).trigger()
    assert shown(designer) == ROGUELIKE


def test_a_file_that_cannot_be_opened_leads_to_the_start_screen(designer, tmp_path):
    designer.will_answer(lambda dialog: dialog.accept())
    designer.window.begin(tmp_path / "gone.spawn.json")
    assert designer.window.is_at_start


def test_problems_are_counted_and_fold(designer):
    window = designer.window
    designer.menu("New roguelike")
    designer.wait_for_problems()
    assert (window.problems_fold.text(), window.problems.isVisible()) == ("No problems", False)

    designer.document.edit("Break", lambda project: project.with_value(("archetypes", 1, "stats", "hp"), "1/(n-n)"))
    designer.wait_for_problems()
    QApplication.processEvents()
    assert window.problems_fold.text() == "1 error"
    designer.click(window.problems_fold)
    designer.wait_for_layout()
    assert window.problems_dock.height() // window.problems.rowHeight(0) == 3
    designer.click(window.problems_fold)
    assert not window.problems.isVisible()
    designer.keys("Ctrl+Shift+M")
    assert window.problems.hasFocus()
    designer.find("Search archetypes").setFocus()
    designer.keys("Ctrl+Shift+M")
    assert window.problems.hasFocus()
    designer.keys("Ctrl+Shift+M")
    assert not window.problems.isVisible()


def test_a_unique_a_branch_and_a_pack_are_made_by_keyboard(designer):
    designer.menu("New roguelike")
    go_to(designer, "bat")
    go_to(designer, "max per run")
    designer.type("1")
    designer.keys("Return")
    assert designer.archetype(designer.document.selected[0]).max_per_run == 1
    for command, name in (("add a table", "mines"), ("add pack", "swarm")):
        go_to(designer, command)
        designer.type(name)
        designer.keys("Return")
    assert (designer.project.tables[0].id, designer.project.packs[0].id) == ("mines", "swarm")
    go_to(designer, "pack share")
    designer.type("10")
    designer.keys("Return")
    assert designer.project.pack_share == 0.1
    go_to(designer, "best of section")
    assert QApplication.focusWidget().accessibleName() == "Stat"
    go_to(designer, "entries tab")
    assert designer.window.pages.current.entries.isVisible()
    go_to(designer, "main table")
    assert designer.document.table is None


def test_the_palette_finds_a_tower_and_presses_a_button_of_a_page_not_yet_opened(designer):
    designer.window.files.new(CONTENT / "crossroads.spawn.json")
    go_to(designer, "add tower")
    assert (designer.window.pages.name, len(designer.project.towers)) == ("Towers", 10)
    designer.page("Archetypes")
    go_to(designer, "ballista")
    assert designer.window.pages.name == "Towers"
