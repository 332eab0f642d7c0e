"""Undo and redo show what they changed."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.designer import SHIFT
from tests.gui.pages.nights.test_nights import chip, strip
from tests.support import project_of


def test_undo_and_redo_go_to_the_night_and_the_step(designer):
    page = designer.page("Nights")
    designer.click_cell(page.nights.grid, 4)
    designer.click(strip(page), chip(page, 1).center())
    edited = page.composer.commands.selected
    designer.keys("+")
    designer.click_cell(page.nights.grid, 0)
    designer.keys("Ctrl+Z")
    assert page.nights.grid.row == 4
    assert page.composer.commands.selected == edited
    designer.click_cell(page.nights.grid, 0)
    designer.page("Tags")
    designer.keys("Ctrl+Y")
    assert designer.window.pages.name == "Nights"
    assert page.nights.grid.row == 4


@pytest.mark.parametrize(
    ("name", "field", "other_tab"),
    [
        ("Archetypes", "Notes", "Id"),
        ("Floors", "Pack share", "Stack by"),
        ("Board", "Width", "Id"),
        ("Towers", "Hearts", "Id"),
        ("Wanderers", "Slope", "Floor"),
        ("Project", "Floors", "Name"),
    ],
)
def test_undo_opens_the_page_and_the_tab_of_a_field(designer, name, field, other_tab):
    designer.click_cell(designer.page("Archetypes").table, 2)
    designer.page(name)
    editor = designer.fill(field, "37", then="Tab")
    assert designer.document.dirty
    designer.find(other_tab)
    designer.page("Tags")
    designer.keys("Ctrl+Z")
    assert designer.window.pages.name == name
    assert not editor.visibleRegion().isEmpty()


def test_undo_brings_back_an_archetype_that_the_search_hides(designer):
    page = designer.page("Archetypes")
    designer.click_cell(page.table, 2)
    edited = designer.document.selected
    designer.fill("Name", "Grub")
    designer.fill("Search archetypes", "no such thing")
    page.table.setFocus()
    designer.keys("Ctrl+Z")
    assert designer.document.selected == edited
    assert len(page.table.selected_rows()) == 1


def test_undo_keeps_the_selection_and_the_focus_of_an_edit_in_view(designer):
    page = designer.page("Archetypes")
    designer.click_cell(page.table, 1)
    designer.click_cell(page.table, 3, modifier=SHIFT)
    editor = designer.fill("Role", "cook")
    designer.keys("Ctrl+Z")
    assert not designer.document.dirty
    assert page.table.selected_rows() == [1, 2, 3]
    assert QApplication.focusWidget() is editor


def test_undo_stays_on_a_page_that_shows_the_change(designer):
    designer.window.files.show(project_of({"id": "rat", "tags": ["beast"]}))
    designer.click_cell(designer.page("Archetypes").table, 0)
    designer.page("Floors")
    designer.fill("Weight", "7")
    designer.keys("Ctrl+Z")
    assert designer.window.pages.name == "Floors"
    designer.fill_cell(designer.page("Tags").grid, 0, 0, "vermin")
    designer.keys("Ctrl+Z")
    assert designer.window.pages.name == "Tags"
    assert not designer.document.dirty


@pytest.mark.parametrize(
    ("name", "command"),
    [("Nights", "Add night"), ("Board", "Add player"), ("Floors", "Add pack"), ("The run", "Add risk target")],
)
def test_undoing_the_only_entry_goes_to_its_empty_list(designer, name, command):
    designer.window.files.show(project_of({"id": "rat"}))
    designer.page(name)
    designer.click(command)
    designer.page("Project")
    designer.keys("Ctrl+Z")
    assert designer.window.pages.name == name
