import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from spawnwright.edits.beginnings import new_roguelike
from spawnwright.gui.shell.page_kinds import PAGES


@pytest.mark.parametrize(
    ("typed", "page"),
    [("dread kn", "Archetypes"), ("air sup", "Nights"), ("fungus", "Tags"), ("wanderers page", "Wanderers")],
)
def test_the_palette_jumps_to_anything(designer, typed, page):
    designer.page("Project")
    designer.will_answer(
        lambda dialog: (QTest.keyClicks(dialog.line, typed), QTest.keyClick(dialog.line, Qt.Key.Key_Return))
    )
    designer.keys("Ctrl+K")
    assert designer.window.pages.name == page
    assert designer.document.selected == ("dread_knight",) * (page == "Archetypes")
    assert designer.document.night == (2 if page == "Nights" else 0)


@pytest.mark.parametrize("name", PAGES)
def test_every_control_has_a_name_and_tab_reaches_it(designer, name):
    designer.document.select(["normal"])
    page = designer.page(name)
    for tabs in page.findChildren(QTabWidget):
        for index in reversed(range(tabs.count())):
            tabs.setCurrentIndex(index)
    QApplication.processEvents()
    controls = {
        each
        for each in page.findChildren(QWidget)
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
    }
    assert [each for each in controls if not each.accessibleName() and each.isVisible()] == []
    reached = set()
    for _ in range(len(controls) + 10):
        designer.keys("Tab")
        reached.add(QApplication.focusWidget())
    assert {each for each in controls if each.isVisible() and each.isEnabled()} <= reached


@pytest.mark.parametrize("field", ["Wanted share", "Required tags", "Floor"])
def test_undo_reaches_the_document_from_a_field_that_is_not_part_of_it(designer, field):
    designer.click("Add archetype")
    designer.page("Floors")
    designer.fill(field, "7", then="Ctrl+Z")
    assert not designer.document.dirty


def test_the_window_fits_a_small_laptop(designer):
    designer.document.select(["normal"])
    for name in PAGES:
        designer.page(name)
    least = designer.window.minimumSizeHint()
    assert least.width() <= 1366
    assert least.height() <= 700


def test_floors_with_every_filter_and_a_table_fits_a_small_laptop(designer):
    designer.page("Floors")
    designer.click("Add a table: a branch, biome or vault")
    designer.wait_for_layout()
    assert designer.window.minimumSizeHint().width() <= 1366


def test_floors_never_widens_the_window(designer):
    every_filter = designer.project
    designer.window.resize(1280, 720)
    for project in (new_roguelike(), every_filter, new_roguelike()):
        designer.window.files.show(project)
        designer.page("Floors")
        designer.wait_for_layout()
        assert designer.window.width() == 1280


def test_plots_follow_the_theme(designer):
    plot = designer.window.pages.current.plot
    for scheme, dark in (("Dark", True), ("Light", False)):
        designer.menu(f"{scheme} theme")
        QApplication.processEvents()
        assert (plot.grab().toImage().pixelColor(1, 1).lightness() < 128) == dark


@pytest.mark.parametrize("typed", ["1,5", "1.5"])
def test_number_fields_take_comma_and_point_under_a_german_locale(designer, typed):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        designer.page("Nights")
        designer.fill("Bonus", typed)
    finally:
        QLocale.setDefault(QLocale.c())
    assert designer.project.nights[0].bonus == 1.5
